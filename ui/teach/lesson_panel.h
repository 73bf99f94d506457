#pragma once

#include <QWidget>

class QButtonGroup;
class QLabel;
class QPushButton;
class QScrollArea;
class QVBoxLayout;

namespace fenceline::ui {

class Document;
class LessonPlayer;

/// The words of a lesson's step, its one control, and the way to the next.
class LessonPanel : public QWidget {
public:
    LessonPanel(Document& document, LessonPlayer& player, QWidget* parent);

private:
    void addButtons(QVBoxLayout& layout);
    void changeEvent(QEvent* event) override;
    QLabel* addParagraph(QLayout& layout, const QString& text);
    void addGuesses(QLayout& layout);
    void showStep();
    void showProgress();
    void goOn();

    Document& document_;
    LessonPlayer& player_;
    QLabel* title_;
    QLabel* place_;
    QScrollArea* page_;
    QButtonGroup* guesses_ = nullptr;
    QWidget* task_ = nullptr; ///< With its control.
    QLabel* hint_ = nullptr;
    QLabel* outcome_ = nullptr;
    QPushButton* back_;
    QPushButton* demonstrate_;
    QPushButton* next_;
};

} // namespace fenceline::ui
