#include "engine/measure/interval.h"

namespace fenceline {
namespace {

Extent spanning(std::initializer_list<double> values) {
    if (std::ranges::any_of(values, [](double value) { return std::isnan(value); }))
        return {-infinity, infinity};
    return {std::min(values), std::max(values)};
}

Extent intervalOf(const Curve& curve, std::span<const Extent> box) {
    const auto of = [box](const Argument& argument) {
        const Extent bare = intervalOf(argument.form, box);
        return std::pair(bare.min + argument.offset, bare.max + argument.offset);
    };
    const auto [low, high] = of(curve.first);
    const auto [otherLow, otherHigh] = of(curve.second);
    switch (curve.primitive) {
    case Primitive::Product:
        return spanning({low * otherLow, low * otherHigh, high * otherLow, high * otherHigh});
    case Primitive::Square:
        return spanning({low * low, high * high, std::pow(std::clamp(0.0, low, high), 2)});
    case Primitive::Sin: return {-1, 1};
    case Primitive::Sqrt: return spanning({std::sqrt(std::max(low, 0.0)), std::sqrt(high)});
    case Primitive::Reciprocal: return spanning({1 / low, low * high > 0 ? 1 / high : NAN});
    default: return spanning({apply(curve.primitive, low, 0), apply(curve.primitive, high, 0)});
    }
}

} // namespace

Extent intervalOf(const Form& form, std::span<const Extent> box) {
    Extent sum{0, 0};
    for (const Term& term : form) {
        const Extent part = term.curve ? intervalOf(*term.curve, box) : box[term.column];
        sum.min += term.coefficient * (term.coefficient > 0 ? part.min : part.max);
        sum.max += term.coefficient * (term.coefficient > 0 ? part.max : part.min);
    }
    return sum;
}

} // namespace fenceline
