#include "engine/families/shapes/curve_snap.h"

#include "engine/families/shapes/curve_growth.h"
#include "engine/measure/effort.h"
#include "engine/measure/thresholds.h"
#include "engine/model/number.h"
#include "engine/model/power_product.h"

#include <numbers>

namespace fenceline {
namespace {

/// The numerator and the denominator, if it is a ratio of two columns.
std::optional<std::array<std::size_t, 2>> ratioOf(const Form& form) {
    const std::vector<Factor> factors = form.size() == 1 ? factorsOf(form[0]) : std::vector<Factor>();
    const auto isColumn = [&](std::size_t place, int exponent) {
        return factors[place].exponent == exponent && isLinear(factors[place].base.form) &&
               factors[place].base.offset == 0;
    };
    if (factors.size() != 2 || !isColumn(0, 1) || !isColumn(1, -1))
        return std::nullopt;
    return std::array{factors[0].base.form[0].column, factors[1].base.form[0].column};
}

class Snapper {
public:
    Snapper(CurveFit fit, const Units& units, const CurveGround& ground)
        : fit_(std::move(fit)), units_(units), ground_(ground) {}

    ShapeCandidate snap() {
        for (std::size_t place = 0; place < fit_.features.size(); ++place)
            snapFunction(place);
        const std::size_t lead = leader();
        std::swap(fit_.features[0], fit_.features[lead]);
        std::swap(fit_.weights[0], fit_.weights[lead]);
        // The first feature gathers the others, curves first.
        while (fit_.features.size() > 1) {
            const auto curved = std::find_if_not(fit_.features.begin() + 1, fit_.features.end(), isLinear);
            const std::size_t before = fit_.features.size();
            tie(curved == fit_.features.end() ? 1 : curved - fit_.features.begin());
            if (fit_.features.size() == before)
                return {.form = fit_.side.form, .isFitted = true};
        }
        const Form form = fit_.weights[0] > 0 ? fit_.features[0] : negated(fit_.features[0]);
        return {.form = form, .isFitted = !isSimple_};
    }

private:
    /// Takes the first of the values, roundest first, whose fit loses little. Rounder ones may lose more.
    void choose(const std::vector<double>& values, const std::function<CurveFit(double)>& fitWith) {
        for (std::size_t rank = 0; rank < values.size(); ++rank) {
            const double value = values[rank];
            const int digits = value == 0 || std::abs(value) == 1 ? 0 : decade(value) - lastDigit(value) + 1;
            if (rank > 0 && value == values[rank - 1] && rank + 1 < values.size())
                continue;
            CurveFit next = fitWith(value);
            if (next.gain > fit_.gain - std::max(1.0, threshold::gainForOneDigit -
                                                          threshold::priceOfSize * (digits - 1)) ||
                (rank + 1 == values.size() && std::isfinite(next.gain))) {
                isSimple_ = isSimple_ && digits <= 1;
                fit_ = std::move(next);
                return;
            }
        }
    }

    /// `unit` is about how large the value could have been.
    static std::vector<double> roundings(double value, double unit) {
        std::vector<double> values{0};
        for (int exponent = decade(unit); exponent > decade(unit) - 8; --exponent)
            values.push_back(roundTo(value, exponent) + 0.0);
        return values;
    }

    static std::vector<double> ratios(double value) {
        std::vector<double> values = roundings(value, value);
        values.front() =
            std::abs(std::log(std::abs(value))) < threshold::nearOne ? std::copysign(1, value) : values[1];
        return values;
    }

    void snapFunction(std::size_t place) {
        const std::optional<InnerFunction> function = InnerFunction::of(fit_.features[place]);
        if (!function)
            return;
        const auto fitWith = [&](const InnerFunction& next) {
            Features features = fit_.features;
            features[place] = next.feature();
            return refit(fit_, std::move(features), ground_);
        };
        const Extent& extent = units_.extentOf(function->column);
        if (function->hasFreeScale())
            choose(ratios(function->scale), [&](double scale) {
                return tuned(fitWith(function->rescaled(scale, extent.mean)), units_, ground_, false);
            });
        InnerFunction next = InnerFunction::of(fit_.features[place]).value_or(*function);
        const double shift =
            next.primitive == Primitive::Sin ? std::remainder(next.shift, std::numbers::pi) : next.shift;
        choose(roundings(shift, std::abs(next.scale) * extent.span()), [&](double value) {
            next.shift = value;
            return fitWith(next);
        });
    }

    /// The feature to give the coefficient 1: a column that is in no curve, or else the first square.
    std::size_t leader() const {
        Form curves = fit_.side.form;
        std::erase_if(curves, [](const Term& term) { return !term.curve; });
        const auto rankOf = [&](const Form& feature) {
            if (isLinear(feature))
                return std::ranges::count(columnsOf(curves), feature[0].column) == 0 ? 0 : 3;
            return feature[0].curve->primitive == Primitive::Square ? 1 : 2;
        };
        return std::ranges::min_element(fit_.features, {}, rankOf) - fit_.features.begin();
    }

    /// The place in the first feature of this column's square, if the column is in no other curve there.
    std::optional<std::size_t> loneSquare(std::size_t column) const {
        const Form& lead = fit_.features[0];
        const auto holdsColumn = [column](const Term& term) {
            return term.curve && std::ranges::count(columnsOf({term}), column) > 0;
        };
        const auto found = std::ranges::find_if(lead, holdsColumn);
        if (std::ranges::count_if(lead, holdsColumn) != 1 || found->curve->primitive != Primitive::Square ||
            !isLinear(found->curve->first.form))
            return std::nullopt;
        return found - lead.begin();
    }

    void tie(std::size_t index) {
        const Form feature = fit_.features[index];
        const double ratio = fit_.weights[index] / fit_.weights[0];
        const std::optional<std::size_t> square =
            isLinear(feature) ? loneSquare(feature[0].column) : std::nullopt;
        const CurveFitter fitter(ground_, fit_);
        Features fewer = fit_.features;
        fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(index));
        const auto fitWith = [&](Form lead) {
            fewer[0] = std::move(lead);
            return fitter.fit(fewer, effort::roundsOfFit);
        };
        std::vector<double> values = ratios(ratio);
        if (isLinear(feature))
            values.insert(values.begin(), 0);
        if (!square)
            return choose(values,
                          [&](double value) { return fitWith(plus(fit_.features[0], feature, value)); });
        const Term old = fit_.features[0][*square];
        const double centre = -old.curve->first.offset - ratio / (2 * old.coefficient);
        choose(roundings(centre, units_.extentOf(feature[0].column).span()), [&](double value) {
            Form lead = fit_.features[0];
            lead[*square] = curvedTerm({Primitive::Square, {feature, 0 - value}}, old.coefficient);
            return fitWith(lead);
        });
    }

    CurveFit fit_;
    const Units& units_;
    const CurveGround& ground_;
    bool isSimple_ = true;
};

} // namespace

bool isStraight(const Form& form) {
    return isLinear(form) || ratioOf(form);
}

ShapeCandidate snapCurve(CurveFit curve, const Units& units, const CurveGround& ground) {
    Features features = curve.features;
    if (const auto ratio = ratioOf(curve.side.form))
        features = units.powers(*ratio, 1);
    // People write a quotient the way up that makes its limit large.
    else if (std::optional<Units::Powers> powers =
                 features.size() == 1 ? units.powersOf(features[0]) : std::nullopt;
             powers && std::ranges::min(*powers) < 0 &&
             std::abs(curve.side.limit) < std::abs(curve.weights[0])) {
        std::ranges::transform(*powers, powers->begin(), std::negate());
        features = units.allows(*powers) ? Features{units.productOf(*powers)} : features;
    }
    CurveFit again = refit(curve, std::move(features), ground);
    return Snapper(std::isfinite(again.gain) ? std::move(again) : std::move(curve), units, ground).snap();
}

} // namespace fenceline
