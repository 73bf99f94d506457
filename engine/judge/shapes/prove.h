#pragma once

#include "engine/judge/shapes/judge.h"

namespace fenceline {

/// Checks the findings as printed, in exact arithmetic, and lists the rows that break any. Where rows that
/// count miss a bound by no more than the noise in their cells, it gets a tolerance that takes them in.
std::vector<std::size_t> prove(std::vector<Finding>& findings, const Evidence& evidence);

/// Fills in how many rows lie on each finding and how much it removes, and puts the most telling first.
void rank(std::vector<Finding>& findings, std::span<const Constraint> pinned, const Judge& judge);

} // namespace fenceline
