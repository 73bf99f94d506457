#include "ui/panels/formula_edit.h"

#include "engine/model/functions.h"
#include "engine/model/parse.h"
#include "engine/model/printer.h"
#include "ui/document/document.h"
#include "ui/text.h"
#include "ui/widgets/labels.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QCompleter>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpression>
#include <QStringListModel>

namespace fenceline::ui {

namespace {

QStringList phrases() {
    QStringList all{"if",     "then", "else",  "and",   "or",      "not",        "in",         "is",
                    "are",    "a",    "of",    "blank", "present", "unique",     "determines", "multiple",
                    "within", "with", "where", "by",    "order",   "descending", "lookup",     "together"};
    for (const std::string_view name : loopNames)
        all.append(qt(name));
    for (const Function& function : catalogue())
        all.append(qt(function.name));
    all.removeDuplicates();
    return all;
}

QStringList namesOf(Names names) {
    QStringList all;
    for (const std::string& name : names)
        all.append(qt(name));
    return all;
}

/// The chosen columns, the words of the language, and the labels of short lists.
QStringList wordsOfLaws(const Data& data) {
    constexpr std::size_t mostLabels = 200;
    const TablePart& part = data.study.part;
    QStringList names;
    QStringList labels;
    for (const std::size_t column : part.columns) {
        const std::optional<CellName> cell =
            data.arrays.empty() ? std::nullopt : cellName((*part.table)[column].element);
        if (const QString name = qt(cell ? cell->array : part.table->names()[column]); !names.endsWith(name))
            names.append(name);
        if ((*part.table)[column].type != ColumnType::Label)
            continue;
        const Codes& codes = part.table->codes(column);
        for (Codes::Code code = 1; code < codes.size() && codes.size() <= mostLabels; ++code)
            labels.append(qt(codes.label(code)));
    }
    labels.removeDuplicates();
    return names + phrases() + labels;
}

} // namespace

FormulaEdit::FormulaEdit(const Document& document, const QString& name,
                         std::function<void(const std::string&)> submit, QWidget* parent)
    : QWidget(parent), document_(document), submit_(std::move(submit)), line_(new QLineEdit(this)),
      error_(alertLabel(this)), names_(new QStringListModel(this)), completer_(new QCompleter(names_, this)) {
    line_->setObjectName(name);
    line_->setAcceptDrops(false);
    error_->setObjectName(name + "-error");
    error_->hide();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(line_);
    layout->addWidget(error_);
    setFocusProxy(line_);

    completer_->setWidget(line_);
    completer_->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    completer_->popup()->installEventFilter(this);
    connect(completer_, qOverload<const QString&>(&QCompleter::activated), this, &FormulaEdit::complete);
    connect(line_, &QLineEdit::textEdited, this, &FormulaEdit::offerNames);
    connect(line_, &QLineEdit::textChanged, error_, &QWidget::hide);
    connect(line_, &QLineEdit::returnPressed, this, &FormulaEdit::submit);
}

void FormulaEdit::setText(const QString& text) {
    line_->setText(text);
    error_->hide();
}

void FormulaEdit::submit() {
    completer_->popup()->hide();
    if (!document_.data())
        return;
    const std::string text = line_->text().toStdString();
    try {
        submit_(text);
    } catch (const ParseError& error) {
        const auto charactersIn = [&](std::size_t bytes) {
            return static_cast<int>(qt(text.substr(0, bytes)).size());
        };
        const int first = charactersIn(error.position);
        line_->setSelection(first, charactersIn(error.position + error.length) - first);
        error_->setText(qt(error.cause));
        error_->show();
    }
}

/// Tab and Enter take the offered name, where the line itself would move on or submit.
bool FormulaEdit::eventFilter(QObject* /*watched*/, QEvent* event) {
    const QModelIndex offered = completer_->popup()->currentIndex();
    if (event->type() != QEvent::KeyPress || !offered.isValid())
        return false;
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (key != Qt::Key_Tab && key != Qt::Key_Return && key != Qt::Key_Enter)
        return false;
    const QString before = line_->text();
    complete(offered.data().toString());
    if (key != Qt::Key_Tab && line_->text() == before)
        submit();
    return true;
}

int FormulaEdit::wordStart() const {
    static const QRegularExpression word(R"([\p{L}_][\p{L}\p{N}_.]*$)");
    const QString before = line_->text().left(line_->cursorPosition());
    if (before.count('"') % 2 == 1)
        return static_cast<int>(before.lastIndexOf('"'));
    const QRegularExpressionMatch match = word.match(before);
    return static_cast<int>(match.hasMatch() ? match.capturedStart() : before.size());
}

void FormulaEdit::offerNames() {
    const QString word = line_->text().mid(wordStart(), line_->cursorPosition() - wordStart()).remove('"');
    QStringList offers;
    if (!word.isEmpty() && document_.data() != nullptr)
        for (const QString& known :
             offersLaws_ ? wordsOfLaws(*document_.data()) : namesOf(document_.data()->points.names()))
            if (known.contains(word, Qt::CaseInsensitive) &&
                (!phrases().contains(known) || known.startsWith(word)) && !offers.contains(known))
                offers.append(known);
    std::ranges::stable_sort(offers, {}, [&](const QString& name) {
        return std::pair(name != word, !name.startsWith(word, Qt::CaseInsensitive));
    });
    if (offers.isEmpty() || offers == QStringList{word} || phrases().contains(word)) {
        completer_->popup()->hide();
        return;
    }
    names_->setStringList(offers);
    completer_->complete();
    completer_->popup()->setCurrentIndex(completer_->popup()->model()->index(0, 0));
}

void FormulaEdit::complete(const QString& name) {
    completer_->popup()->hide();
    line_->setSelection(wordStart(), line_->cursorPosition() - wordStart());
    line_->insert(phrases().contains(name) ? name : qt(quotedName(name.toStdString())));
}

} // namespace fenceline::ui
