#pragma once

#include "engine/model/constraint.h"

namespace fenceline {

/// The values strictly between two ends.
struct Band {
    double low = -infinity;
    double high = infinity;
};

/// The first place from `start` whose value is not in the band, or the end. NaN is in no band.
std::size_t firstOutside(std::span<const double> values, std::size_t start, Band band);

} // namespace fenceline
