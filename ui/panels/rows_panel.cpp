#include "ui/panels/rows_panel.h"

#include "engine/export/csv.h"
#include "engine/model/number.h"
#include "ui/actions.h"
#include "ui/document/commands.h"
#include "ui/document/document.h"
#include "ui/document/row_filter.h"
#include "ui/document/row_text.h"
#include "ui/keys.h"
#include "ui/panels/row_model.h"
#include "ui/text.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/row_table.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFileInfo>
#include <QHeaderView>
#include <QLabel>
#include <QMenu>
#include <QScopedValueRollback>
#include <QTableView>
#include <QToolButton>

namespace fenceline::ui {

namespace {

/// Each column with a few values, and under it those values: the user picks the one that means feasible.
void listLabels(QMenu& menu, Document& document) {
    QObject::connect(&menu, &QMenu::aboutToShow, &menu, [&] {
        constexpr std::size_t mostValues = 12;
        qDeleteAll(menu.findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
        menu.clear();
        for (std::size_t index = 0;
             document.data() != nullptr && index < document.data()->table->columns.size(); ++index) {
            const Column& column = document.data()->table->columns[index];
            std::set<std::string> values;
            for (std::size_t row = 0;
                 row < std::min<std::size_t>(column.values.size(), 100'000) && values.size() <= mostValues;
                 ++row)
                values.insert(column.label(row));
            values.erase("");
            if (values.empty() || values.size() >= mostValues)
                continue;
            QMenu* choices = menu.addMenu(qt(column.name).replace('&', "&&"));
            for (const std::string& value : values)
                choices->addAction(QObject::tr("“%1” is feasible").arg(qt(value).replace('&', "&&")), choices,
                                   [&document, index, value] { labelBy(document, index, value); });
        }
        if (menu.isEmpty())
            menu.addAction(QObject::tr("No column has few enough values"))->setEnabled(false);
    });
}

} // namespace

RowsPanel::RowsPanel(Document& document, QWidget* parent)
    : QWidget(parent), document_(document), model_(new RowModel(document, this)),
      menu_(new QMenu(tr("Ro&ws"), this)), filter_(new QComboBox(this)), count_(quietLabel(this)),
      table_(new QTableView(this)) {
    filter_->setObjectName("row-filter");
    filter_->setAccessibleName(tr("Rows to list"));
    filter_->setToolTip(filter_->accessibleName());
    filter_->addItems({tr("All rows"), tr("Outside the constraints"), tr("Outside the selected constraint"),
                       tr("On the selected constraint"), tr("Picked in the plot"), tr("Excluded"),
                       tr("Restored"), tr("Infeasible"), tr("Infeasible, but let in")});
    count_->setWordWrap(false);
    setUpTable();

    auto* top = new QHBoxLayout;
    top->addWidget(filter_);
    top->addWidget(count_, 1);
    addActions(*top);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 4, 6, 0);
    layout->setSpacing(4);
    layout->addLayout(top);
    layout->addWidget(table_);

    Focus& focus = document.focus();
    connect(filter_, &QComboBox::currentIndexChanged, this, &RowsPanel::list);
    connect(&document, &Document::columnsChanged, this, [this] { filter_->setCurrentIndex(0); });
    connect(&document, &Document::opened, table_,
            [this] { table_->sortByColumn(RowModel::Number, Qt::AscendingOrder); });
    connect(&document, &Document::dataChanged, this, [this] {
        if (!model_->isOfPresentTable())
            model_->list({});
    });
    const auto listIfShown = [this] {
        // Picked rows stay listed while the user selects among them.
        if (filter() == RowFilter::Picked && !model_->rows().empty())
            table_->viewport()->update();
        else if (isVisible())
            list();
    };
    connect(&document, &Document::resultChanged, this, listIfShown);
    connect(&focus, &Focus::linesChanged, this, listIfShown);
    connect(&focus, &Focus::rowsChanged, this, [this] {
        if (isSyncing_ || !isVisible())
            return;
        if (filter() == RowFilter::Picked ||
            shared(filteredRows(document_, filter()), document_.focus().rows()) != document_.focus().rows())
            filter_->setCurrentIndex(
                static_cast<int>(document_.focus().rows().size() > 1 ? RowFilter::Picked : RowFilter::All));
        list();
    });
    connect(&focus, &Focus::rowsWanted, this, [this](RowFilter wanted) {
        filter_->setCurrentIndex(static_cast<int>(wanted));
        Q_EMIT document_.focus().panelWanted("rows");
        list();
    });
}

void RowsPanel::setUpTable() {
    table_->setObjectName("row-table");
    setFocusProxy(table_);
    table_->setAccessibleName(tr("Rows"));
    table_->setModel(model_);
    listRowsIn(*table_);
    // The header would go through all selected rows to paint each section.
    table_->horizontalHeader()->setSelectionModel(new QItemSelectionModel(model_, this));
    table_->sortByColumn(RowModel::Number, Qt::AscendingOrder);
    table_->setSortingEnabled(true);
    table_->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(table_, &QWidget::customContextMenuRequested, this,
            [this](QPoint place) { menu_->popup(table_->viewport()->mapToGlobal(place)); });
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &RowsPanel::takeSelection);
    connect(model_, &QAbstractItemModel::modelReset, this, &RowsPanel::showSelection);
}

void RowsPanel::addActions(QLayout& buttons) {
    const auto add = [this](const ActionSpec& spec, std::function<void()> act) {
        return ui::addAction(*menu_, spec, std::move(act));
    };
    const Focus& focus = document_.focus();
    QMenu* lists = menu_->addMenu(tr("&List"));
    for (int index = 0; index < filter_->count(); ++index)
        lists->addAction(filter_->itemText(index), this, [this, index] {
            Q_EMIT document_.focus().rowsWanted(static_cast<RowFilter>(index));
            table_->setFocus();
        });
    QAction* sort = add({"sort", tr("&Sort by Current Column"), "Ctrl+Shift+O"}, [this] {
        const QHeaderView& header = *table_->horizontalHeader();
        const QModelIndex current = table_->currentIndex();
        const int section = current.isValid() ? current.column() : header.sortIndicatorSection();
        const bool reverses =
            header.sortIndicatorSection() == section && header.sortIndicatorOrder() == Qt::AscendingOrder;
        table_->sortByColumn(section, reverses ? Qt::DescendingOrder : Qt::AscendingOrder);
        table_->setCurrentIndex(model_->index(0, section));
    });
    menu_->addSeparator();
    QAction* exclude = add({"exclude", tr("E&xclude"), "Ctrl+X", tr("Learn again without the selected rows")},
                           [this] { excludeRows(document_, document_.focus().rows()); });
    QAction* restore =
        add({"restore", tr("&Restore"), "Ctrl+Shift+X",
             tr("Learn again with the selected rows, if they were excluded, marked or set aside")},
            [this] { restoreRows(document_, document_.focus().rows()); });
    QAction* mark = add({"infeasible", tr("&Infeasible"), "Ctrl+Shift+I",
                         tr("Learn again so that the selected rows end up outside")},
                        [this] { markInfeasible(document_, document_.focus().rows()); });
    follow(mark, document_, [this, &focus] {
        return !std::ranges::includes(document_.data()->marks.infeasible, focus.rows());
    });
    listLabels(*menu_->addMenu(tr("Label &by Column")), document_);
    QAction* reset = add({"reset-rows", tr("Reset &All Rows")}, [this] { resetRows(document_); });
    menu_->addSeparator();
    QAction* save = add({"export-rows", tr("&Export CSV…"), "Ctrl+Shift+R",
                         tr("Save the listed rows, with all of their columns")},
                        [this] { exportRows(); });
    follow(exclude, document_,
           [this, &focus] { return !std::ranges::includes(document_.data()->marks.excluded, focus.rows()); });
    follow(restore, document_, [this, &focus] {
        const std::shared_ptr<const Result>& learned = document_.state().run->result;
        return !shared(focus.rows(),
                       united(document_.data()->marks.withheld(), learned ? learned->outside : RowList()))
                    .empty();
    });
    follow(reset, document_, [this] { return document_.data()->marks != RowMarks(); });
    for (QAction* action : {sort, save})
        follow(action, document_, [] { return true; });
    keepKey(table_, Qt::Key_Delete, [exclude] { exclude->trigger(); });
    for (QAction* action : {exclude, mark, restore, save})
        buttons.addWidget(actionButton(action, this));
}

RowFilter RowsPanel::filter() const {
    return static_cast<RowFilter>(filter_->currentIndex());
}

void RowsPanel::showEvent(QShowEvent* /*event*/) {
    list();
}

void RowsPanel::list() {
    if (!document_.data())
        return;
    if (model_->list(filteredRows(document_, filter())))
        table_->resizeColumnsToContents();
    table_->resizeColumnToContents(RowModel::Status);
    count_->setText(qt(counted(model_->rows().size(), "row")));
    showSelection();
}

void RowsPanel::takeSelection() {
    if (isSyncing_)
        return;
    const QScopedValueRollback syncing(isSyncing_, true);
    std::vector<RowList> ranges;
    for (const QItemSelectionRange& range : table_->selectionModel()->selection())
        ranges.emplace_back(model_->rows().begin() + range.top(),
                            model_->rows().begin() + range.bottom() + 1);
    document_.focus().selectRows(unitedAll(ranges));
}

void RowsPanel::showSelection() {
    constexpr qsizetype mostRanges = 2000; // Qt's selection slows down with each.
    if (!isVisible())
        return;
    const QScopedValueRollback syncing(isSyncing_, true);
    const RowList& picked = document_.focus().rows();
    const std::vector<std::size_t>& rows = model_->rows();
    std::vector<bool> flags(picked.empty() ? 0 : picked.back() + 1);
    for (const std::size_t row : picked)
        flags[row] = true;
    const auto isPicked = [&](std::size_t row) { return row < flags.size() && flags[row]; };
    QItemSelection selection;
    for (auto end = rows.begin(); !picked.empty() && end != rows.end() && selection.size() < mostRanges;) {
        const auto first = std::find_if(end, rows.end(), isPicked);
        end = std::find_if_not(first, rows.end(), isPicked);
        if (first != end)
            selection.select(
                model_->index(static_cast<int>(first - rows.begin()), 0),
                model_->index(static_cast<int>(end - rows.begin()) - 1, model_->columnCount({}) - 1));
    }
    table_->selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
    if (picked.size() == 1 && !selection.isEmpty())
        table_->scrollTo(model_->index(selection.front().top(), std::max(0, table_->columnAt(0))));
}

void RowsPanel::exportRows() {
    Q_EMIT document_.focus().panelWanted("rows");
    const QString stem = QFileInfo(document_.title()).completeBaseName() + "-rows.csv";
    askWhereToSave(this, tr("Export %1").arg(count_->text()), stem, {tr("CSV (*.csv)")},
                   [this, table = document_.data()->table, rows = model_->rows(),
                    status = RowStatus(document_)](const QString& path) {
                       const auto bytes = [=] {
                           return csvText(*table, rows,
                                          [&](std::size_t row) { return status(row).toStdString(); });
                       };
                       document_.writeFile(path, bytes);
                   });
}

} // namespace fenceline::ui
