#pragma once

#include <QWidget>

class QComboBox;
class QLabel;
class QMenu;
class QTextBrowser;
class QToolButton;

namespace fenceline::ui {

class Document;
class FormulaEdit;

/// Takes an objective, and shows its optimum.
class OptimumPanel : public QWidget {
public:
    OptimumPanel(Document& document, QMenu& menu, QWidget* parent);

private:
    void take(const std::string& text);
    void showObjective();
    void showSolution();
    QString solutionHtml() const;

    Document& document_;
    QComboBox* sense_;
    FormulaEdit* entry_;
    QToolButton* nearest_;
    QTextBrowser* answer_;
    QLabel* warning_;
    QString shown_; ///< The document's objective, so that its other changes leave half-typed text alone.
};

} // namespace fenceline::ui
