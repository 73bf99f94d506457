#pragma once

#include "engine/data/table.h"

#include <QCborValue>

// The table in a project file.

namespace fenceline {

QCborValue tableMap(const Table& table);

/// Throws Error if it is damaged. In formats 1 and 2, every column has the type number.
Table tableIn(const QCborValue& map);

} // namespace fenceline
