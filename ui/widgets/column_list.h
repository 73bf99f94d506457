#pragma once

#include <QListWidget>

#include <vector>

namespace fenceline {
struct Table;
}

namespace fenceline::ui {

/// A table's columns, each with a check box, and with the reason if it is left out.
class ColumnList : public QListWidget {
public:
    explicit ColumnList(QWidget* parent);

    void showColumns(const Table& table, const std::vector<std::size_t>& used);
    std::vector<std::size_t> checked() const;
};

} // namespace fenceline::ui
