#pragma once

#include "engine/read/head.h"
#include "engine/read/layout.h"

namespace fenceline {

/// Finds the names and the first row in one reading of a text's start, which has at least one record. A close
/// call is left in the layout's `doubt`.
Layout layoutOf(const FileHead& head, const ReadOptions& options);

/// Whether a line of words stands right above the rows, and does not fit them.
bool hasMisfitHeader(const FileHead& head, const Layout& layout);

} // namespace fenceline
