#include "ui/panels/data_panel.h"

#include "engine/data/choice.h"
#include "ui/document/document.h"
#include "ui/panels/labels.h"
#include "ui/text.h"

#include <QBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QScrollBar>

namespace fenceline::ui {

DataPanel::DataPanel(Document& document, QWidget* parent)
    : QWidget(parent), document_(document), columns_(new QListWidget(this)), notes_(quietLabel(this)) {
    columns_->setObjectName("columns");
    columns_->setAccessibleName(tr("Columns to learn from"));
    columns_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    columns_->setSelectionMode(QAbstractItemView::NoSelection);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 6);
    layout->addWidget(heading(tr("Columns"), this));
    layout->addWidget(columns_);
    layout->addWidget(notes_);
    connect(&document, &Document::dataChanged, this, &DataPanel::showData);
    // Queued, as the choice rebuilds the list that is reporting it.
    connect(columns_, &QListWidget::itemChanged, this, &DataPanel::chooseChecked, Qt::QueuedConnection);
}

void DataPanel::showData() {
    const Data& shown = *document_.data();
    const Table& table = *shown.table;
    const ColumnChoice choice = chooseColumns(table);
    const int scrolled = columns_->verticalScrollBar()->value();
    const int current = columns_->currentRow();
    columns_->clear();
    for (std::size_t index = 0; index < table.columns.size(); ++index) {
        const Column& column = table.columns[index];
        const bool isUsed = std::ranges::count(shown.columns, index) > 0;
        const QString reason = isUsed ? QString() : qt(choice.reasons[index]);
        auto* item = new QListWidgetItem(qt(column.name) + (reason.isEmpty() ? "" : " (" + reason + ")"));
        item->setFlags(column.isNumeric() ? Qt::ItemIsEnabled | Qt::ItemIsUserCheckable : Qt::NoItemFlags);
        item->setCheckState(isUsed ? Qt::Checked : Qt::Unchecked);
        const QString range = tr("\n%1 to %2").arg(column.extent.min).arg(column.extent.max);
        item->setToolTip(literalHtml(item->text() + (column.isNumeric() ? range : "")));
        columns_->addItem(item);
    }
    columns_->setFixedHeight(std::min(columns_->count(), 6) * columns_->sizeHintForRow(0) +
                             2 * columns_->frameWidth() + 2);
    columns_->setCurrentRow(current);
    columns_->verticalScrollBar()->setValue(scrolled);

    std::vector<std::string> notes = skippedRowNotes(table, shown.columns, shown.points);
    notes.insert(notes.begin(), table.notes.begin(), table.notes.end());
    notes_->setText(joined(notes, ' '));
    notes_->setVisible(!notes.empty());
}

void DataPanel::chooseChecked() {
    std::vector<std::size_t> checked;
    for (int row = 0; row < columns_->count(); ++row)
        if (columns_->item(row)->checkState() == Qt::Checked)
            checked.push_back(row);
    if (checked != document_.data()->columns)
        document_.setColumns(checked);
    if (checked != document_.data()->columns)
        showData();
}

} // namespace fenceline::ui
