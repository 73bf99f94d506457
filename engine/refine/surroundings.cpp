#include "engine/refine/surroundings.h"

#include "engine/base/random.h"
#include "engine/geometry/walk.h"

namespace fenceline {

Cells surroundings(const Cells& cells, std::span<const HalfSpace> sides, double blowUp, std::size_t count,
                   Random& random) {
    const Eigen::Index width = cells.values.cols();
    const Eigen::RowVectorXd mean = cells.values.colwise().mean();
    const Eigen::MatrixXd centred = cells.values.rowwise() - mean;
    std::vector<HalfSpace> hull;
    std::ranges::copy_if(sides, std::back_inserter(hull), isLinear, &HalfSpace::form);
    for (Eigen::Index column = 0; column < width; ++column)
        for (const double sign : {-1, 1})
            if (centred.col(column).maxCoeff() > centred.col(column).minCoeff())
                hull.push_back({{{static_cast<std::size_t>(column), sign}},
                                (sign * cells.values.col(column)).maxCoeff()});
    Polytope polytope = polytopeOf(hull, width);
    polytope.limits = (polytope.limits - polytope.normals * mean.transpose()) *
                      std::pow(blowUp, 1 / static_cast<double>(width));

    Eigen::MatrixXd walkers(count, width);
    for (Eigen::Index walker = 0; walker < walkers.rows(); ++walker)
        walkers.row(walker) = 0.99 * centred.row(random.below(centred.rows()));
    wander(walkers, polytope, walkers.topRows(256), 8 + 4 * std::min<Eigen::Index>(width, 12), random.seed());
    return {walkers.rowwise() + mean, std::vector<std::size_t>(count)};
}

std::size_t surroundingsNeeded(std::size_t width) {
    return static_cast<std::size_t>(
        std::min(20'000 * std::pow(1.4, width), 1'200'000 / static_cast<double>(width)));
}

Mask refusedBy(const HalfSpace& side, const Cells& points) {
    return !(points.heights(side.form).array() <= side.limit);
}

Cells pointsWhere(const Mask& mask, const Cells& points, std::size_t most) {
    std::vector<bool> dropped(mask.size(), true);
    for (Eigen::Index place = 0; place < mask.size() && most > 0; ++place) {
        dropped[place] = !mask[place];
        most -= mask[place] ? 1 : 0;
    }
    return points.without(dropped);
}

Cells firstOf(const Cells& cells, std::size_t most) {
    return pointsWhere(Mask::Constant(cells.values.rows(), true), cells, most);
}

} // namespace fenceline
