#pragma once

#include "engine/judge/shapes/judge.h"
#include "engine/learn/reporter.h"

namespace fenceline {

/// Learns one region from some rows. Only a final one needs its coverage measured.
using RegionLearner = std::function<Result(const Points&, bool isFinal)>;

/// Splits the result's region for as long as that pays, or until there are as many as its options ask for.
void splitIntoRegions(Result& result, const Judge& judge, std::span<const Example> infeasible,
                      const RegionLearner& learnRegion, Reporter& reporter);

} // namespace fenceline
