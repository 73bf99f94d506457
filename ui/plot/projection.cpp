#include "ui/plot/projection.h"

#include <QPolygonF>

namespace fenceline::ui {
namespace {

Pixel pixelAt(QPointF point) {
    return {static_cast<float>(point.x()), static_cast<float>(point.y())};
}

Pixel advanced(Pixel from, Pixel step, float count) {
    return {from.x + count * step.x, from.y + count * step.y, from.depth + count * step.depth};
}

} // namespace

Projection Projection::onto(const QRectF& area) {
    return {pixelAt(area.center()), {pixelAt({area.width() / 2, 0}), pixelAt({0, -area.height() / 2})}};
}

Pixel Projection::operator()(const Vertex& vertex) const {
    Pixel pixel = origin;
    for (std::size_t axis = 0; axis < 3; ++axis)
        pixel = advanced(pixel, axes[axis], static_cast<float>(vertex[axis]));
    return pixel;
}

QPointF Projection::point(const Vertex& vertex) const {
    const Pixel pixel = (*this)(vertex);
    return {pixel.x, pixel.y};
}

QPolygonF Projection::polygon(const Polygon& polygon) const {
    QPolygonF points;
    for (const Vertex& vertex : polygon)
        points.append(point(vertex));
    return points;
}

Projection Projection::inImage(QPointF corner, double pixelRatio) const {
    const auto scaled = [ratio = static_cast<float>(pixelRatio)](Pixel pixel) {
        return Pixel{ratio * pixel.x, ratio * pixel.y, pixel.depth};
    };
    return {scaled(advanced(origin, pixelAt(corner), -1)),
            {scaled(axes[0]), scaled(axes[1]), scaled(axes[2])}};
}

RowPlacer::RowPlacer(const Points& points, const Viewport& viewport, const Projection& projection)
    : origin_(projection.origin), hasDepth_(viewport.axes.size() == 3) {
    const std::vector<double> middle = viewport.pointAt({});
    for (std::size_t index = 0; index < viewport.axes.size(); ++index) {
        const Axis& axis = viewport.axes[index];
        origin_ = advanced(origin_, projection.axes[index],
                           static_cast<float>(axis.place(valueAt(axis.form, middle))));
        for (const Term& term : axis.form)
            parts_.push_back({points.column(term.column).data(), middle[term.column],
                              term.coefficient / axis.radius, projection.axes[index]});
    }
}

Pixel RowPlacer::operator()(std::size_t row) const {
    Pixel pixel = origin_;
    for (const Part& part : parts_)
        pixel = advanced(pixel, part.step, static_cast<float>((part.cells[row] - part.middle) * part.scale));
    return pixel;
}

QPointF RowPlacer::point(std::size_t row) const {
    const Pixel pixel = (*this)(row);
    return {pixel.x, pixel.y};
}

void RowPlacer::each(std::size_t first, std::size_t end, const Visitor& visit) const {
    std::array<std::array<float, block>, 3> sums{};
    std::array<Pixel, block> pixels{};
    for (; first < end; first += block) {
        const std::size_t count = std::min(block, end - first);
        sums = {};
        for (const auto [cells, middle, scale, step] : parts_)
            for (std::size_t row = 0; row < count; ++row) {
                const auto along = static_cast<float>((cells[first + row] - middle) * scale);
                sums[0][row] += along * step.x;
                sums[1][row] += along * step.y;
                sums[2][row] += along * step.depth;
            }
        for (std::size_t row = 0; row < block; ++row)
            pixels[row] = {origin_.x + sums[0][row], origin_.y + sums[1][row], origin_.depth + sums[2][row]};
        visit(first, std::span(pixels).first(count));
    }
}

} // namespace fenceline::ui
