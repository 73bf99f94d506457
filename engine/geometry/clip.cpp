#include "engine/geometry/clip.h"

#include <algorithm>
#include <cmath>

namespace fenceline {
namespace {

/// A constraint often lies exactly on a wall of the box, and must not flicker there.
constexpr double pastWall = 1 + 1e-9;

/// Lifts corners onto the boundary along its steepest axis, and cuts off what leaves the box there.
Polygon lift(const Boundary& boundary, std::size_t dimensions) {
    const auto& normal = boundary.normal;
    const std::size_t steepest =
        std::ranges::max_element(normal, {}, [](double each) { return std::abs(each); }) - normal.begin();
    if (normal[steepest] == 0)
        return {};
    Polygon polygon;
    for (const Vertex& corner : dimensions == 2 ? Polygon{{-1, 0, 0}, {1, 0, 0}} : unitSquare()) {
        Vertex& lifted = polygon.emplace_back();
        for (std::size_t other = 0; other + 1 < dimensions; ++other)
            lifted[(steepest + 1 + other) % dimensions] = corner[other];
        lifted[steepest] = -boundary.excess(lifted) / normal[steepest];
    }
    for (const double side : {-1, 1}) {
        Boundary limit{{}, pastWall};
        limit.normal[steepest] = side;
        polygon = clip(polygon, limit);
    }
    return polygon;
}

} // namespace

double Boundary::excess(const Vertex& point) const {
    return normal[0] * point[0] + normal[1] * point[1] + normal[2] * point[2] - limit;
}

Polygon clip(const Polygon& polygon, const Boundary& boundary) {
    Polygon kept;
    for (std::size_t index = 0; index < polygon.size(); ++index) {
        const Vertex& from = polygon[index];
        const Vertex& to = polygon[(index + 1) % polygon.size()];
        const double start = boundary.excess(from);
        const double end = boundary.excess(to);
        if (start <= 0)
            kept.push_back(from);
        const bool isWayBackOfSegment = polygon.size() == 2 && index == 1;
        if ((start <= 0) != (end <= 0) && !isWayBackOfSegment) {
            Vertex& crossing = kept.emplace_back();
            for (std::size_t axis = 0; axis < 3; ++axis)
                crossing[axis] = std::lerp(from[axis], to[axis], start / (start - end));
        }
    }
    return kept;
}

Polygon clip(Polygon polygon, std::span<const Boundary> boundaries) {
    for (Boundary boundary : boundaries) {
        boundary.limit += 1e-10 * std::hypot(boundary.normal[0], boundary.normal[1], boundary.normal[2]);
        if (std::ranges::any_of(polygon, [&](const Vertex& corner) { return boundary.excess(corner) > 0; }))
            polygon = clip(polygon, boundary);
    }
    return polygon;
}

std::array<Boundary, 6> cubeWalls() {
    return {
        {{{1, 0, 0}, 1}, {{-1, 0, 0}, 1}, {{0, 1, 0}, 1}, {{0, -1, 0}, 1}, {{0, 0, 1}, 1}, {{0, 0, -1}, 1}}};
}

Polygon unitSquare() {
    return {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}};
}

Polygon crossSquare(const Boundary& boundary) {
    return lift(boundary, 2);
}

Polygon crossCube(const Boundary& boundary) {
    return lift(boundary, 3);
}

} // namespace fenceline
