#pragma once

#include "engine/data/table.h"

namespace fenceline {

/// Bounds on the form wherever it is defined in the box of these extents. They may be loose, or infinite.
Extent intervalOf(const Form& form, std::span<const Extent> box);

} // namespace fenceline
