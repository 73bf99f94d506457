#pragma once

#include "engine/result.h"

#include <cmath>
#include <optional>

namespace fenceline {

/// A row that the fit would have missed, had it not seen it.
struct Miss {
    std::size_t row = 0;
    double overshoot = 0;
};

/// One bound on its way to becoming a constraint: form <= limit.
struct Side {
    Form form;
    double limit = 0;
    Kind kind = Kind::Envelope;
    Origin origin = Origin::ColumnRange;
    std::size_t id = 0;
    bool isLaw = false;        ///< The limit is settled, and is never widened.
    bool isSharp = false;      ///< Rows crowd up to it, rather than thinning out.
    double doubt = 0;          ///< The rows that it is expected to cost because it may be chance altogether.
    std::vector<Miss> misses;  ///< Only for coefficients that were fitted to the outermost rows.
    double ceiling = infinity; ///< The limit must stay below this, where an infeasible example lies.
    double risk = 0;           ///< See Finding.
};

/// What a constraint with this many free terms must gain, in nats, to pay for itself.
inline double price(std::size_t terms, std::size_t rows) {
    return static_cast<double>(terms) * (1 + std::log(static_cast<double>(rows)) / 2) + 4;
}

/// How much more likely the rows become, in nats, when this share of where they might have been is removed.
inline double gainOf(double share, std::size_t rows) {
    return -static_cast<double>(rows) * std::log1p(-std::min(share, 1 - 1e-9));
}

} // namespace fenceline
