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

/// Tells where rows fall.
class RowPlacer {
public:
    static constexpr std::size_t block = 512;
    using Visitor = std::function<void(std::size_t firstRow, std::span<const Pixel>)>;

    RowPlacer(const Points& points, const Viewport& viewport, const Projection& projection);

    Pixel operator()(std::size_t row) const;
    QPointF point(std::size_t row) const;
    /// Hands over the rows from the first up to the end, a block at a time.
    void each(std::size_t first, std::size_t end, const Visitor& visit) const;
    bool hasDepth() const { return hasDepth_; }

private:
    /// What one column adds. It counts from the middle of the view, where floats are finest.
    struct Part {
        const double* cells = nullptr;
        double middle = 0;
        double scale = 1;
        Pixel step;
    };

    Pixel origin_;
    std::vector<Part> parts_;
    bool hasDepth_;
};

} // namespace fenceline::ui
