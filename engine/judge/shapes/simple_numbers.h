#pragma once

#include "engine/data/table.h"

#include <functional>

// Ways to write a form or a bound with few digits.

namespace fenceline {

struct PricedForm {
    Form form;
    double cost = 0; ///< In nats: how unlikely a person is to have chosen these numbers.
};

/// Whole-number forms that point about the same way, cheapest first. Where the columns' sizes differ by
/// powers of ten, some of them make up for that.
std::vector<PricedForm> wholeForms(const Form& form, std::span<const Extent> extents, int largest);

/// The term that varies most.
Term weightiest(const Form& form, std::span<const Extent> extents);

/// The form with the coefficient 1 or -1 in place of `unit`, and the fewest digits that are accepted. With
/// none accepted it has all of its digits.
Form decimalForm(const Form& form, const Term& unit, std::span<const Extent> extents,
                 const std::function<bool(const Form&)>& accepts);

struct RoundBound {
    double value = 0;
    double step = 0;     ///< The value is a multiple of this.
    double evidence = 0; ///< In nats, that it is the true bound and not just a nearby number.
};

/// The most credible bound at or above `top`, for rows that lie `gap` apart there and fill `span` in all.
/// Whoever wrote whole coefficients is likely to have written a whole bound.
RoundBound roundBound(double top, double gap, double span, bool hasWholeCoefficients);

/// The number with the fewest digits from low to high.
double roundestBetween(double low, double high);

} // namespace fenceline
