#include "ui/document/line_text.h"

#include "engine/model/number.h"
#include "engine/model/text.h"
#include "ui/text.h"

namespace fenceline::ui {

Constraint roughly(Constraint constraint, const Points& points) {
    if (!isLinear(constraint.form))
        return constraint;
    const auto spanOf = [&](const Term& term) { return points.extents()[term.column].span(); };
    double widest = 0;
    for (const Term& term : constraint.form)
        widest = std::max(widest, std::abs(term.coefficient) * spanOf(term));
    const std::vector<double> means = meansOf(points.extents());
    double drift = -valueAt(constraint.form, means);
    for (Term& term : constraint.form)
        if (spanOf(term) > 0) {
            const double rounded = roundTo(term.coefficient, decade(3 * widest / spanOf(term)) - 2);
            term.coefficient = rounded != 0 ? rounded : roundToDigits(term.coefficient, 1);
        }
    drift += valueAt(constraint.form, means);
    for (double* bound : {&constraint.lower, &constraint.upper})
        if (std::isfinite(*bound) && widest > 0)
            *bound = roundTo(*bound + drift, decade(3 * widest) - 2) + 0.0;
    return constraint;
}

QString printedText(const Constraint& constraint, const Points& points, bool isRough) {
    return typeset(qt(constraintText(isRough ? roughly(constraint, points) : constraint, points.names())));
}

} // namespace fenceline::ui
