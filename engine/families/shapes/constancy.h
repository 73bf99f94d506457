#pragma once

#include "engine/judge/shapes/evidence.h"
#include "engine/judge/shapes/shape_candidate.h"

namespace fenceline {

/// Rounding may blur an equality by these shares of what its terms vary, if its coefficients are whole or
/// not.
inline constexpr double mostWholeUncertainty = 0.25;
inline constexpr double mostDecimalUncertainty = 0.02;

/// The form as an equality, if it is constant in all but a few rows, and that pays for this price. The
/// rounding of the cells may blur it by this share of what its terms vary.
std::optional<ShapeCandidate> equalityOn(const Form& form, double price, double mostUncertainty,
                                         const Evidence& evidence);

/// How much the form varies, as a share of what its terms do.
double uncertaintyOf(const Form& form, const Evidence& evidence);

} // namespace fenceline
