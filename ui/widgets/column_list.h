#pragma once

#include <QListWidget>

#include <functional>
#include <memory>
#include <vector>

class QMenu;

namespace fenceline {
struct Table;
} // namespace fenceline

namespace fenceline::ui {

/// It may throw Error.
using TableChange = std::function<void(Table&)>;

/// A table's columns, each with a check box, its distribution, its type, and the reason if it is left out.
/// The type opens a menu of other ways to read the column. An array is one entry.
class ColumnList : public QListWidget {
    Q_OBJECT

public:
    explicit ColumnList(QWidget* parent);

    void showColumns(std::shared_ptr<const Table> table, const std::vector<std::size_t>& used);
    std::vector<std::size_t> checked() const;

Q_SIGNALS:
    void changeWanted(const fenceline::ui::TableChange& change);

private:
    void mousePressEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void showMenu(const QModelIndex& index);

    void addTypes(QMenu& menu, std::size_t place);

    std::shared_ptr<const Table> table_;
    std::vector<std::vector<std::size_t>> entries_; ///< The columns of each.
};

} // namespace fenceline::ui
