#pragma once

#include <cstdint>
#include <span>
#include <vector>

// What the outermost rows in one direction say about the edge there. Heights come highest first.
//
// The gaps between them are independent, and their mean goes as a power of their rank: 0 behind a cliff, -1/2
// in a wedge, -1 in an exponential tail, and less in a long one.

namespace fenceline {

/// Positive, in nats, if the rows stay dense right up to the first; negative if they thin out toward it.
double sharpness(std::span<const double> heights);

/// The mean distance between neighbours among the first rows.
double meanGap(std::span<const double> heights, std::size_t count);

/// How many of this many rows findStrays() wants to see.
std::size_t tailLength(std::size_t rows);

/// What is known of how the rows fill their region.
enum class Fill : std::uint8_t {
    Unknown,
    Even,
    Littered, ///< Even, and strays have been found past other edges.
};

struct Strays {
    std::vector<double> levels; ///< Their different heights, highest first.
    double edge = 0;            ///< The height of the last row that is none.
};

/// The one test for strays: the rows that lie farther out than a tail of any shape could have put them, if
/// it also fits the rows behind. Heights within the noise of one another are one level.
///
/// Where rows fill a region evenly, any scatter past a cliff is foreign. Elsewhere piles and clusters make
/// cliffs all over, so each stray must pay to be named, and stand clear by a tenth of this spread of the
/// rows.
Strays findStrays(std::span<const double> heights, double noise, std::size_t rows, Fill fill,
                  double spread = 0);

} // namespace fenceline
