#include "ui/plot/ticks.h"

#include "engine/model/number.h"

#include <cmath>

namespace fenceline::ui {

Ticks::Ticks(double low, double high, double wanted) {
    const double rough = (high - low) / std::max(wanted, 2.0);
    const int exponent = decade(rough);
    for (const double digit : {1, 2, 5, 10}) {
        step = decimal(digit, exponent);
        if (1.4 * step >= rough)
            break;
    }
    const double first = std::ceil(low / step);
    for (int index = 0; index < 50 && (first + index) * step <= high; ++index)
        values.push_back(roundTo((first + index) * step, exponent) + 0.0);

    const int leading = decade(std::max(std::abs(low), std::abs(high)));
    const int last = lastDigit(step);
    format = last < -6 || last > 6 ? QString("%.%1g").arg(std::max(1, leading - last + 1))
                                   : QString("%.%1f").arg(std::max(0, -last));
}

QString Ticks::label(double value) const {
    return QString::asprintf(format.toLatin1().constData(), value);
}

} // namespace fenceline::ui
