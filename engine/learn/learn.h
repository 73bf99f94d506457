#pragma once

#include "engine/data/points.h"
#include "engine/eql/snapshot.h"
#include "engine/result/guidance.h"
#include "engine/result/result.h"

#include <stop_token>

namespace fenceline {

/// Learns the constraints that enclose the points. An observer that returns the options' own tuning does not
/// change the result. Throws Error for options out of range and for training that diverges.
Result learn(const Points& points, const Options& options, const Observer& observer = {},
             const std::stop_token& stop = {}, const Guidance& guidance = {});

/// Lines as they stand, each with its violations counted.
std::vector<Finding> candidates(const Points& points, const std::vector<Line>& lines);

} // namespace fenceline
