#pragma once

#include <functional>
#include <span>
#include <vector>

// Shapes, laws and rules over arrays are all chosen here. They differ in their background: what could have
// occurred in place of the rows. A statement gains by what it refuses of that.

namespace fenceline {

/// What the judge knows of a statement that a family proposes. Prices and gains are in nats.
struct Candidate {
    double price = 0;
    std::size_t tier = 0; ///< Those of a lower one are heard first.
};

/// Both take a place among the candidates.
struct Background {
    /// Beside all that was taken so far, less the price of its exceptions. It only falls as others are taken.
    /// It is asked of the candidates of one tier at once, on several threads.
    std::function<double(std::size_t)> gainOf;
    std::function<void(std::size_t)> take;
};

/// In each tier, takes the candidate that gains most for its price, for as long as one gains more than that.
/// Ties go to the first.
void select(std::span<const Candidate> candidates, const Background& background);

} // namespace fenceline
