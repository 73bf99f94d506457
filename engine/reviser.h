#pragma once

#include "engine/edits.h"

#include <list>

namespace fenceline {

/// Applies the user's edits to a learned result, and measures what comes of it. It remembers what it has
/// measured, so that an edit costs only the constraints that it changes.
class Reviser {
public:
    /// Rows of the table, from 0 and in order.
    struct Rows {
        std::vector<std::size_t> breaking;
        std::vector<std::size_t> tight;
    };

    explicit Reviser(Points points, std::vector<Example> infeasible = {})
        : points_(std::move(points)), infeasible_(std::move(infeasible)) {}

    /// The user's own findings, then the learned ones that are left. Those that are switched off are listed,
    /// but count for nothing.
    Result revise(const Result& learned, const Edits& edits);

    /// The reference lasts until the next call.
    const Rows& rowsOf(const Constraint& constraint);

private:
    Points points_;
    std::vector<Example> infeasible_;
    std::list<std::pair<Constraint, Rows>> measured_; ///< The latest first.
};

/// The result with only the findings that are switched on.
Result chosenFindings(Result result, const std::set<std::size_t>& switchedOff);

} // namespace fenceline
