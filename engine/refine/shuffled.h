#pragma once

#include "engine/refine/equalities.h"

namespace fenceline {

/// Rows whose cells are drawn from each column independently: what the table would look like with no rule
/// between its columns. A rule is worth what it refuses of them.
class Shuffled {
public:
    /// They still keep the equalities, so that no rule is credited with what those refuse.
    Shuffled(const RowSet& rows, const Equalities& equalities, Random& random);

    /// The share of all of them above the limit.
    double refused(const Form& form, double limit) const;
    /// The share above the limit of those that no applied rule has refused; 0 if too few are left to tell.
    double refusedOfRest(const Form& form, double limit) const;
    void apply(const Form& form, double limit);

private:
    Cells all_;
    Cells rest_;
};

} // namespace fenceline
