#include "ui/widgets/column_list.h"

#include "engine/data/choice.h"
#include "ui/text.h"

#include <QScrollBar>

namespace fenceline::ui {

ColumnList::ColumnList(QWidget* parent) : QListWidget(parent) {
    setObjectName("columns");
    setAccessibleName(tr("Columns to learn from"));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSelectionMode(QAbstractItemView::NoSelection);
}

void ColumnList::showColumns(const Table& table, const std::vector<std::size_t>& used) {
    const ColumnChoice choice = chooseColumns(table);
    const int scrolled = verticalScrollBar()->value();
    const int current = currentRow();
    clear();
    for (std::size_t index = 0; index < table.columns.size(); ++index) {
        const Column& column = table.columns[index];
        const bool isUsed = std::ranges::count(used, index) > 0;
        const QString reason = isUsed ? QString() : qt(choice.reasons[index]);
        auto* item = new QListWidgetItem(qt(column.name) + (reason.isEmpty() ? "" : " (" + reason + ")"));
        item->setFlags(column.isNumeric() ? Qt::ItemIsEnabled | Qt::ItemIsUserCheckable : Qt::NoItemFlags);
        item->setCheckState(isUsed ? Qt::Checked : Qt::Unchecked);
        const QString range = tr("\n%1 to %2").arg(column.extent.min).arg(column.extent.max);
        item->setToolTip(literalHtml(item->text() + (column.isNumeric() ? range : "")));
        addItem(item);
    }
    setCurrentRow(current);
    verticalScrollBar()->setValue(scrolled);
}

std::vector<std::size_t> ColumnList::checked() const {
    std::vector<std::size_t> indices;
    for (int row = 0; row < count(); ++row)
        if (item(row)->checkState() == Qt::Checked)
            indices.push_back(row);
    return indices;
}

} // namespace fenceline::ui
