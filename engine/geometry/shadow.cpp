#include "engine/geometry/shadow.h"

#include "engine/geometry/domain.h"
#include "engine/geometry/lp.h"

#include <set>

namespace fenceline {
namespace {

constexpr double farBeyond = 50;
constexpr std::size_t mostWalls = 200;

/// Finds a wall between the shadow and a place outside it, by seeking the nearest point of the region.
class Separator {
public:
    Separator(std::span<const Constraint> constraints, std::span<const Extent> extents,
              const Viewport& viewport)
        : axes_(viewport.axes.size()), width_(extents.size()), mean_(viewport.place(meansOf(extents))),
          program_(width_ + 1, sidesOf(constraints, extents, viewport)) {}

    std::optional<Boundary> wallBefore(const Vertex& place) {
        for (std::size_t axis = 0; axis < axes_; ++axis) {
            program_.setLimit(2 * axis, mean_[axis] - place[axis]);
            program_.setLimit(2 * axis + 1, place[axis] - mean_[axis]);
        }
        const double distance = -program_.maximise({{width_, -1}}).value;
        if (distance == infinity)
            return Boundary{{}, -1};
        if (distance * farBeyond < (axes_ == 3 ? 2e-3 : 1e-5))
            return std::nullopt;
        Boundary wall;
        for (std::size_t axis = 0; axis < axes_; ++axis)
            wall.normal[axis] = program_.price(2 * axis) - program_.price(2 * axis + 1);
        wall.limit = wall.excess(place) - distance;
        return wall;
    }

private:
    /// One more column is the distance, by which each coordinate may miss the place.
    static std::vector<HalfSpace> sidesOf(std::span<const Constraint> constraints,
                                          std::span<const Extent> extents, const Viewport& viewport) {
        std::vector<HalfSpace> sides;
        for (const Axis& axis : viewport.axes)
            for (const double sign : {-1, 1}) {
                Form& form = sides.emplace_back(HalfSpace{axis.form}).form;
                for (Term& term : form)
                    term.coefficient *= sign * unitOf(extents[term.column]) / axis.radius;
                form.push_back({extents.size(), -1});
            }
        std::ranges::copy(standardised(halfSpaces(constraints), extents), std::back_inserter(sides));
        return sides;
    }

    std::size_t axes_;
    std::size_t width_;
    Vertex mean_;
    LinearProgram program_;
};

Polygon cornersWithin(std::vector<Boundary> walls, std::size_t axes) {
    if (axes < 3)
        return clip(unitSquare(), walls);
    std::ranges::copy(cubeWalls(), std::back_inserter(walls));
    Polygon corners;
    for (const Boundary& wall : walls)
        std::ranges::copy(clip(crossCube(wall), walls), std::back_inserter(corners));
    return corners;
}

} // namespace

std::vector<Boundary> shadowWalls(std::span<const Constraint> constraints, std::span<const Extent> extents,
                                  const Viewport& viewport) {
    Viewport wide = viewport;
    for (Axis& axis : wide.axes)
        axis.radius *= farBeyond;
    const std::vector<HalfSpace> sides = halfSpaces(constraints);
    std::vector<Boundary> walls;
    for (const HalfSpace& side : sides)
        if (wide.shows(side.form))
            walls.push_back(wide.slice(side));
    const std::size_t shown = walls.size();
    if (shown == sides.size())
        return {};

    // Each corner of the outline so far is either part of the shadow, or is cut off by a new wall.
    Separator separator(constraints, extents, wide);
    std::set<std::array<float, 3>> tried;
    for (std::size_t known = SIZE_MAX; known != walls.size() && walls.size() < shown + mostWalls;) {
        known = walls.size();
        for (const Vertex& corner : cornersWithin(walls, wide.axes.size())) {
            const bool isCutOff =
                std::ranges::any_of(std::span(walls).subspan(known),
                                    [&](const Boundary& wall) { return wall.excess(corner) > 1e-9; });
            if (isCutOff || !tried
                                 .insert({static_cast<float>(corner[0]), static_cast<float>(corner[1]),
                                          static_cast<float>(corner[2])})
                                 .second)
                continue;
            if (const std::optional<Boundary> wall = separator.wallBefore(corner))
                walls.push_back(*wall);
        }
    }
    walls.erase(walls.begin(), walls.begin() + static_cast<std::ptrdiff_t>(shown));
    for (Boundary& wall : walls)
        for (std::size_t axis = 0; axis < wide.axes.size(); ++axis) {
            wall.normal[axis] /= wide.axes[axis].radius;
            wall.limit += wall.normal[axis] * wide.axes[axis].centre;
        }
    return walls;
}

} // namespace fenceline
