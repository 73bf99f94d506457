#pragma once

#include "ui/plot/gestures.h"

// The gestures that draw on a flat plot of two columns.

namespace fenceline::ui {

std::unique_ptr<Gesture> painting(Document& document, const Navigable& plot, QWidget* surface, QPointF start);
std::unique_ptr<Gesture> erasing(Document& document, const Navigable& plot, QWidget* surface, QPointF start);
/// Learns again, with the first network starting from the drawn line.
std::unique_ptr<Gesture> drawingStart(Document& document, const Navigable& plot, QWidget* surface,
                                      QPointF start);

} // namespace fenceline::ui
