#pragma once

#include <QListWidget>

#include <functional>
#include <memory>
#include <vector>

namespace fenceline {
struct Column;
struct Table;
} // namespace fenceline

namespace fenceline::ui {

/// Makes a column from the one that it was. It may throw Error.
using ColumnChange = std::function<Column(Column)>;

/// A table's columns, each with a check box, its type, and the reason if it is left out. The type opens a
/// menu of other ways to read the column.
class ColumnList : public QListWidget {
    Q_OBJECT

public:
    explicit ColumnList(QWidget* parent);

    void showColumns(std::shared_ptr<const Table> table, const std::vector<std::size_t>& used);
    std::vector<std::size_t> checked() const;

Q_SIGNALS:
    void changeWanted(std::size_t column, const fenceline::ui::ColumnChange& change);

private:
    void mousePressEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void showMenu(const QModelIndex& index);

    std::shared_ptr<const Table> table_;
};

} // namespace fenceline::ui
