#pragma once

#include "engine/data/points.h"
#include "engine/model/constraint.h"

#include <QString>

namespace fenceline::ui {

/// With so few digits that it can be read while it moves. No term is rounded away.
Constraint roughly(Constraint constraint, const Points& points);

/// Typeset, and rough if it is a network's.
QString printedText(const Constraint& constraint, const Points& points, bool isRough);

} // namespace fenceline::ui
