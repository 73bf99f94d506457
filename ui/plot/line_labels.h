#pragma once

#include "ui/plot/navigable.h"

namespace fenceline::ui {

/// Writes along the lines of a flat plot what they say, as far as there is room.
void drawLineLabels(QPainter& painter, const QRectF& area, const Document& document,
                    std::span<const Navigable::Outline> outlines);

} // namespace fenceline::ui
