#pragma once

#include "ui/plot/projection.h"

class QPainter;

namespace fenceline::ui {

class Document;

/// Whether the selected network has an f that is true of every place in a flat plot.
bool canShadeFunction(const Document& document);

/// Shades f in bands: one colour on the rows' side of f = 0, and another beyond. Returns whether it did.
bool shadeFunction(QPainter& painter, const Document& document, const Viewport& viewport, const QRectF& area);

} // namespace fenceline::ui
