#pragma once

#include "engine/model/constraint.h"

#include <Eigen/Core>

namespace fenceline {

/// The points x with normals * x <= limits.
struct Polytope {
    Eigen::MatrixXd normals;
    Eigen::VectorXd limits;
};

Polytope polytopeOf(std::span<const HalfSpace> sides, std::size_t width);

/// Moves each row of `walkers`, which must start inside, by hit-and-run steps toward an even spread over a
/// bounded polytope. Steps run parallel to lines between rows of `guide`, so thin shapes mix like round ones.
void wander(Eigen::MatrixXd& walkers, const Polytope& polytope, const Eigen::MatrixXd& guide,
            std::size_t steps, std::uint64_t seed);

} // namespace fenceline
