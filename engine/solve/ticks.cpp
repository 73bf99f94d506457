#include "engine/solve/ticks.h"

#include "engine/model/dates.h"
#include "engine/model/number.h"

#include <QDateTime>
#include <QLocale>

#include <QTimeZone>
#include <cmath>

namespace fenceline {
namespace {

QDateTime momentAt(double days) {
    return QDateTime::fromMSecsSinceEpoch(std::llround(std::clamp(days, -1e8, 1e8) * secondsInDay * 1000),
                                          QTimeZone::utc());
}

/// The first that is not much less than the rough step, or else the last.
double stepAmong(std::initializer_list<double> steps, double rough) {
    return *std::find_if(steps.begin(), steps.end() - 1,
                         [rough](double step) { return 1.4 * step >= rough; });
}

} // namespace

Ticks::Ticks(double low, double high, double wanted, bool areDates) : areDates_(areDates) {
    const double rough = (high - low) / std::max(wanted, 2.0);
    if (!areDates)
        placeNumbers(low, high, rough);
    else if (rough > 20)
        placeMonths(low, high, rough / 30.4);
    else
        placeTimes(low, high, rough * secondsInDay);
}

void Ticks::placeMonths(double low, double high, double rough) {
    const auto months =
        static_cast<int>(rough > 12 ? 12 * Ticks(0, rough / 6, 2).step : stepAmong({1, 2, 3, 6, 12}, rough));
    const QDate start = momentAt(low).date();
    for (int count = (12 * start.year() + start.month() - 1) / months * months, left = 50; left > 0;
         count += months, --left)
        if (const double day = daysOf(count / 12, count % 12 + 1, 1); day >= low && day <= high)
            values.push_back(day);
    format = months >= 12 ? "yyyy" : "MMM yyyy";
}

void Ticks::placeTimes(double low, double high, double rough) {
    constexpr double hour = 3600;
    step = stepAmong({1, 2, 5, 15, 30, 60, 120, 300, 900, 1800, hour, 3 * hour, 6 * hour, 12 * hour,
                      24 * hour, 48 * hour, 168 * hour, 336 * hour},
                     rough) /
           secondsInDay;
    const double first = std::ceil(low / step);
    for (int index = 0; (first + index) * step <= high; ++index)
        values.push_back((first + index) * step);
    // A time of day without a date lies on day 0.
    const QString day = low > -0.5 && high < 1.5 ? "" : "d MMM ";
    format = step >= 1 ? "d MMM yyyy" : day + (step * secondsInDay < 59 ? "HH:mm:ss" : "HH:mm");
}

void Ticks::placeNumbers(double low, double high, double rough) {
    const int exponent = decade(rough);
    step = stepAmong(
        {decimal(1, exponent), decimal(2, exponent), decimal(5, exponent), decimal(10, exponent)}, rough);
    const double first = std::ceil(low / step);
    for (int index = 0; index < 50 && (first + index) * step <= high; ++index)
        values.push_back(roundTo((first + index) * step, exponent) + 0.0);

    const int leading = decade(std::max(std::abs(low), std::abs(high)));
    const int last = lastDigit(step);
    format = last < -6 || last > 6 ? QString("%.%1g").arg(std::max(1, leading - last + 1))
                                   : QString("%.%1f").arg(std::max(0, -last));
}

QString Ticks::label(double value) const {
    return areDates_ ? QLocale::c().toString(momentAt(value), format)
                     : QString::asprintf(format.toLatin1().constData(), value);
}

} // namespace fenceline
