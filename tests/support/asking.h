#pragma once

#include <cstdint>

namespace fenceline::test {

struct Errors {
    double before = 0; ///< One less the overlap with the truth.
    double after = 0;
};

/// Starts from the sparse square, and has its true region answer 30 questions: proposed ones, or random
/// points of the plot.
Errors errorsOfAsking(bool isProposed, std::uint64_t seed);

} // namespace fenceline::test
