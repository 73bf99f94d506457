#pragma once

#include "engine/measure/exceptions.h"
#include "engine/result/result.h"

namespace fenceline {

/// What a family proposes and the judge decides on: form <= limit. Rows past the limit are its exceptions.
struct ShapeCandidate {
    Form form;
    double limit = 0;
    double price = 0; ///< Of stating it, in nats.
    Kind kind = Kind::Envelope;
    Origin origin = Origin::RuleSearch;
    std::size_t id = SIZE_MAX;
    double allowance = 0;      ///< An equality's form may be this far from the limit, on either side.
    bool isFixed = false;      ///< The limit is part of the statement, and is never widened.
    bool isSharp = false;      ///< Rows crowd up to it, rather than thinning out.
    bool isFitted = false;     ///< Its coefficients lean on the outermost rows.
    bool isSpare = false;      ///< A range that does not pay. It stays only if the region is open without it.
    double ceiling = infinity; ///< The limit must stay below this, where an infeasible example lies.
    double risk = 0;           ///< See Finding.
};

inline bool isRange(const ShapeCandidate& rule) {
    return rule.kind == Kind::Range;
}

/// Such as low <= high, or a + b <= total.
inline bool isOrdering(const ShapeCandidate& rule) {
    return rule.isFixed && rule.limit == 0 && rule.form.size() > 1;
}

/// An envelope whose limit is only where the rows happen to end.
inline bool isTendency(const ShapeCandidate& rule) {
    return rule.kind == Kind::Envelope && !rule.isFixed;
}

} // namespace fenceline
