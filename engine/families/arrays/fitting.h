#pragma once

#include "engine/data/points.h"
#include "engine/judge/arrays/solutions.h"

#include <Eigen/Core>

// What the families share that fit numbers.

namespace fenceline {

/// A column for each part, and a row for each of the first solutions.
Eigen::MatrixXd matrixOf(std::span<const Block> blocks, std::size_t count, std::span<const Expression> parts);
std::vector<Expression> elementsOf(std::span<const std::size_t> columns);

/// For the learner of bounds.
Points pointsOf(const Eigen::MatrixXd& cells);

} // namespace fenceline
