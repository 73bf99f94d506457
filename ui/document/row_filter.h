#pragma once

#include "ui/document/focus.h"

namespace fenceline::ui {

class Document;

/// Rows of the table.
RowList filteredRows(const Document& document, RowFilter filter);

} // namespace fenceline::ui
