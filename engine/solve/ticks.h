#pragma once

#include <QString>

#include <vector>

namespace fenceline {

/// Round positions along an axis.
struct Ticks {
    /// About `wanted` of them from low to high. Dates are round in the calendar or on the clock.
    Ticks(double low, double high, double wanted, bool areDates = false);

    double step = 1;
    std::vector<double> values;
    /// For printf, or for QDateTime, with just enough to tell neighbours apart.
    QString format;

    QString label(double value) const;

private:
    void placeNumbers(double low, double high, double rough);
    void placeMonths(double low, double high, double rough);
    void placeTimes(double low, double high, double rough);

    bool areDates_;
};

} // namespace fenceline
