#include "ui/plot/scene.h"

#include "engine/model/exact.h"
#include "ui/document/document.h"
#include "ui/theme.h"

#include <numeric>

namespace fenceline::ui {
namespace {

/// Finds where rows fall in the image.
class RowPlacer {
public:
    RowPlacer(const Points& points, const Viewport& viewport, const Projection& projection)
        : count_(viewport.axes.size()), projection_(projection) {
        for (std::size_t axis = 0; axis < count_; ++axis) {
            columns_[axis] = points.column(viewport.axes[axis]).data();
            centre_[axis] = viewport.centre[viewport.axes[axis]];
            scale_[axis] = 1 / viewport.radius[axis];
        }
    }

    Pixel operator()(std::size_t row) const {
        Vertex vertex{};
        for (std::size_t axis = 0; axis < count_; ++axis)
            vertex[axis] = (columns_[axis][row] - centre_[axis]) * scale_[axis];
        return projection_(vertex);
    }

private:
    std::size_t count_;
    Projection projection_;
    std::array<const double*, 3> columns_{};
    Vertex centre_{};
    Vertex scale_{};
};

} // namespace

Viewport fittedViewport(const Points& points, const std::vector<std::size_t>& axes) {
    Viewport viewport{axes};
    for (const Extent& extent : points.extents())
        viewport.centre.push_back(extent.mean);
    const double margin = axes.size() == 3 ? 1.08 : 1.2;
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        const Extent& extent = points.extents()[axes[axis]];
        viewport.centre[axes[axis]] = std::midpoint(extent.min, extent.max);
        const double span = extent.span() > 0 ? extent.span() : std::max(1.0, extent.magnitude() / 10);
        viewport.radius[axis] = margin * std::max(span, extent.magnitude() * 1e-11) / 2;
    }
    return viewport;
}

std::vector<Stroke> strokes(const Document& document, const Viewport& viewport) {
    std::vector<Stroke> all;
    const auto isHidden = [&](const Term& term) {
        return std::ranges::count(viewport.axes, term.column) == 0;
    };
    const Result* refined = document.refined();
    if (refined && document.showsHeads())
        for (const Line& head : refined->heads)
            all.push_back({head.id, viewport.slice(halfSpaces(head.constraint).front()), colours::quietText(),
                           0.7, false, false});

    const Line* lit = document.lit();
    for (const Line& line : document.lines()) {
        if (!document.isOn(line.id) ||
            (refined != nullptr && std::ranges::any_of(line.constraint.form, isHidden)))
            continue;
        const bool isLit = &line == lit;
        const double strength = lit != nullptr && !isLit ? 0.4 : 1;
        for (const HalfSpace& side : halfSpaces(line.constraint))
            all.push_back({line.id, viewport.slice(side), colours::line(document.colourOf(line.id)),
                           line.isFading ? 0.18 : strength, isLit, !line.isFading});
    }
    std::ranges::stable_sort(all, {}, &Stroke::isLit);
    return all;
}

Pixel Projection::operator()(const Vertex& vertex) const {
    Pixel pixel = origin;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const auto along = static_cast<float>(vertex[axis]);
        pixel = {pixel.x + along * axes[axis].x, pixel.y + along * axes[axis].y,
                 pixel.depth + along * axes[axis].depth};
    }
    return pixel;
}

void drawRows(Raster& raster, const Points& points, const Viewport& viewport, const Projection& projection) {
    const double solidity = std::clamp(250 / std::sqrt(static_cast<double>(points.rows())), 0.25, 0.9);
    std::array<QRgb, 32> shades{};
    for (std::size_t shade = 0; shade < shades.size(); ++shade)
        shades[shade] =
            premultiplied(colours::point(), solidity * std::min(1.0, 1.35 - static_cast<double>(shade) / 30));
    const Dot dot = Dot::forCrowd(points.rows(), raster.image().devicePixelRatio());
    const RowPlacer place(points, viewport, projection);
    for (std::size_t row = 0; row < points.rows(); ++row) {
        const Pixel pixel = place(row);
        raster.drawDot(pixel, dot,
                       shades[static_cast<std::size_t>(std::clamp(16 + 9 * pixel.depth, 0.0F, 31.0F))]);
    }
}

void drawViolators(Raster& raster, const Document& document, const Viewport& viewport,
                   const Projection& projection) {
    const Line* lit = document.lit();
    if (!lit && !document.refined())
        return;
    const Points& points = document.data()->points;
    const std::vector<std::size_t> rows =
        lit ? violators(lit->constraint, points) : document.refined()->outside;
    const Dot dot = Dot::forCrowd(rows.size(), 1.4 * raster.image().devicePixelRatio());
    const RowPlacer place(points, viewport, projection);
    const QRgb colour = premultiplied(colours::violation(), 1);
    for (const std::size_t row : rows)
        raster.drawDot(place(row), dot, colour);
}

} // namespace fenceline::ui
