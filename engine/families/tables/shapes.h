#pragma once

#include "engine/judge/tables/law_evidence.h"

#include <array>

namespace fenceline {

/// Places in the sample: a handful of rows where the target is not 0.
using Witnesses = std::array<std::size_t, 6>;

/// The expressions in these columns that, times some number, come close to the target in each of those rows.
/// They are products and ratios of up to three factors, of which one may be a sum of two, and a product or a
/// ratio of two beside a third column. None is straight in numbers, as the equalities have those.
std::vector<Expression> shapesFor(const Profile& target, std::span<const Profile* const> inputs,
                                  const Witnesses& witnesses);

} // namespace fenceline
