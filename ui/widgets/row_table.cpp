#include "ui/widgets/row_table.h"

#include "ui/keys.h"

#include <QHeaderView>
#include <QTableView>

namespace fenceline::ui {

void listRowsIn(QTableView& table) {
    table.setSelectionBehavior(QAbstractItemView::SelectRows);
    table.setTabKeyNavigation(false);
    table.setWordWrap(false);
    table.setShowGrid(false);
    table.setAlternatingRowColors(true);
    table.setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    table.verticalHeader()->hide();
    table.verticalHeader()->setDefaultSectionSize(table.fontMetrics().height() + 4);
    table.horizontalHeader()->setResizeContentsPrecision(30);
    table.horizontalHeader()->setMaximumSectionSize(20 * table.fontMetrics().height());
    keepArrowKeys(&table);
}

} // namespace fenceline::ui
