#include "engine/refine/curve_search.h"

#include "engine/base/parallel.h"
#include "engine/base/random.h"
#include "engine/data/row_list.h"
#include "engine/refine/curve_families.h"
#include "engine/refine/curve_snap.h"
#include "engine/refine/edges.h"
#include "engine/refine/evenness.h"
#include "engine/refine/fence.h"

#include <map>

namespace fenceline {
namespace {

using Columns = std::vector<std::size_t>;

struct Budget {
    std::size_t rows = 0;
    std::size_t surroundings = 0;
    std::size_t pairs = 0;
};

/// Where the room is far from all rows, as seen in some of the columns.
struct Hollows {
    Hollows(Columns seenIn, const Evidence& evidence) : columns(std::move(seenIn)) {
        const Eigen::ArrayXd scales = evidence.rows.deviations()(columns).array().inverse();
        const auto scaled = [&](const Cells& cells, Eigen::Index most) -> Eigen::MatrixXd {
            return Eigen::MatrixXd(
                       cells.values(Eigen::seqN(0, std::min(most, cells.values.rows())), columns)) *
                   scales.matrix().asDiagonal();
        };
        const Eigen::MatrixXd rows = scaled(evidence.rows, 400);
        const Eigen::MatrixXd room = scaled(evidence.room, 200);
        Eigen::VectorXd squares(room.rows());
        for (Eigen::Index place = 0; place < room.rows(); ++place)
            squares[place] = (rows.rowwise() - room.row(place)).rowwise().squaredNorm().minCoeff();
        emptiness = squares.mean();
        while (places.size() < 3) {
            squares.maxCoeff(&places.emplace_back());
            squares =
                squares.cwiseMin((room.rowwise() - room.row(places.back())).rowwise().squaredNorm() / 16);
        }
    }

    Columns columns;
    double emptiness = 0;
    std::vector<Eigen::Index> places;
};

struct Bid {
    CurveFit fit;
    Evidence evidence;
    bool isEven = false; ///< The rows fill what it leaves about evenly.
    double profit = -infinity;
};

class Search {
public:
    Search(std::vector<Side> sides, const CurveTask& task, const Budget& budget, Random& random)
        : task_(task), budget_(budget), rows_(firstOf(task.rows.cells(), budget.rows)),
          surroundings_(
              surroundings(task.rows.cells(), halfSpacesOf(sides), 2.2, budget.surroundings, random)),
          fence_(surroundings_, rows_.rows.size(), halfSpaces(task.pinned)) {
        for (Side& side : sides)
            fence_.add(std::move(side));
    }

    const Fence& fence() const { return fence_; }
    std::size_t rowCount() const { return rows_.rows.size(); }

    Bid bestBid() const {
        // A curve may cut what no plane could, or stand in for several planes. It shows best without them in
        // that case.
        Fence open = fence_;
        open.dropPlanes();
        std::vector<std::pair<CurveFit, const Fence*>> finalists;
        for (const Fence* fence : std::initializer_list<const Fence*>{&fence_, &open})
            if (fence == &fence_ || open.sides().size() < fence_.sides().size())
                for (CurveFit& fit : screen(*fence))
                    finalists.emplace_back(std::move(fit), fence);
        std::vector<Bid> bids(finalists.size() + 1);
        parallelFor(finalists.size(), [&](std::size_t index) {
            bids[index] = bidFor(finalists[index].first, *finalists[index].second);
        });
        return *std::ranges::max_element(bids, {}, &Bid::profit);
    }

    /// Returns false, and changes nothing, if the curve no longer cuts much once it is snapped.
    bool accept(const Bid& bid, std::size_t id) {
        Side side = snapCurve(bid.fit, bid.evidence, task_.rows.points().extents());
        side.id = id;
        const double refused = refusedBy({side.form, side.limit}, bid.evidence.room).cast<double>().mean();
        if (gainOf(refused, rowCount()) < price(1, rowCount()))
            return false;
        curved_ = united(curved_, columnsOf(side.form));
        fence_.add(std::move(side));
        fence_.dropNeedless(curved_);
        return true;
    }

private:
    static std::vector<HalfSpace> halfSpacesOf(std::span<const Side> sides) {
        std::vector<HalfSpace> all;
        for (const Side& side : sides)
            all.push_back({side.form, side.limit});
        return all;
    }

    std::vector<Hollows> emptiestPairs(const Evidence& evidence) const {
        std::vector<Hollows> pairs;
        for (const std::size_t first : task_.columns)
            for (const std::size_t second : task_.columns)
                if (first < second)
                    pairs.emplace_back(Columns{first, second}, evidence);
        std::ranges::stable_sort(pairs, std::greater(), &Hollows::emptiness);
        pairs.erase(pairs.begin() + static_cast<std::ptrdiff_t>(std::min(pairs.size(), budget_.pairs)),
                    pairs.end());
        return pairs;
    }

    static CurveFit bestOf(const Family& family, const Hollows& hollows, std::span<const Side> sides,
                           const Evidence& evidence) {
        const Lift lift(family.features, evidence);
        std::vector<CurveFit> fits;
        for (const Eigen::Index place : hollows.places)
            fits.push_back(lift.fitToward(place));
        // Planes that stand in for a curve show where it runs.
        for (const Side& side : sides)
            if (side.form.size() > 1 && isLinear(side.form) &&
                std::ranges::includes(hollows.columns, columnsOf(side.form)) && fits.size() < 7)
                fits.push_back(lift.fit(evidence.rows.heights(side.form), true));
        if (family.primitive <= Primitive::Product) {
            const Eigen::VectorXd radii =
                Frame(evidence.rows, hollows.columns).place(evidence.rows).rowwise().squaredNorm();
            fits.push_back(lift.fit(radii, false));
            fits.push_back(lift.fit(-radii, true));
        }
        return std::ranges::max(fits, {}, &CurveFit::gain);
    }

    /// Tries every family on a few rows. Returns the best of each sort, for the most promising sorts.
    std::vector<CurveFit> screen(const Fence& fence) const {
        const Evidence evidence{firstOf(rows_, 700), pointsWhere(fence.inside(), surroundings_, 3000),
                                rowCount()};
        if (evidence.room.rows.size() < 300 || !Frame(evidence.rows, task_.columns).isSolid())
            return {};
        std::vector<Hollows> views = emptiestPairs(evidence);
        if (task_.columns.size() > 2)
            views.emplace_back(task_.columns, evidence);
        const auto& extents = task_.rows.points().extents();
        std::vector<std::pair<Family, const Hollows*>> trials;
        for (const Hollows& view : views)
            for (Family& family :
                 view.columns.size() == 2
                     ? familiesOnPair(view.columns[0], view.columns[1], task_.heads, task_.options, extents)
                     : familiesOnAll(view.columns, task_.options, extents))
                trials.emplace_back(std::move(family), &view);
        std::vector<CurveFit> fits(trials.size());
        const std::vector<Side> sides = fence_.sides();
        parallelFor(trials.size(), [&](std::size_t index) {
            fits[index] = bestOf(trials[index].first, *trials[index].second, sides, evidence);
        });

        std::map<std::tuple<Primitive, const Hollows*, std::size_t, Columns, bool>, CurveFit> bestOfSort;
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
        std::ranges::stable_sort(finalists, std::greater(), [this](const CurveFit& fit) {
            return fit.gain - price(freeNumbers(fit), rowCount());
        });
        finalists.resize(std::min<std::size_t>(finalists.size(), 5));
        return finalists;
    }

    /// The fence with this curve in place of what it makes needless, and the price that is saved.
    std::pair<Fence, double> trial(const CurveFit& fit) const {
        Fence fence = fence_;
        fence.add({fit.side.form, fit.side.limit});
        const double saved = fence.dropNeedless(united(curved_, columnsOf(fit.side.form)));
        return {std::move(fence), saved};
    }

    bool fills(const Fence& fence, const Columns& columns) const {
        return fillsEvenly(rows_, pointsWhere(fence.inside(), surroundings_, 2000), columns, 0.6);
    }

    Bid bidFor(CurveFit fit, const Fence& foundIn) const {
        // A curve is judged on all that it alone would refuse, and not just on the slivers that planes have
        // left.
        const auto evidenceFor = [this](const CurveFit& rough) {
            Fence others = trial(rough).first;
            others.removeLast();
            return Evidence{rows_, pointsWhere(others.inside(), surroundings_, 30'000), rowCount()};
        };
        fit =
            refit(fit, fit.features, {rows_, pointsWhere(foundIn.inside(), surroundings_, 8000), rowCount()});
        if (!std::isfinite(fit.gain))
            return {};
        Bid bid{{}, evidenceFor(fit)};
        bid.fit = tuned(std::move(fit), bid.evidence, task_.rows.points().extents());
        if (!std::isfinite(bid.fit.gain))
            return {};
        const auto [fence, saved] = trial(bid.fit);
        const double cost = price(freeNumbers(bid.fit), rowCount()) +
                            2 * std::log(static_cast<double>(task_.columns.size())) + 1.5;
        // Rows that thin out toward a curve would have thinned further beyond it. Around an uneven cloud, any
        // curve that hugs the rows seems to gain much, so only a short one with a sharp edge counts there.
        const double density = edgeDensity(bid.fit, bid.evidence);
        bid.isEven = density > 0.55 && fills(fence, columnsOf(bid.fit.side.form));
        if (bid.isEven ||
            (bid.fit.features.size() <= 5 && faceSharpness(bid.fit.side.form, task_.rows) > cost / 2))
            bid.profit = std::pow(density, 3) * (fence.gainOver(fence_) + saved) - cost;
        return bid;
    }

    const CurveTask& task_;
    Budget budget_;
    Cells rows_;
    Cells surroundings_;
    Fence fence_;
    Columns curved_;
};

/// With every range, since one that planes implied may be needed once they are gone.
std::vector<Side> withAllRanges(std::vector<Side> sides, const CurveTask& task,
                                const std::function<std::size_t()>& newId) {
    for (const std::size_t column : task.columns)
        for (const double sign : {-1, 1})
            if (const Form form{{column, sign}}; std::ranges::count(sides, form, &Side::form) == 0)
                sides.push_back({.form = form,
                                 .limit = task.rows.cells().heights(form).maxCoeff(),
                                 .kind = Kind::Range,
                                 .id = newId(),
                                 .isSharp = true});
    return sides;
}

/// A curve may have another branch, far beyond the surroundings. The ranges that keep it out come back.
void shutOutBranches(std::vector<Side>& sides, std::span<const Side> before, const RowSet& rows,
                     Random& random) {
    Cells far{rows.cells().values(Eigen::VectorXi::Zero(6000), Eigen::all), std::vector<std::size_t>(6000)};
    for (Eigen::Index column = 0; column < far.values.cols(); ++column) {
        const Extent& extent = rows.points().extents()[column];
        for (double& cell : far.values.col(column))
            cell = extent.mean +
                   extent.span() * random.normal() * (random.below(far.values.cols()) < 2 ? 3 : 0.2);
    }
    Fence fence(far, rows.count(), {});
    for (const Side& side : sides)
        fence.add(side);
    for (const Side& range : before) {
        if (range.kind != Kind::Range ||
            !(fence.inside() && refusedBy({range.form, range.limit + rows.reach(range.form) / 4}, far)).any())
            continue;
        fence.add(range);
        sides.push_back(range);
    }
}

} // namespace

void addCurves(std::vector<Side>& sides, const CurveTask& task, Reporter& reporter, Random& random) {
    if (task.columns.size() < 2 || task.rows.count() < 30)
        return;
    const std::vector<Side> straight = withAllRanges(sides, task, [&] { return reporter.newId(); });
    Search search(straight, task, {2500, surroundingsNeeded(task.rows.points().width()), 4}, random);
    std::size_t curves = 0;
    for (; curves < 4 + task.columns.size(); ++curves) {
        const Bid bid = search.bestBid();
        if (!(bid.profit > 0) || !search.accept(bid, reporter.newId()))
            break;
        reporter.showSides(Stage::Curves, search.fence().sides());
    }
    if (curves == 0)
        return;
    sides = search.fence().sides();
    shutOutBranches(sides, straight, task.rows, random);
    for (Side& side : sides)
        side.limit = isLinear(side.form) ? side.limit : task.rows.top(side.form, 1)[0].height;
}

bool wantsCurve(std::vector<Side> sides, const CurveTask& task, Random& random) {
    if (task.columns.size() < 2 || task.columns.size() > 8 || task.rows.count() < 100)
        return false;
    const Search search(withAllRanges(std::move(sides), task, [] { return 0; }), task, {500, 4000, 2},
                        random);
    const Bid bid = search.bestBid();
    return bid.profit > 15 && bid.isEven;
}

} // namespace fenceline
