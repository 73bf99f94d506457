#include "engine/refine/pins.h"

#include "engine/geometry/domain.h"

namespace fenceline {

bool isSettledBy(std::span<const Constraint> pinned, const Form& form, const RowSet& rows) {
    const auto& extents = rows.points().extents();
    const auto centred = [&](const Form& each) {
        const Eigen::VectorXd heights = rows.cells().heights(each);
        return Eigen::VectorXd(heights.array() - heights.mean()).stableNormalized();
    };

    return std::ranges::any_of(halfSpaces(pinned), [&](const HalfSpace& pin) {
        if (!std::ranges::equal(pin.form, form, {}, &Term::column, &Term::column) ||
            columnsOf(pin.form) != columnsOf(form))
            return false;
        // An equality's form is constant, so it ranks no rows, and only its coefficients can be compared.
        const auto isSame = [](const Term& one, const Term& other) {
            return std::abs(one.coefficient - other.coefficient) < 1e-9;
        };
        const auto unit = [&](const Form& each) {
            return isLinear(each) ? standardised({{each}}, extents).front().form : each;
        };
        return std::ranges::equal(unit(pin.form), unit(form), isSame) ||
               centred(pin.form).dot(centred(form)) > 0.99;
    });
}

} // namespace fenceline
