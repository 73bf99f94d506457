#include "ui/arrays/array_dialog.h"

#include "engine/base/error.h"
#include "engine/data/array_naming.h"
#include "ui/text.h"
#include "ui/widgets/labels.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpression>

namespace fenceline::ui {
namespace {

Array arrayAround(std::size_t column, const Table& table) {
    for (const std::vector<Array>& arrays : {markedArrays(table), offeredArrays(table)})
        for (const Array& array : arrays)
            if (std::ranges::count(array.columns, column) > 0)
                return array;
    return {.name = "x", .columns = {column, table.columns.size() - 1}};
}

std::vector<int> sizesIn(const QString& text) {
    static const QRegularExpression between(R"([\s,x×*]+)", QRegularExpression::CaseInsensitiveOption);
    std::vector<int> sizes;
    for (const QString& part : text.split(between, Qt::SkipEmptyParts))
        sizes.push_back(part.toInt());
    return sizes;
}

} // namespace

void askForArray(const std::shared_ptr<const Table>& table, std::size_t column, QWidget* parent,
                 const std::function<void(const TableChange&)>& then) {
    const Array start = arrayAround(column, *table);
    auto* dialog = new QDialog(parent);
    dialog->setObjectName("array-dialog");
    dialog->setWindowTitle(QObject::tr("Array"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setMinimumWidth(24 * dialog->fontMetrics().height());
    auto* form = new QFormLayout(dialog);
    const auto field = [&](const char* id, const QString& label, const std::string& text) {
        auto* line = new QLineEdit(qt(text), dialog);
        line->setObjectName(id);
        form->addRow(label, line);
        return line;
    };
    const auto end = [&](const QString& label, std::size_t chosen) {
        auto* box = new QComboBox(dialog);
        for (const Column& each : table->columns)
            box->addItem(qt(excerpt(each.name)));
        box->setCurrentIndex(static_cast<int>(chosen));
        form->addRow(label, box);
        return box;
    };
    QLineEdit* name = field("array-name", QObject::tr("&Name"), start.name);
    QComboBox* first = end(QObject::tr("&First column"), std::ranges::min(start.columns));
    QComboBox* last = end(QObject::tr("&Last column"), std::ranges::max(start.columns));
    QLineEdit* shape = field("array-shape", QObject::tr("&Shape"), start.shapeText());
    shape->setPlaceholderText(QObject::tr("Such as 8 x 7, or empty for what the names suggest"));
    QLabel* problem = alertLabel(dialog);
    problem->setObjectName("array-error");
    form->addRow(problem);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel, dialog);
    form->addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, [=] {
        const auto [low, high] = std::minmax({first->currentIndex(), last->currentIndex()});
        const bool hasSameEnds = RowList{std::size_t(low), std::size_t(high)} ==
                                 RowList{std::ranges::min(start.columns), std::ranges::max(start.columns)};
        const RowList columns =
            hasSameEnds && !start.shape.empty() ? start.columns : except(firstRows(high + 1), firstRows(low));
        const TableChange change = [columns, called = name->text().trimmed().toStdString(),
                                    sizes = sizesIn(shape->text())](Table& old) {
            declareArray(old, called, sizes, columns);
        };
        try {
            Table trial = *table;
            change(trial);
        } catch (const Error& error) {
            return problem->setText(error.what());
        }
        dialog->accept();
        then(change);
    });
    dialog->open();
}

} // namespace fenceline::ui
