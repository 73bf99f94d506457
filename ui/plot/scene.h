#pragma once

#include "engine/geometry/clip.h"
#include "ui/plot/raster.h"

#include <QColor>

namespace fenceline {
class Points;
}

// What the flat and the solid plot have in common.

namespace fenceline::ui {

class Document;

/// A view of these columns with all rows in sight, and the other columns held at their means.
Viewport fittedViewport(const Points& points, const std::vector<std::size_t>& axes);

/// One side of a constraint that is switched on, as it is to be drawn.
struct Stroke {
    std::size_t id = 0;
    Boundary boundary;
    QColor colour;
    double strength = 1; ///< Lower for lines that stand back.
    bool isLit = false;
    bool bounds = true; ///< False for a line that is fading, or that is only shown for comparison.
};

/// The lit one comes last. Lines in training are slices. Of a refined result, only the constraints on the
/// shown columns alone are drawn, since no line would be true of the others.
std::vector<Stroke> strokes(const Document& document, const Viewport& viewport);

/// Turns plot coordinates into pixels: origin + sum of coordinate * axis.
struct Projection {
    Pixel origin;
    std::array<Pixel, 3> axes;

    Pixel operator()(const Vertex& vertex) const;
};

/// Draws every row, fainter with depth.
void drawRows(Raster& raster, const Points& points, const Viewport& viewport, const Projection& projection);

/// Marks the rows that the lit line leaves out or, with none lit, those that were set aside.
void drawViolators(Raster& raster, const Document& document, const Viewport& viewport,
                   const Projection& projection);

} // namespace fenceline::ui
