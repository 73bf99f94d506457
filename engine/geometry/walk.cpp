#include "engine/geometry/walk.h"

#include "engine/base/parallel.h"
#include "engine/base/random.h"

namespace fenceline {
namespace {

// Walkers move in small packs that share a direction, which turns a step into vector arithmetic.
constexpr Eigen::Index packSize = 16;
constexpr Eigen::Index packsPerTask = 32;
using Pack = Eigen::Array<double, packSize, 1>;
using Packs = Eigen::Matrix<double, packSize, Eigen::Dynamic>;

/// Returns how far each walker went, and updates its distances to the planes.
Pack step(Packs& slack, const Eigen::VectorXd& rates, Random& random) {
    Pack forward = Pack::Constant(infinity);
    Pack backward = Pack::Constant(-infinity);
    for (Eigen::Index plane = 0; plane < rates.size(); ++plane) {
        if (rates[plane] > 1e-300)
            forward = forward.min(slack.col(plane).array() * (1 / rates[plane]));
        else if (rates[plane] < -1e-300)
            backward = backward.max(slack.col(plane).array() * (1 / rates[plane]));
    }
    if (!std::isfinite(forward[0] - backward[0]))
        return Pack::Zero();
    Pack distance = backward + (forward - backward) * Pack::NullaryExpr([&] { return random.uniform(); });
    for (Eigen::Index plane = 0; plane < rates.size(); ++plane)
        slack.col(plane).array() -= distance * rates[plane];
    return distance;
}

} // namespace

Polytope polytopeOf(std::span<const HalfSpace> sides, std::size_t width) {
    Polytope polytope{Eigen::MatrixXd::Zero(std::ssize(sides), width), Eigen::VectorXd(sides.size())};
    for (std::size_t side = 0; side < sides.size(); ++side) {
        for (const Term& term : sides[side].form)
            polytope.normals(side, term.column) = term.coefficient;
        polytope.limits[side] = sides[side].limit;
    }
    return polytope;
}

void wander(Eigen::MatrixXd& walkers, const Polytope& polytope, const Eigen::MatrixXd& guide,
            std::size_t steps, std::uint64_t seed) {
    const Eigen::MatrixXd ends = guide.transpose();
    constexpr Eigen::Index taskSize = packSize * packsPerTask;
    parallelStretches(walkers.rows(), taskSize, [&](std::size_t begin, std::size_t end) {
        Random random(seed, begin / taskSize);
        Eigen::VectorXd way;
        Eigen::VectorXd rates;
        for (auto first = static_cast<Eigen::Index>(begin); first < static_cast<Eigen::Index>(end);
             first += packSize) {
            const Eigen::Index count = std::min(packSize, walkers.rows() - first);
            Packs pack = walkers.row(first).replicate(packSize, 1);
            pack.topRows(count) = walkers.middleRows(first, count);
            Packs slack = (-pack * polytope.normals.transpose()).rowwise() + polytope.limits.transpose();
            for (std::size_t taken = 0; taken < steps; ++taken) {
                const std::size_t from = random.below(ends.cols());
                const std::size_t to = random.below(ends.cols());
                way = ends.col(to) - ends.col(from);
                rates.noalias() = polytope.normals * way;
                const Pack distance = step(slack, rates, random);
                for (Eigen::Index axis = 0; axis < pack.cols(); ++axis)
                    pack.col(axis).array() += distance * way[axis];
            }
            walkers.middleRows(first, count) = pack.topRows(count);
        }
    });
}

} // namespace fenceline
