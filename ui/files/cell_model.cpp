#include "ui/files/cell_model.h"

namespace fenceline::ui {

void CellModel::show(QStringList headings, std::size_t rows, Cell cell) {
    beginResetModel();
    headings_ = std::move(headings);
    rows_ = static_cast<int>(rows);
    cell_ = std::move(cell);
    endResetModel();
}

QVariant CellModel::data(const QModelIndex& index, int role) const {
    return index.isValid() && role == Qt::DisplayRole ? cell_(index.row(), index.column()) : QVariant();
}

QVariant CellModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Horizontal && role == Qt::DisplayRole)
        return headings_.value(section);
    return QAbstractTableModel::headerData(section, orientation, role);
}

} // namespace fenceline::ui
