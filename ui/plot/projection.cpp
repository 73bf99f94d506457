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

void placeRows(const Points& points, const Viewport& viewport, const Projection& projection,
               const std::function<void(std::size_t, std::span<const Pixel>)>& visit) {
    constexpr std::size_t block = 512;
    std::array<double, block> values{};
    std::array<std::array<float, block>, 3> places{};
    std::array<Pixel, block> pixels{};
    const auto [origin, steps] = projection;
    for (std::size_t first = 0; first < points.rows(); first += block) {
        const std::size_t count = std::min(block, points.rows() - first);
        for (std::size_t index = 0; index < viewport.axes.size(); ++index) {
            const double centre = viewport.axes[index].centre;
            const double scale = 1 / viewport.axes[index].radius;
            points.evaluate(viewport.axes[index].form, first, std::span(values).first(count));
            for (std::size_t row = 0; row < block; ++row)
                places[index][row] = static_cast<float>((values[row] - centre) * scale);
        }
        for (std::size_t row = 0; row < block; ++row)
            pixels[row] =
                advanced(advanced(advanced(origin, steps[0], places[0][row]), steps[1], places[1][row]),
                         steps[2], places[2][row]);
        visit(first, std::span(pixels).first(count));
    }
}

Vertex placeRow(const Points& points, const Viewport& viewport, std::size_t row) {
    Vertex vertex{};
    for (std::size_t axis = 0; axis < viewport.axes.size(); ++axis)
        vertex[axis] = viewport.axes[axis].place(points.valueOf(viewport.axes[axis].form, row));
    return vertex;
}

} // namespace fenceline::ui
