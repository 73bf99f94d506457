#pragma once

class QTableView;

namespace fenceline::ui {

/// Sets the view up for many rows of one line each, which are selected whole.
void listRowsIn(QTableView& table);

} // namespace fenceline::ui
