#pragma once

#include <QAbstractTableModel>

#include <functional>

namespace fenceline::ui {

/// A read-only table whose cells are worked out as they come into view.
class CellModel : public QAbstractTableModel {
public:
    using Cell = std::function<QString(std::size_t row, std::size_t column)>;
    using QAbstractTableModel::QAbstractTableModel;

    void show(QStringList headings, std::size_t rows, Cell cell);

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : rows_; }
    int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(headings_.size());
    }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QStringList headings_;
    int rows_ = 0;
    Cell cell_;
};

} // namespace fenceline::ui
