#pragma once

#include "ui/widgets/column_list.h"

namespace fenceline::ui {

/// Asks for the name, the columns and the shape of an array, starting from the one that this column is in or
/// seems to be. It calls back with a change that works on this table.
void askForArray(const std::shared_ptr<const Table>& table, std::size_t column, QWidget* parent,
                 const std::function<void(const TableChange&)>& then);

} // namespace fenceline::ui
