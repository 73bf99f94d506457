#include "engine/model/power_product.h"

#include <algorithm>

namespace fenceline {
namespace {

void gatherFactors(const Argument& base, int exponent, std::vector<Factor>& factors) {
    const Curve* curve = base.isOneTerm() ? base.form[0].curve.get() : nullptr;
    const auto is = [curve](Primitive primitive) {
        return curve != nullptr && curve->primitive == primitive;
    };
    const auto joins = [&](const Factor& other) {
        return other.base == base && other.exponent * exponent > 0 &&
               std::abs(other.exponent + exponent) <= largestPower;
    };
    if (is(Primitive::Product)) {
        gatherFactors(curve->first, exponent, factors);
        gatherFactors(curve->second, exponent, factors);
    } else if (is(Primitive::Square) && 2 * std::abs(exponent) <= largestPower) {
        gatherFactors(curve->first, 2 * exponent, factors);
    } else if (is(Primitive::Reciprocal) && exponent > 0) {
        gatherFactors(curve->first, -exponent, factors);
    } else if (const auto like = std::ranges::find_if(factors, joins); like != factors.end()) {
        like->exponent += exponent;
    } else {
        factors.push_back({base, exponent});
    }
}

void sortFactors(std::vector<Factor>& factors) {
    std::ranges::stable_sort(factors, {}, [](const Factor& factor) {
        return std::pair(factor.exponent < 0, factor.base.form.empty() ? 0 : factor.base.form[0].column);
    });
}

Argument applied(Primitive primitive, Argument first, Argument second = {}) {
    return {{curvedTerm({primitive, std::move(first), std::move(second)})}};
}

Argument raised(const Argument& base, int exponent) {
    if (exponent == 1)
        return base;
    return exponent % 2 == 0 ? applied(Primitive::Square, raised(base, exponent / 2))
                             : applied(Primitive::Product, base, raised(base, exponent - 1));
}

} // namespace

std::vector<Factor> factorsOf(const Term& term) {
    std::vector<Factor> factors;
    gatherFactors({{{term.column, 1, term.curve}}}, 1, factors);
    sortFactors(factors);
    return factors;
}

Term productOf(std::vector<Factor> factors) {
    sortFactors(factors);
    const auto multiply = [](Argument& product, Argument next) {
        product =
            product.form.empty() ? std::move(next) : applied(Primitive::Product, product, std::move(next));
    };
    Argument above;
    Argument below;
    for (const auto& [base, exponent] : factors)
        multiply(exponent > 0 ? above : below, raised(base, std::abs(exponent)));
    if (!below.form.empty())
        multiply(above, applied(Primitive::Reciprocal, below));
    return above.form.front();
}

} // namespace fenceline
