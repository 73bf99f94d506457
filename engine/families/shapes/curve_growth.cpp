#include "engine/families/shapes/curve_growth.h"

#include "engine/base/parallel.h"
#include "engine/families/shapes/curve_moves.h"
#include "engine/measure/effort.h"
#include "engine/measure/thresholds.h"

namespace fenceline {
namespace {

/// The place of its function, or else the number of its features.
std::size_t placeOfFunction(const Features& features) {
    return std::ranges::find_if(features, hasInnerWeights) - features.begin();
}

/// Two waves a quarter apart are one with a phase.
CurveFit withOneWave(const CurveFit& curve, const CurveGround& ground) {
    const std::size_t first = placeOfFunction(curve.features);
    if (first + 1 >= curve.features.size() || !InnerFunction::of(curve.features[first + 1]))
        return curve;
    InnerFunction wave = InnerFunction::of(curve.features[first]).value();
    wave.shift += std::atan2(curve.weights[first + 1], curve.weights[first]);
    Features features = curve.features;
    features[first] = wave.feature();
    features.erase(features.begin() + static_cast<std::ptrdiff_t>(first) + 1);
    return refit(curve, std::move(features), ground);
}

/// Tries the choices quickly near the curve, and the best few on the whole ground.
CurveFit bestOf(std::span<const Features> choices, const CurveFit& curve, const CurveFitter& near,
                const Units& units, const CurveGround& ground) {
    const auto profit = [&](const CurveFit& each) { return profitOf(each, units, ground); };
    std::vector<CurveFit> fits(choices.size());
    std::vector<RankedRow> ranking(choices.size());
    parallelFor(fits.size(), [&](std::size_t place) {
        fits[place] = near.fit(choices[place], 2);
        ranking[place] = {profit(fits[place]), place};
    });
    sortByHeight(ranking);
    std::erase_if(ranking, [](const RankedRow& each) { return std::isinf(each.height); });
    std::vector<CurveFit> finalists(std::min(ranking.size(), effort::curvesRefitted));
    parallelFor(finalists.size(), [&](std::size_t place) {
        const CurveFit& fit = fits[ranking[place].row];
        finalists[place] = tuned(refit(fit, fit.features, ground), units, ground);
    });
    finalists.insert(finalists.begin(), curve);
    return std::ranges::max(finalists, {}, profit);
}

} // namespace

double profitOf(const CurveFit& curve, const Units& units, const CurveGround& ground) {
    return std::isfinite(curve.gain) ? curve.gain - units.priceOf(curve.features, ground.rowCount)
                                     : -infinity;
}

CurveFit tuned(CurveFit curve, const Units& units, const CurveGround& ground, bool movesScale) {
    curve = withOneWave(curve, ground);
    const std::size_t place = placeOfFunction(curve.features);
    // Gauss and Newton's way: beside copies with slightly other inner weights, the fit says how far to go.
    for (int round = 0; round < effort::roundsOfTuning && place < curve.features.size(); ++round) {
        const std::optional<InnerFunction> start = InnerFunction::of(curve.features[place]);
        if (!start)
            break;
        const Extent& extent = units.extentOf(start->column);
        const auto moved = [&](const Eigen::Array2d& steps) {
            InnerFunction next = start->rescaled(start->scale + steps[0] / extent.span(), extent.mean);
            next.shift += steps[1] * (start->hasFreeScale() ? 1 : extent.span());
            return next.feature();
        };
        const Eigen::Array2d isFree(movesScale && start->hasFreeScale() ? 1 : 0,
                                    start->hasFreeShift() ? 1 : 0);
        Features wider = curve.features;
        for (const int weight : {0, 1})
            if (isFree[weight] > 0)
                wider.push_back(moved(effort::stepOfTuning * Eigen::Vector2d::Unit(weight)));
        const CurveFit free = isFree.any() ? refit(curve, wider, ground) : CurveFit();
        if (!std::isfinite(free.gain))
            break;
        const Eigen::Array2d parts =
            isFree * Eigen::Array2d(free.weights[curve.features.size()], free.weights.back());
        const Eigen::Array2d steps = effort::stepOfTuning * parts / (free.weights[place] + parts.sum());
        Features features = curve.features;
        features[place] = moved(steps / std::max(1.0, steps.abs().maxCoeff()));
        CurveFit next = refit(free, std::move(features), ground);
        const double progress = next.gain - curve.gain;
        if (progress > 0)
            curve = std::move(next);
        if (!(progress > threshold::progressOfCurve))
            break;
    }
    return curve;
}

CurveFit simplest(const CurveFit& curve, const Units& units, const CurveGround& ground) {
    const CurveGround near = ground.around(curve.side, effort::rowsNearCurve, effort::probesNearCurve);
    const CurveFitter fitter(near, curve);
    return bestOf(movesToSimplest(curve, units, fitter), {}, fitter, units, ground);
}

std::vector<CurveFit> piecesOf(const CurveFit& curve, const Units& units, const CurveGround& ground) {
    const CurveGround near = ground.around(curve.side, effort::rowsNearCurve, effort::probesNearCurve);
    const std::vector<RankedRow> face = CurveFitter(near, curve).face();
    const Columns columns = columnsOf(curve.side.form);
    std::vector<CurveFit> pieces(2 * columns.size());
    parallelFor(pieces.size(), [&](std::size_t end) {
        std::vector<RankedRow> part = face;
        for (RankedRow& probe : part)
            probe.height = (end % 2 == 0 ? 1 : -1) *
                           near.probes.columns[columns[end / 2]][static_cast<Eigen::Index>(probe.row)];
        sortByHeight(part);
        part.resize(part.size() / effort::partsOfFace);
        const CurveFitter fitter(near, std::move(part));
        for (Features& move : movesToSimplest(curve, units, fitter))
            if (CurveFit next = fitter.fit(std::move(move), 1);
                profitOf(next, units, ground) > profitOf(pieces[end], units, ground))
                pieces[end] = std::move(next);
        if (!pieces[end].features.empty())
            pieces[end] = refit(pieces[end], pieces[end].features, ground);
    });
    std::erase_if(pieces, [](const CurveFit& piece) { return !std::isfinite(piece.gain); });
    return pieces;
}

CurveFit grown(CurveFit curve, const Units& units, const CurveGround& ground) {
    if (curve.features.empty())
        return curve;
    curve = tuned(refit(curve, curve.features, ground), units, ground);
    for (int step = 0; step < effort::stepsOfGrowth && std::isfinite(curve.gain); ++step) {
        const CurveGround near = ground.around(curve.side, effort::rowsNearCurve, effort::probesNearCurve);
        const CurveFitter fitter(near, curve);
        const auto improves = [&](const std::vector<Features>& moves) {
            std::vector<Features> choices;
            for (const Features& move : moves)
                if (std::ranges::none_of(choices, [&](const Features& other) {
                        return std::ranges::is_permutation(move, other);
                    }))
                    choices.push_back(move);
            const double before = profitOf(curve, units, ground);
            curve = bestOf(choices, curve, fitter, units, ground);
            return profitOf(curve, units, ground) > before + threshold::progressOfCurve;
        };
        if (!improves(movesAmongProducts(curve, units, near, fitter)) &&
            !improves(movesToFunctions(curve, units)))
            break;
    }
    return curve;
}

} // namespace fenceline
