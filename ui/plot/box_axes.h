#pragma once

#include "ui/plot/projection.h"

class QPainter;

namespace fenceline::ui {

struct Data;

/// Draws the three far walls of the box with their grid, and ticks and names along its outer edges.
void drawBoxAxes(QPainter& painter, const Viewport& viewport, const Data& data, const Projection& projection);

} // namespace fenceline::ui
