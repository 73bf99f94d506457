#include "ui/panels/data_panel.h"

#include "engine/data/choice.h"
#include "engine/model/number.h"
#include "engine/report/inspection.h"
#include "ui/document/commands.h"
#include "ui/document/document.h"
#include "ui/text.h"
#include "ui/widgets/column_list.h"
#include "ui/widgets/labels.h"

#include <QBoxLayout>
#include <QLabel>
#include <fmt/format.h>

namespace fenceline::ui {

DataPanel::DataPanel(Document& document, QWidget* parent)
    : QWidget(parent), document_(document), columns_(new ColumnList(this)), notes_(quietLabel(this)) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 6);
    layout->addWidget(heading(tr("Columns"), this));
    layout->addWidget(columns_);
    layout->addWidget(notes_);
    connect(&document, &Document::dataChanged, this, &DataPanel::showData);
    // Queued, as the choice rebuilds the list that is reporting it.
    connect(columns_, &QListWidget::itemChanged, this, &DataPanel::chooseChecked, Qt::QueuedConnection);
    connect(columns_, &ColumnList::changeWanted, this,
            [this](const TableChange& change) { changeTable(document_, change); });
}

void DataPanel::showData() {
    const Data& shown = *document_.data();
    columns_->showColumns(shown.table, shown.chosen());
    columns_->setFixedHeight(std::min(columns_->count(), 9) * columns_->sizeHintForRow(0) +
                             2 * columns_->frameWidth() + 2);
    std::vector<std::string> notes = readingNotes(*shown.table, shown.points);
    if (const std::size_t usable =
            shown.columns.size() == maxColumns ? chooseColumns(*shown.table).used.size() : 0;
        usable > maxColumns)
        notes.insert(
            notes.begin(),
            fmt::format("Only {} of the {} columns of numbers are used, as no more can be learned at once. "
                        "Uncheck some to check others.",
                        maxColumns, usable));
    if (!shown.marks.excluded.empty())
        notes.insert(notes.begin(), "You excluded " + counted(shown.marks.excluded.size(), "row") + '.');
    if (!shown.study.infeasible.empty())
        notes.insert(notes.begin(), (shown.arrays.empty() ? "Crosses mark " : "You marked ") +
                                        counted(shown.study.infeasible.size(), "infeasible row") + '.');
    // Each column may have its notes, and the settings below must stay in reach.
    constexpr std::size_t mostNotes = 4;
    notes_->setToolTip(notes.size() > mostNotes ? literalHtml(joined(notes, '\n')) : "");
    if (const std::size_t count = notes.size(); count > mostNotes) {
        notes.resize(mostNotes - 1);
        notes.push_back(fmt::format("Point here for {} more notes.", count - notes.size()));
    }
    notes_->setText(joined(notes, ' '));
    notes_->setVisible(!notes.empty());
}

void DataPanel::chooseChecked() {
    const std::vector<std::size_t> checked = columns_->checked();
    if (checked != document_.data()->study.part.columns)
        setColumns(document_, checked);
    if (checked != document_.data()->study.part.columns)
        showData();
}

} // namespace fenceline::ui
