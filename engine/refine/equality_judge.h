#pragma once

#include "engine/refine/regression.h"

namespace fenceline {

/// Decides whether a form is an equality of the rows.
class EqualityJudge {
public:
    explicit EqualityJudge(const RowSet& rows);

    /// The plainest writing of the relation that holds, exactly if any does.
    std::optional<Form> write(const Form& relation, Precision precision) const;

    /// How far from its median the form may be in a row that is no exception.
    std::optional<double> allowance(const Form& form, double coarsest) const;

    double median(const Form& form) const;

private:
    /// Rounding may blur whole and decimal writings by these shares of their spread.
    std::optional<Form> writeWithin(const Form& relation, double wholeBlur, double decimalBlur) const;

    double blur(const Form& form) const;

    bool holds(const Form& form, double cost, double coarsest) const;

    double spread(const Form& form) const;

    /// A column that is nearly always one value would be "equal" to any other such column.
    bool varies(std::size_t column) const;

    const RowSet& rows_;
    Eigen::VectorXd deviations_;
};

} // namespace fenceline
