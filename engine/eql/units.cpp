#include "engine/eql/units.h"

#include "engine/measure/effort.h"
#include "engine/measure/price.h"
#include "engine/measure/thresholds.h"
#include "engine/model/number.h"
#include "engine/model/power_product.h"

#include <numbers>

namespace fenceline {
namespace {

/// Spread so that one of them lies near enough to any other to be tuned into it.
std::vector<InnerFunction> innerWeights(Primitive primitive, std::size_t column, const Extent& extent) {
    const double span = extent.span();
    std::vector<InnerFunction> all;
    all.reserve(effort::mostQuarterWaves);
    const auto centredAt = [&](double scale, double centre) {
        all.push_back({primitive, column, scale, -scale * centre});
    };
    if (primitive == Primitive::Sin)
        for (int quarters = 2; quarters <= effort::mostQuarterWaves; ++quarters)
            centredAt(quarters * std::numbers::pi / 2 / span, extent.mean);
    if (primitive == Primitive::Exp)
        for (const double growth : effort::growthsOverSpan)
            centredAt(growth / span, extent.mean);
    if (primitive == Primitive::Sigmoid)
        for (const auto& [steepness, place] : effort::stepsOverSpan)
            centredAt(steepness / span, extent.min + place * span);
    if (isPartial(primitive)) {
        centredAt(1, extent.min - span / effort::nearnessOfPole);
        centredAt(-1, extent.max + span / effort::nearnessOfPole);
    }
    return all;
}

} // namespace

std::optional<InnerFunction> InnerFunction::of(const Form& feature) {
    const Curve* curve = feature.back().curve.get();
    if (curve == nullptr || curve->primitive <= Primitive::Product || !isLinear(curve->first.form))
        return std::nullopt;
    const InnerFunction function{curve->primitive, curve->first.form[0].column,
                                 curve->first.form[0].coefficient, curve->first.offset};
    return isPartial(function.primitive) && function.scale == 1 && function.shift == 0
               ? std::nullopt
               : std::optional(function);
}

Form InnerFunction::feature() const {
    return {curvedTerm({primitive, {{{column, scale}}, shift + 0.0}})};
}

Units::Units(std::vector<Column> columns, const Options& options)
    : columns_(std::move(columns)), options_(options) {
    for (const auto& [index, extent, grain, isContinuous] : columns_) {
        indices_.push_back(index);
        const bool isFar = std::abs(extent.mean) > threshold::farFromZero * extent.span();
        bases_.push_back({{{index, 1}}, isFar ? -roundTo(extent.mean, decade(extent.span())) : 0});
    }
}

void Units::roundCells(PointSet& probes) const {
    for (const auto& [index, extent, grain, isContinuous] : columns_)
        if (threshold::stepsThatShow * grain > extent.span())
            probes.columns[index] = (probes.columns[index] / grain).array().round() * grain;
}

bool Units::allows(const Powers& powers) const {
    const auto factors = std::ranges::count_if(powers, [](int exponent) { return exponent != 0; });
    for (std::size_t place = 0; place < powers.size(); ++place) {
        const int exponent = powers[place];
        const Column& column = columns_[place];
        if (exponent == 0 || (exponent == 1 && factors == 1))
            continue;
        if (!column.isContinuous || std::abs(exponent) > effort::largestExponent ||
            (std::abs(exponent) > 1 && !options_.allows(Primitive::Square)) ||
            (exponent < 0 && !(keepsFromZero(place) && options_.allows(Primitive::Reciprocal))))
            return false;
    }
    return factors == 1 || (factors > 1 && options_.allows(Primitive::Product));
}

Form Units::productOf(const Powers& powers) const {
    std::vector<Factor> factors;
    for (std::size_t place = 0; place < powers.size(); ++place)
        if (powers[place] != 0)
            factors.push_back({bases_[place], powers[place]});
    return {fenceline::productOf(std::move(factors))};
}

std::optional<Units::Powers> Units::powersOf(const Form& feature) const {
    Powers powers(columns_.size());
    for (const auto& [base, exponent] : factorsOf(feature[0])) {
        const std::size_t place = isLinear(base.form) ? placeOf(base.form[0].column) : powers.size();
        if (place == powers.size() || (!isLinear(feature) && base != bases_[place]))
            return std::nullopt;
        powers[place] = exponent;
    }
    return powers;
}

Features Units::powers(std::span<const std::size_t> columns, int exponent) const {
    Features all;
    for (const std::size_t column : columns) {
        Powers one(columns_.size());
        one[placeOf(column)] = exponent;
        if (allows(one))
            all.push_back(productOf(one));
    }
    return all;
}

Features Units::products(std::span<const std::size_t> columns) const {
    Features all;
    for (auto first = columns.begin(); first != columns.end(); ++first)
        for (auto second = first + 1; second != columns.end(); ++second) {
            Powers pair(columns_.size());
            pair[placeOf(*first)] = pair[placeOf(*second)] = 1;
            if (allows(pair))
                all.push_back(productOf(pair));
        }
    return all;
}

Features Units::plain(Primitive primitive, std::span<const std::size_t> columns) const {
    Features all;
    for (const std::size_t column : columns)
        if (const std::size_t place = placeOf(column);
            options_.allows(primitive) && columns_[place].isContinuous && keepsFromZero(place))
            all.push_back(InnerFunction{primitive, column, 1, 0}.feature());
    return all;
}

std::vector<Features> Units::functionsOf(std::size_t column) const {
    std::vector<Features> all;
    if (!columns_[placeOf(column)].isContinuous)
        return all;
    for (const Primitive primitive : options_.primitiveList())
        for (InnerFunction function : innerWeights(primitive, column, extentOf(column))) {
            all.push_back({function.feature()});
            function.shift += std::numbers::pi / 2;
            if (primitive == Primitive::Sin)
                all.back().push_back(function.feature());
        }
    return all;
}

double Units::priceOf(const Powers& powers) const {
    // Each factor names a column. Each further step of its exponent is half as likely, and so is a divisor.
    double price = 0;
    for (const int exponent : powers)
        if (exponent != 0)
            price +=
                std::log(columns_.size()) + std::numbers::ln2 * (std::abs(exponent) + (exponent < 0 ? 1 : 0));
    return price;
}

double Units::priceOf(const Features& features, std::size_t rows) const {
    // The order of the terms does not matter, and one of their coefficients is 1.
    const double number = 1 + priceOfNumber(rows);
    double price = priceOfChance - logFactorial(features.size()) - number;
    std::optional<InnerFunction> last;
    for (const Form& feature : features) {
        const std::optional<Powers> product = powersOf(feature);
        const std::optional<InnerFunction> function = InnerFunction::of(feature);
        // The second of a pair of waves is the phase of the first.
        if (function && last)
            continue;
        price +=
            number + (product ? priceOf(*product) : std::log(2 * columns_.size() * primitiveNames.size()));
        if (function)
            price += number * (function->hasFreeScale() && function->hasFreeShift() ? 2 : 1);
        last = function ? function : last;
    }
    return price;
}

Features joined(Features features, const Features& more) {
    for (const Form& feature : more)
        if (std::ranges::count(features, feature) == 0)
            features.push_back(feature);
    return features;
}

} // namespace fenceline
