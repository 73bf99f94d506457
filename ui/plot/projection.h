#pragma once

#include "engine/geometry/viewport.h"
#include "ui/plot/raster.h"

namespace fenceline::ui {

/// Turns plot coordinates into pixels: origin + sum of coordinate * axis.
struct Projection {
    Pixel origin;
    std::array<Pixel, 3> axes;

    /// The square from -1 to 1 fills the area.
    static Projection onto(const QRectF& area);

    Pixel operator()(const Vertex& vertex) const;
    QPointF point(const Vertex& vertex) const;
    QPolygonF polygon(const Polygon& polygon) const;
    /// For an image whose corner is at this point, with more pixels than the widget has.
    Projection inImage(QPointF corner, double pixelRatio) const;

    bool operator==(const Projection&) const = default;
};

/// Hands over where each row falls, a block of rows at a time.
void placeRows(const Points& points, const Viewport& viewport, const Projection& projection,
               const std::function<void(std::size_t firstRow, std::span<const Pixel>)>& visit);

Vertex placeRow(const Points& points, const Viewport& viewport, std::size_t row);

} // namespace fenceline::ui
