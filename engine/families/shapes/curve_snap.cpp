#include "engine/families/shapes/curve_snap.h"

#include "engine/families/shapes/curve_families.h"
#include "engine/measure/effort.h"
#include "engine/measure/thresholds.h"
#include "engine/model/number.h"

#include <numbers>

namespace fenceline {
namespace {

/// The last feature, if it is primitive(scale * column + shift).
struct FittedFunction {
    static std::optional<FittedFunction> of(const CurveFit& fit) {
        const Curve* curve = fit.features.empty() ? nullptr : fit.features.back().back().curve.get();
        if (curve == nullptr || curve->primitive <= Primitive::Product)
            return std::nullopt;
        return FittedFunction{curve->primitive, curve->first.form[0].column, curve->first.form[0].coefficient,
                              curve->first.offset};
    }

    CurveFit refitted(const CurveFit& fit, const CurveGround& ground) const {
        std::vector<Form> features = fit.features;
        features.back() = functionOf(primitive, column, scale, shift);
        return refit(fit, std::move(features), ground);
    }
    /// With another scale, and the same value at this point.
    FittedFunction rescaled(double next, double pivot) const {
        return {primitive, column, next, shift + (scale - next) * pivot};
    }

    // Where a weight is not free, the outer coefficient does its work.
    bool hasFreeScale() const { return !isPartial(primitive); }
    bool hasFreeShift() const { return primitive != Primitive::Exp; }

    Primitive primitive;
    std::size_t column;
    double scale;
    double shift;
};

double termPrice(const CurveGround& ground) {
    return 1 + priceOfNumber(ground.rowCount);
}

CurveFit withOneWave(const CurveFit& fit, const CurveGround& ground) {
    CurveFit single = fit;
    single.features.pop_back();
    std::optional<FittedFunction> wave = FittedFunction::of(single);
    if (!wave)
        return fit;
    wave->shift += std::atan2(fit.weights.back(), fit.weights[fit.weights.size() - 2]);
    return wave->refitted(single, ground);
}

/// A compass search.
CurveFit withBestWeights(CurveFit fit, const CurveGround& ground, std::span<const Extent> extents,
                         bool movesScale) {
    const std::optional<FittedFunction> start = FittedFunction::of(fit);
    if (!start)
        return fit;
    FittedFunction best = *start;
    const Extent& extent = extents[best.column];
    const double shiftUnit = isPartial(best.primitive) ? extent.span() / 4 : 1;
    double step = movesScale ? 0.3 : 0.05;
    for (int round = 0; round < effort::roundsOfTuning && step > 0.004; ++round) {
        std::vector<FittedFunction> trials;
        for (const double way : {-step, step}) {
            if (movesScale && best.hasFreeScale())
                trials.push_back(best.rescaled(
                    best.scale + way * std::max(3 / extent.span(),
                                                best.primitive == Primitive::Sin ? 0 : std::abs(best.scale)),
                    extent.mean));
            if (best.hasFreeShift())
                trials.push_back({best.primitive, best.column, best.scale, best.shift + way * shiftUnit});
        }
        const double before = fit.gain;
        for (const FittedFunction& trial : trials)
            if (CurveFit next = trial.refitted(fit, ground); next.gain > fit.gain) {
                fit = std::move(next);
                best = trial;
            }
        step /= fit.gain > before + 0.2 ? 1 : 2;
    }
    return fit;
}

CurveFit pruned(CurveFit fit, const CurveGround& ground) {
    for (std::size_t index = fit.features.size(); index-- > 0;) {
        std::vector<Form> fewer = fit.features;
        fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(index));
        if (std::ranges::all_of(fewer, isLinear))
            continue;
        if (CurveFit next = refit(fit, std::move(fewer), ground); next.gain > fit.gain - termPrice(ground))
            fit = std::move(next);
    }
    return fit;
}

class Snapper {
public:
    Snapper(CurveFit fit, const CurveGround& ground, std::span<const Extent> extents)
        : fit_(std::move(fit)), ground_(ground), extents_(extents) {}

    ShapeCandidate snap() {
        if (const std::optional<FittedFunction> function = FittedFunction::of(fit_))
            snapFunction(*function);
        const std::size_t lead = leader();
        std::swap(fit_.features[0], fit_.features[lead]);
        std::swap(fit_.weights[0], fit_.weights[lead]);
        // The first feature gathers the others, curves first.
        while (fit_.features.size() > 1) {
            const auto curved = std::find_if_not(fit_.features.begin() + 1, fit_.features.end(), isLinear);
            tie(curved == fit_.features.end() ? 1 : curved - fit_.features.begin());
        }
        const Form form = fit_.weights[0] > 0 ? fit_.features[0] : negated(fit_.features[0]);
        return {.form = form,
                .limit = ground_.rows.heights(form).maxCoeff(),
                .kind = Kind::Rule,
                .origin = Origin::CurveSearch,
                .isSharp = true,
                .isFitted = !isSimple_};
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

    void snapFunction(FittedFunction function) {
        const Extent& extent = extents_[function.column];
        if (function.hasFreeScale())
            choose(ratios(function.scale), [&](double scale) {
                return withBestWeights(function.rescaled(scale, extent.mean).refitted(fit_, ground_), ground_,
                                       extents_, false);
            });
        function = FittedFunction::of(fit_).value_or(function);
        const double shift = function.primitive == Primitive::Sin
                                 ? std::remainder(function.shift, std::numbers::pi)
                                 : function.shift;
        choose(roundings(shift, std::abs(function.scale) * extent.span()), [&](double next) {
            return FittedFunction{function.primitive, function.column, function.scale, next}.refitted(
                fit_, ground_);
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
        if (std::ranges::count_if(lead, holdsColumn) != 1 || found->curve->primitive != Primitive::Square)
            return std::nullopt;
        return found - lead.begin();
    }

    void tie(std::size_t index) {
        const Form feature = fit_.features[index];
        const double ratio = fit_.weights[index] / fit_.weights[0];
        const std::optional<std::size_t> square =
            isLinear(feature) ? loneSquare(feature[0].column) : std::nullopt;
        fit_.features.erase(fit_.features.begin() + static_cast<std::ptrdiff_t>(index));
        fit_.weights.erase(fit_.weights.begin() + static_cast<std::ptrdiff_t>(index));
        const auto fitWith = [this](Form lead) {
            std::vector<Form> features = fit_.features;
            features[0] = std::move(lead);
            return refit(fit_, std::move(features), ground_);
        };
        std::vector<double> values = ratios(ratio);
        if (isLinear(feature))
            values.insert(values.begin(), 0);
        if (!square)
            return choose(values,
                          [&](double value) { return fitWith(plus(fit_.features[0], feature, value)); });
        const Term old = fit_.features[0][*square];
        const double centre = -old.curve->first.offset - ratio / (2 * old.coefficient);
        choose(roundings(centre, extents_[feature[0].column].span()), [&](double value) {
            Form lead = fit_.features[0];
            lead[*square] = curvedTerm({Primitive::Square, {feature, 0 - value}}, old.coefficient);
            return fitWith(lead);
        });
    }

    CurveFit fit_;
    const CurveGround& ground_;
    std::span<const Extent> extents_;
    bool isSimple_ = true;
};

} // namespace

CurveFit tuned(CurveFit fit, const CurveGround& ground, std::span<const Extent> extents) {
    fit = refit(fit, fit.features, ground);
    if (fit.features.size() > 1)
        fit = withOneWave(fit, ground);
    // A function keeps a shift of 0 unless another pays.
    const std::optional<FittedFunction> function =
        std::isfinite(fit.gain) ? FittedFunction::of(fit) : std::nullopt;
    const bool isBare = function && isPartial(function->primitive) && function->shift == 0;
    for (int round = 0; round < (function ? 2 : 1) && std::isfinite(fit.gain); ++round)
        fit = pruned(isBare ? fit : withBestWeights(fit, ground, extents, true), ground);
    return fit;
}

std::size_t freeNumbers(const CurveFit& fit) {
    const std::optional<FittedFunction> function = FittedFunction::of(fit);
    return fit.features.size() + (function && function->hasFreeScale() ? 1 : 0) +
           (function && function->hasFreeShift() && function->shift != 0 ? 1 : 0);
}

ShapeCandidate snapCurve(CurveFit fit, const CurveGround& ground, std::span<const Extent> extents) {
    return Snapper(std::move(fit), ground, extents).snap();
}

} // namespace fenceline
