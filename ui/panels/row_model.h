#pragma once

#include <QAbstractTableModel>

#include <memory>
#include <span>
#include <vector>

namespace fenceline {
struct Table;
}

namespace fenceline::ui {

class Document;
class Job;

/// Some rows of the document's table: each one's number, what is special about it, and its cells.
class RowModel : public QAbstractTableModel {
public:
    enum Section { Number, Status, FirstCell };

    RowModel(const Document& document, QObject* parent);
    ~RowModel() override;

    /// Takes rows of the table, and keeps the last order asked for. Returns whether they differ from before.
    bool list(std::vector<std::size_t> rows);
    /// As they are sorted. That is done in the background, and they keep their present order until then.
    const std::vector<std::size_t>& rows() const { return sorted_; }
    bool isOfPresentTable() const;

    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int section, Qt::SortOrder order) override;

private:
    void arrange();
    void show(std::vector<std::size_t> rows);

    const Document& document_;
    std::shared_ptr<const Table> table_;
    std::vector<std::size_t> listed_;
    std::vector<std::size_t> sorted_;
    int section_ = Number;
    Qt::SortOrder order_ = Qt::AscendingOrder;
    std::unique_ptr<Job> sorting_;
};

} // namespace fenceline::ui
