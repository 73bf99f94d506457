#pragma once

#include "engine/judge/shapes/evidence.h"
#include "engine/judge/shapes/shape_candidate.h"

namespace fenceline {

/// The infeasible examples that the rules still let in. They are the background of a cut, which is worth what
/// it saves in saying which rows are feasible. Any label may be wrong, at a price.
class InfeasibleRows {
public:
    /// Those that the fixed constraints refuse need no rule.
    InfeasibleRows(std::span<const Example> examples, std::span<const Constraint> fixed,
                   const Evidence& evidence);

    const PointSet& admitted() const { return admitted_; }

    struct Split {
        double gain = 0; ///< In nats.
        double low = 0;  ///< The limits from here
        double high = 0; ///< to here are about as good.
        std::size_t feasibleBeyond = 0;
    };
    /// The limit on the form that parts the labels best. It gives up feasible rows only if it may.
    Split split(const Form& form, const Evidence& evidence, bool mayGiveUp) const;
    /// Whether the feasible rows past the limit mostly lie among infeasible ones, so that their labels are in
    /// doubt. Otherwise they are a part of the region that no plane fits.
    bool areMislabelled(const Form& form, double limit, const Evidence& evidence) const;

    /// Forgets those that the rule refuses. For a cut, also those that crowd up behind it, which say only
    /// that its edge is blurred.
    void settle(const ShapeCandidate& rule, const Evidence& evidence);

    /// Each rule's ceiling becomes the nearest example that it answers for. A spare range answers, and is
    /// then no spare, only for one that the others barely refuse.
    void setCeilings(std::span<ShapeCandidate> rules, const Evidence& evidence) const;

private:
    PointSet all_;
    PointSet admitted_;
};

} // namespace fenceline
