#include "ui/panels/row_model.h"

#include "engine/base/stop.h"
#include "engine/study/row_reasons.h"
#include "ui/document/document.h"
#include "ui/document/job.h"
#include "ui/document/row_text.h"
#include "ui/text.h"
#include "ui/theme.h"

namespace fenceline::ui {
namespace {

/// Rows with no key come last in either order, and ties stay in the order of the table.
template <typename Key>
void sortBy(std::vector<std::size_t>& rows, Qt::SortOrder order,
            const std::function<std::optional<Key>(std::size_t)>& keyOf) {
    std::vector<std::pair<Key, std::size_t>> keyed;
    std::vector<std::size_t> blank;
    for (const std::size_t row : rows) {
        stopIfAsked();
        if (std::optional<Key> key = keyOf(row))
            keyed.emplace_back(std::move(*key), row);
        else
            blank.push_back(row);
    }
    std::ranges::stable_sort(keyed, [order](const auto& one, const auto& other) {
        stopIfAsked();
        return order == Qt::AscendingOrder ? one.first < other.first : other.first < one.first;
    });
    std::ranges::copy(blank,
                      std::ranges::transform(keyed, rows.begin(), &std::pair<Key, std::size_t>::second).out);
}

std::optional<QString> unlessEmpty(const QString& text) {
    return text.isEmpty() ? std::nullopt : std::optional(text.toCaseFolded());
}

void sortByCells(RowList& rows, Qt::SortOrder order, const Column& column) {
    if (column.isNumeric() || column.type == ColumnType::Date)
        sortBy<double>(rows, order, [&](std::size_t row) {
            return std::isnan(column.values[row]) ? std::nullopt : std::optional(column.values[row]);
        });
    else
        sortBy<QString>(rows, order, [&](std::size_t row) { return unlessEmpty(qt(column.cell(row))); });
}

} // namespace

RowModel::RowModel(const Document& document, QObject* parent)
    : QAbstractTableModel(parent), document_(document) {}

RowModel::~RowModel() = default;

bool RowModel::list(std::vector<std::size_t> rows) {
    const bool isNew = rows != listed_ || !isOfPresentTable();
    if (!isNew) {
        if (section_ == Status)
            arrange();
        if (!listed_.empty())
            Q_EMIT dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
        return false;
    }
    beginResetModel();
    table_ = document_.data()->table;
    listed_ = std::move(rows);
    sorted_ = listed_;
    endResetModel();
    if (section_ != Number || order_ != Qt::AscendingOrder)
        arrange();
    return true;
}

void RowModel::sort(int section, Qt::SortOrder order) {
    section_ = section;
    order_ = order;
    arrange();
}

bool RowModel::isOfPresentTable() const {
    return table_ == document_.data()->table;
}

void RowModel::arrange() {
    sorting_.reset();
    if (section_ <= Number || section_ >= columnCount({})) {
        show(order_ == Qt::AscendingOrder ? listed_ : RowList(listed_.rbegin(), listed_.rend()));
        return;
    }
    sorting_ = std::make_unique<Job>(
        [this, rows = listed_, table = table_, section = section_, order = order_,
         status = RowStatus(document_)]() mutable -> Job::Ending {
            if (section == Status)
                sortBy<QString>(rows, order, [&](std::size_t row) { return unlessEmpty(status(row)); });
            else
                sortByCells(rows, order, table->columns[section - FirstCell]);
            return [this, sorted = std::move(rows)]() mutable { show(std::move(sorted)); };
        },
        [](const QString& /*message*/) {}); // Short of memory, the rows stay in their present order.
    sorting_->endIfQuick();
}

void RowModel::show(RowList rows) {
    beginResetModel();
    sorted_ = std::move(rows);
    endResetModel();
}

int RowModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(sorted_.size());
}

int RowModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() || !table_ ? 0 : FirstCell + static_cast<int>(table_->columns.size());
}

QVariant RowModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid() || !isOfPresentTable())
        return {};
    const std::size_t row = sorted_[index.row()];
    const int section = index.column();
    if (role == Qt::DisplayRole && section >= FirstCell)
        return qt(oneLine(table_->columns[section - FirstCell].cell(row)));
    if (role == Qt::DisplayRole)
        return section == Number ? QString::number(row + 1) : RowStatus(document_)(row);
    if (role == Qt::ToolTipRole && section == Status)
        return literalHtml(RowStatus(document_)(row));
    if (role == Qt::BackgroundRole && section >= FirstCell && document_.reasons() &&
        document_.reasons()->blames(row, section - FirstCell))
        return colours::withAlpha(colours::violation(), 0.2);
    if (role == Qt::TextAlignmentRole)
        return headerData(section, Qt::Horizontal, role);
    if (role == Qt::ForegroundRole && (section == Number || !document_.data()->points.rowAt(row)))
        return colours::quietText();
    if (role == Qt::ForegroundRole && section == Status && document_.result() != nullptr &&
        std::ranges::binary_search(document_.result()->outside, row))
        return colours::violation();
    return {};
}

QVariant RowModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount({}))
        return {};
    const Column* column = section >= FirstCell ? &table_->columns[section - FirstCell] : nullptr;
    if (role == Qt::TextAlignmentRole)
        return (Qt::AlignVCenter |
                (section == Number || (column != nullptr && column->isNumeric()) ? Qt::AlignRight
                                                                                 : Qt::AlignLeft))
            .toInt();
    if (role != Qt::DisplayRole)
        return {};
    if (column)
        return qt(column->name);
    return section == Number ? tr("Row") : tr("Status");
}

} // namespace fenceline::ui
