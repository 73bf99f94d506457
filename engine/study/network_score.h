#pragma once

#include "engine/result/result.h"

namespace fenceline {

/// In more columns than this, sampling would not reach the corners of a region in good time.
inline constexpr std::size_t mostSampledColumns = 16;

/// How good the network's own region is, before refinement.
struct NetworkScore {
    std::size_t rowsLeftOut = 0;
    std::optional<double> overlap; ///< Shared volume over joint volume, where sampling can tell.
};

/// The constraints of those that are not fading.
std::vector<Constraint> regionOf(std::span<const Line> lines);
/// The constraints of the heads.
std::vector<Constraint> networkRegion(const Result& result);

/// The overlap is measured within the space that the rows span, so straight equalities count for both
/// regions.
NetworkScore scoreNetwork(std::span<const Constraint> network, std::vector<Constraint> reference,
                          const Points& points);

} // namespace fenceline
