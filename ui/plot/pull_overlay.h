#pragma once

#include "engine/eql/explain.h"
#include "ui/plot/projection.h"

class QPainter;

namespace fenceline::ui {

/// Rings the border rows and the anchor, and draws each term's pull on the line as an arrow.
void drawPulls(QPainter& painter, const Explanation& explanation, const HalfSpace& line,
               const Points& everyRow, const Viewport& viewport, const Projection& projection);

} // namespace fenceline::ui
