#pragma once

#include <QWidget>

#include <functional>

class QCompleter;
class QLabel;
class QLineEdit;
class QStringListModel;

namespace fenceline::ui {

class Document;

/// A line for typing a formula on the chosen columns. It completes their names, and shows a mistake where it
/// lies.
class FormulaEdit : public QWidget {
public:
    /// Enter hands the text to `submit`, which throws ParseError if it is wrong.
    FormulaEdit(const Document& document, const QString& name, std::function<void(const std::string&)> submit,
                QWidget* parent);

    QLineEdit& line() const { return *line_; }
    void setText(const QString& text);
    void submit();
    /// It then also completes the other columns, their labels and the words of laws.
    void offerLaws() { offersLaws_ = true; }

private:
    bool eventFilter(QObject* watched, QEvent* event) override;
    int wordStart() const;
    void offerNames();
    void complete(const QString& name);

    const Document& document_;
    std::function<void(const std::string&)> submit_;
    QLineEdit* line_;
    QLabel* error_;
    QStringListModel* names_;
    QCompleter* completer_;
    bool offersLaws_ = false;
};

} // namespace fenceline::ui
