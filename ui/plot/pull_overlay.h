#pragma once

#include "engine/eql/explain.h"
#include "ui/plot/projection.h"

class QPainter;

namespace fenceline::ui {

class Document;

/// Up to 400 of them, with the painter's pen and brush.
void ringRows(QPainter& painter, const RowList& rows, const RowPlacer& placer, double radius);

/// Rings the border rows and the anchor, and draws each term's pull on the line as an arrow.
void drawPulls(QPainter& painter, const Explanation& explanation, const HalfSpace& line,
               const Document& document, const Viewport& viewport, const Projection& projection);

} // namespace fenceline::ui
