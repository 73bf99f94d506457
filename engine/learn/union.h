#pragma once

#include "engine/learn/reporter.h"
#include "engine/result/result.h"

namespace fenceline {

/// The parts' findings, numbered by region. What every part has stands once, before the regions.
std::vector<Finding> unitedFindings(std::span<const Result> parts, Reporter& reporter);

/// Puts those in the result's place, with the strays and the coverage of the union.
void adoptUnion(Result& result, std::span<const Result> parts, const Points& points, Reporter& reporter);

} // namespace fenceline
