#include "engine/geometry/shadow.h"

#include "engine/geometry/domain.h"
#include "engine/geometry/lp.h"

namespace fenceline {

Polygon shadow(std::span<const Constraint> constraints, std::span<const Extent> extents, std::size_t across,
               std::size_t up) {
    constexpr double farBeyond = 200;
    constexpr std::size_t mostCorners = 64;
    std::vector<HalfSpace> sides = standardised(halfSpaces(constraints), extents);
    for (const std::size_t column : {across, up})
        for (const double sign : {-1, 1})
            sides.push_back({{{column, sign}}, farBeyond});
    LinearProgram program(extents.size(), sides);
    const auto farthest = [&](double x, double y) {
        std::vector<double> objective(extents.size());
        objective[across] = x;
        objective[up] = y;
        const std::vector<double> point = program.maximise(formOf(objective)).point;
        return point.empty() ? Polygon() : Polygon{{point[across], point[up], 0}};
    };

    // Starts from a few corners, counter-clockwise, and pushes each edge outward until it is a true one.
    Polygon corners;
    for (const Vertex& way : unitSquare())
        std::ranges::copy(farthest(way[0], way[1]), std::back_inserter(corners));
    for (std::size_t edge = 0; edge < corners.size() && corners.size() < mostCorners;) {
        const Vertex from = corners[edge];
        const Vertex to = corners[(edge + 1) % corners.size()];
        const double length = std::hypot(to[0] - from[0], to[1] - from[1]) + 1e-12;
        Boundary outward{{(to[1] - from[1]) / length, (from[0] - to[0]) / length, 0}};
        outward.limit = outward.excess(from);
        if (const Polygon beyond = farthest(outward.normal[0], outward.normal[1]);
            !beyond.empty() && outward.excess(beyond[0]) > 1e-5)
            corners.insert(corners.begin() + static_cast<std::ptrdiff_t>(edge) + 1, beyond[0]);
        else
            ++edge;
    }
    for (Vertex& corner : corners)
        corner = {extents[across].mean + corner[0] * unitOf(extents[across]),
                  extents[up].mean + corner[1] * unitOf(extents[up]), 0};
    return corners;
}

} // namespace fenceline
