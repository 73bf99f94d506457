#include "ui/panels/row_model.h"

#include "ui/document/document.h"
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
        if (std::optional<Key> key = keyOf(row))
            keyed.emplace_back(std::move(*key), row);
        else
            blank.push_back(row);
    }
    std::ranges::stable_sort(keyed, [order](const auto& one, const auto& other) {
        return order == Qt::AscendingOrder ? one.first < other.first : other.first < one.first;
    });
    std::ranges::copy(blank,
                      std::ranges::transform(keyed, rows.begin(), &std::pair<Key, std::size_t>::second).out);
}

std::optional<QString> unlessEmpty(const QString& text) {
    return text.isEmpty() ? std::nullopt : std::optional(text.toCaseFolded());
}

} // namespace

bool RowModel::list(std::vector<std::size_t> rows) {
    const bool isNew = rows != listed_ || table_ != document_.data()->table;
    if (!isNew) {
        if (!listed_.empty())
            Q_EMIT dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
        return false;
    }
    beginResetModel();
    table_ = document_.data()->table;
    listed_ = std::move(rows);
    arrange();
    endResetModel();
    return true;
}

void RowModel::sort(int section, Qt::SortOrder order) {
    beginResetModel();
    section_ = section;
    order_ = order;
    arrange();
    endResetModel();
}

void RowModel::arrange() {
    sorted_ = listed_;
    if (section_ == Status) {
        sortBy<QString>(sorted_, order_,
                        [this](std::size_t row) { return unlessEmpty(rowStatus(document_, row)); });
    } else if (section_ < FirstCell || section_ >= columnCount({})) {
        if (order_ == Qt::DescendingOrder)
            std::ranges::reverse(sorted_);
    } else if (const Column& column = table_->columns[section_ - FirstCell]; column.isNumeric()) {
        sortBy<double>(sorted_, order_, [&](std::size_t row) {
            return std::isnan(column.values[row]) ? std::nullopt : std::optional(column.values[row]);
        });
    } else {
        sortBy<QString>(sorted_, order_, [&](std::size_t row) { return unlessEmpty(qt(column.cell(row))); });
    }
}

int RowModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(sorted_.size());
}

int RowModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() || !table_ ? 0 : FirstCell + static_cast<int>(table_->columns.size());
}

QVariant RowModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid() || table_ != document_.data()->table)
        return {};
    const std::size_t row = sorted_[index.row()];
    const int section = index.column();
    if (role == Qt::DisplayRole && section >= FirstCell)
        return qt(table_->columns[section - FirstCell].cell(row));
    if (role == Qt::DisplayRole)
        return section == Number ? QString::number(row + 1) : rowStatus(document_, row);
    if (role == Qt::ToolTipRole && section == Status)
        return literalHtml(rowStatus(document_, row));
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
