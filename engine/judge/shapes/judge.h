#pragma once

#include "engine/judge/shapes/feasible_region.h"
#include "engine/judge/shapes/infeasible_rows.h"
#include "engine/judge/shapes/strays.h"

namespace fenceline {

/// Decides which of the families' rules pay, and sets aside their exceptions. Nothing else changes the
/// evidence.
class Judge {
public:
    /// It starts from each column's range.
    Judge(Evidence evidence, std::span<const Constraint> pinned);

    /// Takes those that follow from no earlier one.
    void admitEqualities(std::span<const ShapeCandidate> equalities);
    /// A formula gives these columns, so they get no bound but their range.
    void leaveOut(const Columns& computed);
    /// They break a law.
    void setAside(std::span<const std::size_t> tableRows);
    /// Takes the best for its price, for as long as one pays against shuffled rows.
    void admit(std::vector<ShapeCandidate> candidates);
    /// Takes the best of the cuts, for as long as one pays for the infeasible examples that it refuses.
    void admitCuts(std::span<const Example> examples,
                   const std::function<std::vector<ShapeCandidate>(const InfeasibleRows&)>& propose);

    /// The rules so far on the columns of these points, among them.
    FeasibleRegion regionIn(const PointSet& rows, const PointSet& points) const;
    /// Puts the rules of such a region in the place of those that it began with.
    void adopt(const FeasibleRegion& region, Fill fill);

    /// Ends the choice: drops what the pins settle, what new rows will pass, and spare ranges.
    void close();
    /// Asks of the envelopes, and of the planes that have no simple numbers.
    void dropDescriptions(const std::function<bool(const ShapeCandidate&)>& isIdle) {
        std::erase_if(rules_, [&](const ShapeCandidate& rule) {
            return (isTendency(rule) || rule.isFitted) && isIdle(rule);
        });
    }

    const Evidence& evidence() const { return evidence_; }
    const std::vector<ShapeCandidate>& rules() const { return rules_; }
    const std::vector<Constraint>& equalities() const { return equalities_; }
    std::span<const Dependent> dependents() const { return dependents_; }
    /// Those from which the equalities give all the others, in the evidence's order.
    const Columns& freeColumns() const { return free_; }
    const Columns& computed() const { return computed_; }
    bool hasRareMode() const { return hasRareMode_; }

private:
    struct Refusal {
        Columns columns;
        Mask kept;
    };

    void accept(ShapeCandidate rule, Fill fill = Fill::Unknown);
    void shuffle();
    void noteRefusal(const HalfSpace& side);
    /// The shuffled rows that the rules so far leave for one on these columns to refuse, and whether all
    /// rules on any of them had their say.
    std::pair<Mask, bool> allowedFor(const Columns& columns) const;
    /// Against the shuffled rows, less the price of its exceptions.
    double gainOf(const ShapeCandidate& rule) const;
    /// Sets aside the rows outside, if they are few and all may go.
    bool excuse(const Form& form, double low, double high);
    void keepWhatLasts();
    bool isSettledByPin(const Form& form) const;

    Evidence evidence_;
    std::vector<Constraint> pins_;
    std::vector<HalfSpace> pinned_;
    std::vector<ShapeCandidate> rules_;
    std::vector<Constraint> equalities_;
    std::vector<Dependent> dependents_;
    Columns free_;
    Columns computed_;
    bool hasRareMode_ = false;

    std::optional<InfeasibleRows> infeasible_;
    std::shared_ptr<const PointSet> shuffled_;
    std::vector<Refusal> refusals_;
    std::vector<std::vector<std::size_t>> refusalsOn_; ///< For each column.
    std::vector<std::size_t> clusters_; ///< Columns that envelopes link have the same number here.
};

} // namespace fenceline
