#pragma once

#include "engine/data/labels.h"
#include "engine/result/result.h"

#include <set>

namespace fenceline {

/// A result that was put by, to compare later ones with.
struct KeptResult {
    Options options;
    std::vector<Constraint> constraints;
    std::optional<double> coverage;
};

/// What the user has added to the learned constraints, or taken from them. Forms are on the table's columns,
/// so they outlast a change in which are chosen.
struct Edits {
    /// Learned ids stay below this.
    static constexpr std::size_t firstOwnId = 1'000'000;

    std::vector<Finding> own; ///< Typed, edited or pinned.
    std::set<std::size_t> switchedOff;
    std::set<std::size_t> deleted; ///< Also the learned constraints that one of the own has replaced.
    /// While a run is under way: the forms of the last result's findings that were deleted, and switched off.
    std::vector<Form> unwanted;
    std::vector<Form> muted;
    std::vector<Law> unwantedLaws;
    std::vector<Law> mutedLaws;
    std::optional<Objective> objective;
    std::vector<Finding> supposed; ///< Conditions for the optimum.
    /// How far outside the rows the optimum may lie, as a share of each column's span. It may be infinite.
    double leeway = 0;
    std::optional<KeptResult> kept;
    std::optional<Constraint> start; ///< See Guidance.

    /// Takes a finding on the chosen columns, and returns its new id.
    std::size_t add(Finding finding, const Points& points);
    bool isEmpty() const {
        return own.empty() && switchedOff.empty() && deleted.empty() && unwanted.empty() && muted.empty() &&
               unwantedLaws.empty() && mutedLaws.empty() && !objective && supposed.empty() && !kept && !start;
    }
    bool isPinned(std::size_t id) const;
    /// Before a run: lets go of the last result, if any, but remembers what the user made of it.
    void release(const Result* last, const Points& points);
    /// Once after the run: does the same to the findings that have come back. A head that was switched off on
    /// the way takes no refined constraint with it.
    void resume(const Result& learned, const Points& points);

    /// Takes one on the chosen columns.
    void setObjective(std::optional<Objective> wanted, const Points& points);
    void suppose(std::vector<Finding> conditions, const Points& points);

    // These are on the chosen columns, and leave out whatever needs another, or an array or a type
    // that is gone.
    std::optional<Constraint> startOn(const Points& points) const;
    std::vector<Finding> ownOn(const Points& points) const;
    std::optional<Objective> objectiveOn(const Points& points) const;
    std::vector<Constraint> keptOn(const Points& points) const;
    std::vector<Finding> lawsOn(const Points& points, const TablePart& part) const;
    std::vector<Finding> supposedOn(const Points& points, const TablePart& part) const;
    // Those that are switched on, for a run to build on.
    std::vector<Law> pinnedLaws(const Points& points, const TablePart& part) const;
    std::vector<Constraint> pinsOn(const Points& points) const;
};

} // namespace fenceline
