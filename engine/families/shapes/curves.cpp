#include "engine/families/shapes/curves.h"

#include "engine/base/parallel.h"
#include "engine/base/random.h"
#include "engine/data/row_list.h"
#include "engine/families/shapes/curve_families.h"
#include "engine/families/shapes/curve_snap.h"
#include "engine/judge/shapes/evenness.h"
#include "engine/judge/shapes/strays.h"
#include "engine/measure/effort.h"
#include "engine/measure/thresholds.h"

#include <map>

namespace fenceline {
namespace {

bool isPlane(const ShapeCandidate& rule) {
    return rule.form.size() > 1 && isLinear(rule.form);
}

bool isFunction(const CurveFit& fit) {
    const Term& last = fit.side.form.back();
    return last.curve && last.curve->primitive > Primitive::Product;
}

Columns curvedColumns(const FeasibleRegion& region) {
    Columns curved;
    for (const ShapeCandidate& rule : region.rules())
        curved = isLinear(rule.form) ? curved : united(curved, columnsOf(rule.form));
    return curved;
}

/// The region with this curve, resting on these rows, in place of what it makes needless.
FeasibleRegion withCurve(FeasibleRegion region, ShapeCandidate curve, const PointSet& rows) {
    curve.limit = rows.heights(curve.form).maxCoeff();
    // A range that planes implied may be needed once they are gone.
    region.add(region.take([](const ShapeCandidate& rule) { return rule.isSpare; }));
    region.add({curve});
    const Columns curved = curvedColumns(region);
    region.dropLosers([&](const ShapeCandidate& rule) {
        return !isRange(rule) && rule.origin != Origin::Counterexample && rule.form != curve.form &&
               std::ranges::includes(curved, columnsOf(rule.form));
    });
    region.dropLosers(isRange);
    return region;
}

/// Those of the region's rows that are no strays of its curves.
PointSet rowsWithin(const FeasibleRegion& region) {
    Mask isKept = Mask::Constant(std::ssize(region.rows().rows), true);
    for (const ShapeCandidate& rule : region.rules())
        isKept = isLinear(rule.form) ? isKept : isKept && !region.rows().refusedBy(rule.form, rule.limit);
    return region.rows().where(isKept);
}

/// Less the few that have the highest values.
PointSet peeled(const PointSet& rows, const Eigen::VectorXd& values) {
    return rows.where(values.array() <= quantile(values, 1 - chance / 2));
}

PointSet withoutLonely(const PointSet& rows, const Columns& columns) {
    const Frame frame(rows, columns);
    if (!frame.isSolid())
        return rows;
    const Eigen::MatrixXd places = frame.place(rows);
    return peeled(
        rows,
        squaresToNearest(places, places.topRows(std::min<Eigen::Index>(places.rows(), effort::rowsForParts)),
                         threshold::samePoint));
}

/// Where the region is far from all rows, as seen in some of the columns.
struct EmptySpots {
    EmptySpots(Columns seenIn, const CurveGround& ground) : columns(std::move(seenIn)) {
        const auto scaled = [&](const PointSet& points, std::size_t most) {
            Eigen::MatrixXd cells = points.first(most).matrix(columns);
            for (Eigen::Index index = 0; index < cells.cols(); ++index)
                cells.col(index) /= deviationOf(ground.rows.columns[columns[index]]);
            return cells;
        };
        const Eigen::MatrixXd rows = scaled(ground.rows, effort::rowsForLevels);
        const Eigen::MatrixXd points = scaled(ground.background, effort::pointsForHoles);
        Eigen::VectorXd squares = squaresToNearest(points, rows);
        emptiness = squares.mean();
        spacing = squaresToNearest(rows, rows, threshold::samePoint).mean();
        while (places.size() < 3) {
            squares.maxCoeff(&places.emplace_back());
            squares =
                squares.cwiseMin((points.rowwise() - points.row(places.back())).rowwise().squaredNorm() / 16);
        }
    }

    Columns columns;
    double emptiness = 0;
    double spacing = 0; ///< The same measure, of the rows themselves.
    std::vector<Eigen::Index> places;
};

struct Trial {
    CurveFit fit;
    CurveGround ground;
    PointSet kept; ///< All of the region's rows but the strays.
    double price = 0;
    bool isEven = false; ///< The rows fill what it leaves about evenly.
    double profit = -infinity;
};

class CurveSearch {
public:
    CurveSearch(const FeasibleRegion& region, const CurveTask& task, bool isQuick)
        : region_(region), task_(task), isQuick_(isQuick), kept_(rowsWithin(region)),
          rows_(kept_.first(effort::rowsForCurves)), core_(withoutLonely(rows_, task.columns)),
          functionPrice_(std::log(
              familiesOnPair(task.columns[0], task.columns[1], task.options, task.evidence.extents()).size() +
              1)) {}

    Trial best() const {
        // A curve may cut what no plane could, or stand in for several planes. It shows best without them in
        // that case.
        FeasibleRegion closed = region_;
        closed.add(closed.take([](const ShapeCandidate& rule) { return rule.isSpare; }));
        FeasibleRegion open = closed;
        const bool hasPlanes = !open.take(isPlane).empty();
        std::vector<std::pair<CurveFit, const FeasibleRegion*>> finalists;
        for (const FeasibleRegion* region : std::initializer_list<const FeasibleRegion*>{&closed, &open})
            for (CurveFit& fit : region == &closed || hasPlanes ? screen(*region) : std::vector<CurveFit>())
                finalists.emplace_back(std::move(fit), region);
        std::vector<Trial> trials(finalists.size() + 1);
        parallelFor(finalists.size(), [&](std::size_t index) {
            trials[index] = trialOf(finalists[index].first, *finalists[index].second);
        });
        return *std::ranges::max_element(trials, {}, &Trial::profit);
    }

    /// Whether some of the region is far from all rows, in some pair of columns or in all of them.
    bool hasHoles() const {
        const CurveGround ground{rows_, region_.inside(effort::pointsForHoles), rowCount()};
        if (ground.background.size() == 0)
            return false;
        const auto isHoled = [](const EmptySpots& spots) {
            return spots.emptiness > threshold::holed * spots.spacing;
        };
        return isHoled({task_.columns, ground}) || std::ranges::any_of(emptiestPairs(ground), isHoled);
    }

private:
    std::size_t rowCount() const { return rows_.size(); }

    double priceOf(const CurveFit& fit) const {
        // A function is the best of many, with many inner weights.
        return priceOfColumns(columnsOf(fit.side.form).size(), task_.columns.size()) +
               (isFunction(fit) ? functionPrice_ : 0) +
               static_cast<double>(freeNumbers(fit)) * (1 + priceOfNumber(rowCount()));
    }

    std::vector<EmptySpots> emptiestPairs(const CurveGround& ground) const {
        std::vector<EmptySpots> pairs;
        for (auto first = task_.columns.begin(); first != task_.columns.end(); ++first)
            for (auto second = first + 1; second != task_.columns.end(); ++second)
                pairs.emplace_back(Columns{std::min(*first, *second), std::max(*first, *second)}, ground);
        std::ranges::stable_sort(pairs, std::greater(), &EmptySpots::emptiness);
        pairs.erase(pairs.begin() + static_cast<std::ptrdiff_t>(std::min<std::size_t>(
                                        pairs.size(), effort::pairsForCurves / (isQuick_ ? 2 : 1))),
                    pairs.end());
        return pairs;
    }

    static CurveFit bestOf(const Family& family, const EmptySpots& spots,
                           std::span<const ShapeCandidate> rules, const CurveGround& ground) {
        const CurveFitter lift(family.features, ground);
        std::vector<CurveFit> fits;
        for (const Eigen::Index place : spots.places)
            fits.push_back(lift.fitToward(place));
        // Planes that stand in for a curve show where it runs.
        for (const ShapeCandidate& rule : rules)
            if (isPlane(rule) && std::ranges::includes(spots.columns, columnsOf(rule.form)) &&
                fits.size() < effort::startsOfCurve)
                fits.push_back(lift.fit(ground.rows.heights(rule.form), true));
        if (family.primitive <= Primitive::Product) {
            const Eigen::VectorXd radii =
                Frame(ground.rows, spots.columns).place(ground.rows).rowwise().squaredNorm();
            fits.push_back(lift.fit(radii, false));
            fits.push_back(lift.fit(-radii, true));
        }
        return std::ranges::max(fits, {}, &CurveFit::gain);
    }

    /// Tries every family on a few rows. Returns the best of each sort, for the most promising sorts.
    std::vector<CurveFit> screen(const FeasibleRegion& region) const {
        const CurveGround ground{core_.first(effort::rowsToScreenCurves),
                                 region.inside(effort::pointsToScreen / (isQuick_ ? 2 : 1)), rowCount()};
        if (ground.background.size() < effort::pointsToScreen / 10 ||
            !Frame(ground.rows, task_.columns).isSolid())
            return {};
        std::vector<EmptySpots> views = emptiestPairs(ground);
        if (task_.columns.size() > 2)
            views.emplace_back(unitedAll(std::array{task_.columns}), ground);
        const auto& extents = task_.evidence.extents();
        std::vector<std::pair<Family, const EmptySpots*>> trials;
        for (const EmptySpots& view : views)
            for (Family& family :
                 view.columns.size() == 2
                     ? familiesOnPair(view.columns[0], view.columns[1], task_.options, extents)
                     : familiesOnAll(view.columns, task_.options, extents))
                trials.emplace_back(std::move(family), &view);
        std::vector<CurveFit> fits(trials.size());
        const std::vector<ShapeCandidate> rules = region_.rules();
        parallelFor(trials.size(), [&](std::size_t index) {
            fits[index] = bestOf(trials[index].first, *trials[index].second, rules, ground);
        });

        std::map<std::tuple<Primitive, const EmptySpots*, std::size_t, Columns, bool>, CurveFit> bestOfSort;
        for (std::size_t index = 0; index < fits.size(); ++index) {
            const auto& [family, view] = trials[index];
            const Form& last = family.features.back();
            CurveFit& best = bestOfSort[{family.primitive, view, family.features.size(), columnsOf(last),
                                         last[0].curve->first.offset == 0}];
            best = fits[index].gain > best.gain ? fits[index] : best;
        }
        std::vector<CurveFit> finalists;
        for (const auto& [sort, fit] : bestOfSort)
            if (fit.gain > 0)
                finalists.push_back(fit);
        const auto keepBest = [&](std::size_t count) {
            std::ranges::stable_sort(finalists, std::greater(),
                                     [this](const CurveFit& fit) { return fit.gain - priceOf(fit); });
            finalists.resize(std::min(finalists.size(), count));
        };
        // On few rows, a curve that can bend looks better than the true one.
        if (!isQuick_) {
            keepBest(effort::curvesRefitted);
            const CurveGround more{core_, region.inside(effort::pointsToCompareCurves), rowCount()};
            parallelFor(finalists.size(), [&](std::size_t index) {
                finalists[index] = refit(finalists[index], finalists[index].features, more);
            });
            std::erase_if(finalists, [](const CurveFit& fit) { return !(fit.gain > 0); });
        }
        keepBest(isQuick_ ? effort::curvesTriedForOffer : effort::curvesTried);
        return finalists;
    }

    Trial trialOf(const CurveFit& fit, const FeasibleRegion& foundIn) const {
        const PointSet background = foundIn.inside(effort::pointsToCompareCurves);
        CurveFit steady = refit(fit, fit.features, {core_, background, rowCount()});
        for (int round = 0; round < 3 && std::isfinite(steady.gain); ++round) {
            const CurveGround inner{peeled(core_, core_.heights(steady.side.form)), background, rowCount()};
            steady = round == 1 && isFunction(steady) ? tuned(steady, inner, task_.evidence.extents())
                                                      : refit(steady, steady.features, inner);
        }
        Trial plain = trialOn(kept_, fit, background);
        if (!std::isfinite(steady.gain))
            return plain;
        const Mask strays =
            kept_.refusedBy(steady.side.form, edgeOf(steady.side.form, task_.evidence, Fill::Even).reach);
        return strays.any() ? std::ranges::max(plain, trialOn(kept_.where(!strays), steady, background), {},
                                               &Trial::profit)
                            : plain;
    }

    Trial trialOn(const PointSet& kept, CurveFit fit, const PointSet& foundIn) const {
        const auto ruleOf = [this](const CurveFit& each) {
            return ShapeCandidate{.form = each.side.form, .price = priceOf(each), .kind = Kind::Rule};
        };
        const PointSet rows = kept.first(rowCount());
        fit = refit(fit, fit.features, {rows, foundIn, rowCount()});
        if (!std::isfinite(fit.gain))
            return {};
        // A curve is fitted to all that it alone would refuse, and not just to the slivers that planes have
        // left.
        FeasibleRegion others = withCurve(region_, ruleOf(fit), kept);
        others.take([&](const ShapeCandidate& rule) { return rule.form == fit.side.form; });
        Trial trial{{}, {rows, others.inside(effort::pointsToFitCurve), rowCount()}, kept};
        trial.fit = tuned(std::move(fit), trial.ground, task_.evidence.extents());
        // A function of one column says no more than its range, or threads between its values.
        if (!std::isfinite(trial.fit.gain) ||
            (isFunction(trial.fit) && columnsOf(trial.fit.side.form).size() < 2))
            return {};
        trial.price = priceOf(trial.fit);
        const FeasibleRegion region = withCurve(region_, ruleOf(trial.fit), kept);
        const double profit =
            std::min(region_.cost() - region.cost(), region.profit(region.rules().size() - 1)) -
            priceOfPicking(kept_.size() - kept.size(), kept_.size());
        if (!(profit > 0))
            return {};
        // Around an uneven cloud, any curve that hugs the rows seems to gain much, so only a sharp edge
        // counts.
        const Form& form = trial.fit.side.form;
        trial.isEven =
            fillsEvenly(rows, region.inside(effort::pointsForEvenness), columnsOf(form), task_.evidence);
        if (edgeOf(form, task_.evidence, kept.size() < kept_.size() ? Fill::Even : Fill::Unknown, form.size())
                .sharpness > (trial.isEven ? -priceOfChance : trial.price / 2))
            trial.profit = profit;
        return trial;
    }

    const FeasibleRegion& region_;
    const CurveTask& task_;
    bool isQuick_;
    PointSet kept_;
    PointSet rows_;
    PointSet core_; ///< A stray would hide the curve that shows it to be one, so the search starts without
                    ///< any suspects.
    double functionPrice_;
};

/// A curve may have another branch, far beyond the region's points. The spare ranges that keep it out come
/// back, and the others on curved columns go.
void shutOutBranches(FeasibleRegion& region, const Evidence& evidence) {
    const Columns curved = curvedColumns(region);
    const std::vector<ShapeCandidate> spares = region.take([&](const ShapeCandidate& rule) {
        return rule.isSpare && std::ranges::count(curved, rule.form[0].column) > 0;
    });
    PointSet far{region.rows().columns, std::vector<std::size_t>(effort::pointsFarOut)};
    const auto width = std::ranges::count_if(far.columns, &Eigen::VectorXd::size);
    Random random(0);
    for (const std::size_t column : evidence.columns())
        if (const Extent& extent = evidence.extents()[column]; far.columns[column].size() > 0)
            far.columns[column] = Eigen::VectorXd::NullaryExpr(std::ssize(far.rows), [&] {
                return extent.mean + extent.span() * random.normal() * (random.below(width) < 2 ? 3 : 0.2);
            });
    Mask isInside = Mask::Constant(std::ssize(far.rows), true);
    for (const ShapeCandidate& rule : region.rules())
        isInside = isInside && !far.refusedBy(rule.form, rule.limit);
    for (const ShapeCandidate& range : spares)
        if ((isInside &&
             far.refusedBy(range.form, range.limit + evidence.extents()[range.form[0].column].span() / 4))
                .any()) {
            isInside = isInside && !far.refusedBy(range.form, range.limit);
            region.add({range});
        }
}

} // namespace

bool addCurves(FeasibleRegion& region, const CurveTask& task,
               const std::function<void(const FeasibleRegion&)>& show) {
    region.dropLosers(isRange);
    std::size_t curves = 0;
    for (; curves < effort::curvesBeyondColumns + task.columns.size() && task.columns.size() >= 2; ++curves) {
        const Trial trial = CurveSearch(region, task, false).best();
        if (!(trial.profit > 0))
            break;
        ShapeCandidate curve = snapCurve(trial.fit, trial.ground, task.evidence.extents());
        curve.price = trial.price;
        FeasibleRegion next = withCurve(region, curve, trial.kept);
        if (!(next.profit(next.rules().size() - 1) > 0))
            break;
        region = std::move(next);
        show(region);
    }
    if (curves > 0)
        shutOutBranches(region, task.evidence);
    return curves > 0;
}

bool wantsCurve(FeasibleRegion region, const CurveTask& task) {
    if (task.columns.size() < 2)
        return false;
    // Rows thin out toward the planes that stand in for a curve, and those have no simple numbers.
    const auto mayStandIn = [&](const ShapeCandidate& rule) {
        return rule.form.size() > 1 &&
               (rule.isFitted || edgeOf(rule.form, task.evidence, Fill::Even).sharpness < priceOfChance);
    };
    if (std::ranges::none_of(region.rules(), mayStandIn) && !CurveSearch(region, task, true).hasHoles())
        return false;
    region.dropLosers([](const ShapeCandidate& rule) { return !rule.isFixed; });
    // It is a quick look, so the curve must pay its price twice.
    const Trial trial = CurveSearch(region, task, true).best();
    return trial.profit > trial.price && trial.isEven;
}

} // namespace fenceline
