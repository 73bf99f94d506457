#pragma once

#include <QString>

#include <vector>

namespace fenceline::ui {

/// Round positions along an axis.
struct Ticks {
    /// About `wanted` of them from low to high.
    Ticks(double low, double high, double wanted);

    double step = 1;
    std::vector<double> values;
    QString format; ///< For printf, with just enough digits to tell neighbours apart.

    QString label(double value) const;
};

} // namespace fenceline::ui
