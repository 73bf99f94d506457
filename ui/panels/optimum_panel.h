#pragma once

#include <QWidget>

class QBoxLayout;
class QComboBox;
class QMenu;
class QTextBrowser;

namespace fenceline::ui {

class Document;
class FormulaEdit;

/// Takes an objective and conditions, and shows their optimum.
class OptimumPanel : public QWidget {
public:
    OptimumPanel(Document& document, QMenu& menu, QWidget* parent);

private:
    void resizeEvent(QResizeEvent* event) override;
    void takeObjective(const std::string& text);
    void takeConditions(const std::string& text);
    void showQuestion();
    QString answerHtml() const;

    Document& document_;
    QComboBox* sense_;
    FormulaEdit* objective_;
    FormulaEdit* conditions_;
    QComboBox* leeway_;
    QTextBrowser* answer_;
    QBoxLayout* below_;
    // The document's, so that its other changes leave half-typed text alone.
    QString shownObjective_;
    QString shownConditions_;
};

} // namespace fenceline::ui
