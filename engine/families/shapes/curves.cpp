#include "engine/families/shapes/curves.h"

#include "engine/base/parallel.h"
#include "engine/eql/bends.h"
#include "engine/families/shapes/curve_growth.h"
#include "engine/families/shapes/curve_snap.h"
#include "engine/measure/effort.h"
#include "engine/measure/exceptions.h"
#include "engine/measure/thresholds.h"

namespace fenceline {
namespace {

ShapeCandidate placedOn(ShapeCandidate curve, const Evidence& evidence, Fill fill) {
    const Edge edge = edgeOf(curve.form, evidence, fill, curve.isFitted ? curve.form.size() : 1);
    curve.limit = edge.top;
    curve.isSharp = edge.sharpness > -priceOfChance;
    curve.kind = curve.isSharp ? Kind::Rule : Kind::Envelope;
    return curve;
}

/// The bounds of one region, each fitted to what the others leave.
class CurveSearch {
public:
    CurveSearch(const Team& team, std::span<const RestedHead> planes, const Evidence& evidence, Fill fill)
        : team_(team), units_(team.units()), evidence_(evidence), fill_(fill),
          all_(evidence.sample().completeIn(team.frame().allColumns())) {
        std::vector<Survey::Side> sides;
        for (const Head& head : team.heads())
            if (head.isAwake() && !head.layer().isPlain()) {
                sides.push_back({head.side(), priceOfHead(head.side().form)});
                bounds_.push_back({team.idOf(head)});
            }
        for (const RestedHead& plane : planes) {
            sides.push_back({{plane.edge.form, plane.edge.limit}, plane.edge.price});
            bounds_.push_back({plane.edge.id, &plane});
        }
        leaveOutStrays(sides);
        const std::size_t inside = std::clamp(effort::probesForRow * rows_.size(),
                                              effort::fewestProbesForLaws, effort::mostProbesForLaws);
        PointSet probes =
            team.surveyor().draw(sides, inside, effort::drawsForProbeInside * effort::fewestProbesForLaws);
        units_.roundCells(probes);
        survey_ = Survey(std::move(probes), std::move(sides), rowCount_);
    }

    /// Grows each in turn. Returns whether one changed its terms.
    bool growAll(bool isFirst, const std::function<void()>& show) {
        bool hasChanged = false;
        for (std::size_t place = 0; place < bounds_.size(); ++place) {
            const Bound& bound = bounds_[place];
            if (survey_.isGone(place) ||
                (bound.plane != nullptr && !bound.plane->edge.isFitted && !bound.plane->isBlunt))
                continue;
            const Features before = curveAt(place).features;
            grow(place, isFirst);
            survey_.dropLosers();
            hasChanged = hasChanged || !std::ranges::is_permutation(before, curveAt(place).features);
            show();
        }
        return hasChanged;
    }

    /// Puts short curves in the place of each long one, where those cost less.
    void splitAll(const std::function<void()>& show, const std::function<std::size_t()>& newId) {
        for (std::size_t place = 0, count = bounds_.size(); place < count; ++place)
            if (!survey_.isGone(place) && bounds_[place].plane == nullptr &&
                curveAt(place).features.size() > 2 && split(place, newId))
                show();
    }

    /// Rows are strays by the bounds as they are now, and others come back.
    bool leaveOutStrays() { return leaveOutStrays(survey_.sides()); }
    bool leaveOutStrays(std::span<const Survey::Side> sides) {
        Mask isKept = Mask::Constant(std::ssize(all_.rows), true);
        for (const HalfSpace& side : sides)
            if (!side.form.empty())
                isKept = isKept && !all_.refusedBy(side.form, edgeOf(side.form, evidence_, fill_).reach);
        const std::size_t before = std::exchange(rowCount_, countOf(isKept));
        rows_ = all_.where(isKept, effort::rowsForLaws);
        return rowCount_ != before;
    }

    /// Rows may seem strays only because a curve has the wrong terms. So the bounds are grown again around
    /// all rows, and stay so unless that costs more than the exceptions do.
    void doubtStrays(const std::function<void()>& show) {
        const std::size_t strays = all_.size() - rowCount_;
        if (strays == 0 || strays > mostSlips(all_.size()))
            return;
        CurveSearch trial = *this;
        trial.keepsAll_ = true;
        trial.rows_ = all_.where(Mask::Constant(std::ssize(all_.rows), true), effort::rowsForLaws);
        trial.growAll(true, [] {});
        const bool holdsAll = std::ranges::all_of(trial.survey_.sides(), [&](const HalfSpace& side) {
            return isLinear(side.form) || edgeOf(side.form, evidence_, fill_).reach == infinity;
        });
        if (!holdsAll || trial.survey_.cost() > survey_.cost() + priceOfPicking(strays, all_.size()))
            return;
        survey_ = trial.survey_;
        bounds_ = trial.bounds_;
        leaveOutStrays();
        show();
    }

    std::vector<ShapeCandidate> shown() const {
        std::vector<ShapeCandidate> all;
        for (std::size_t place = 0; place < bounds_.size(); ++place)
            if (const HalfSpace& side = survey_.sides()[place]; !survey_.isGone(place))
                all.push_back({.form = side.form, .limit = side.limit, .id = bounds_[place].id});
        return all;
    }

    Curves written(std::span<const RestedHead> planes) const {
        Curves found{.shareInside = static_cast<double>(countOf(survey_.inside()) + 1) /
                                    static_cast<double>(survey_.probes().size())};
        std::vector<std::size_t> places;
        for (const RestedHead& plane : planes)
            found.tangents.push_back(plane.edge.id);
        for (std::size_t place = 0; place < bounds_.size(); ++place)
            if (!survey_.isGone(place) && bounds_[place].plane == nullptr)
                places.push_back(place);
            else if (!survey_.isGone(place))
                std::erase(found.tangents, bounds_[place].id);
        found.thinsOut = std::erase_if(places, [this](std::size_t place) {
                             return survey_.densityAlong(place, rows_) < threshold::thinShell;
                         }) > 0;
        found.curves.resize(places.size());
        parallelFor(places.size(), [&](std::size_t index) { found.curves[index] = written(places[index]); });
        std::erase_if(found.curves,
                      [](const GrownCurve& curve) { return columnsOf(curve.edge.form).size() < 2; });
        return found;
    }

private:
    /// Where a side of the survey came from.
    struct Bound {
        std::size_t id = 0;                ///< Its head's, unless it is a piece of a curve.
        const RestedHead* plane = nullptr; ///< For as long as it is that plane.
    };

    CurveFit curveAt(std::size_t place) const { return curveOf(survey_.sides()[place]); }
    Survey::Side priced(const CurveFit& curve) const {
        return {curve.side, units_.priceOf(curve.features, rowCount_)};
    }

    CurveGround groundOf(std::size_t place, const Mask& probes) const {
        return CurveGround(rows_, survey_.probes().where(probes), rowCount_)
            .around(survey_.sides()[place], rows_.size(), effort::probesAlongLaw);
    }

    /// Takes the curve in this place, if that lowers the cost once the bounds that it makes needless are
    /// gone.
    void hear(std::size_t place, const CurveFit& curve) {
        const bool isPlane = bounds_[place].plane != nullptr;
        if (!std::isfinite(curve.gain) || (isPlane && isStraight(curve.side.form)))
            return;
        Survey trial = survey_;
        trial.favour(place, priced(curve));
        if (trial.cost() < survey_.cost() - (isPlane ? priceOfChance : 0)) {
            survey_ = std::move(trial);
            bounds_[place].plane = nullptr;
        }
    }

    void grow(std::size_t place, bool isFirst) {
        CurveGround ground = groundOf(place, survey_.leftTo(place));
        CurveFit curve = curveAt(place);
        if (bounds_[place].plane == nullptr) {
            curve = refit(curve, curve.features, ground);
            curve = keepsAll_ ? curve : pastStrays(std::move(curve), ground);
            rows_ = ground.rows;
            if (std::isfinite(curve.gain))
                survey_.set(place, priced(curve));
        }
        // Dropping terms from many and adding them to few end in different places.
        std::array<CurveFit, 2> ends;
        together([&] { ends[0] = grown(curve, units_, ground); },
                 [&] {
                     ends[1] = curve.features.size() > 2 && !isLinear(curve.side.form)
                                   ? grown(simplest(curve, units_, ground), units_, ground)
                                   : CurveFit();
                 });
        hear(place,
             std::ranges::max(ends, {}, [&](const CurveFit& end) { return profitOf(end, units_, ground); }));
        // One law may be worth several pieces, which hide from it most of what it would gain.
        if (isFirst || survey_.isGone(place) || bounds_[place].plane != nullptr)
            return;
        if (const Mask wider = leftByUnrelated(place); countOf(wider) > countOf(survey_.leftTo(place)))
            hear(place, grown(curveAt(place), units_, groundOf(place, wider)));
    }

    bool split(std::size_t place, const std::function<std::size_t()>& newId) {
        const Survey before = survey_;
        const std::vector<Bound> bounds = bounds_;
        const std::vector<CurveFit> pieces =
            piecesOf(curveAt(place), units_, groundOf(place, survey_.leftTo(place)));
        survey_.set(place, {});
        for (const CurveFit& piece : pieces) {
            survey_.set(bounds_.size(), priced(piece));
            bounds_.push_back({newId()});
        }
        survey_.dropLosers();
        // Pieces that leave most of the gap open are not worth growing.
        const bool isPromising = survey_.cost() - before.cost() < before.gainOf(place) / effort::partsOfFace;
        for (std::size_t piece = bounds.size(); piece < bounds_.size() && isPromising; ++piece)
            if (!survey_.isGone(piece))
                grow(piece, true);
        survey_.dropLosers();
        if (survey_.cost() < before.cost())
            return true;
        survey_ = before;
        bounds_ = bounds;
        return false;
    }

    /// The probes that no bound refuses which has a column that this one lacks.
    Mask leftByUnrelated(std::size_t place) const {
        Mask left = Mask::Constant(std::ssize(survey_.probes().rows), true);
        const Columns own = columnsOf(survey_.sides()[place].form);
        for (std::size_t other = 0; other < bounds_.size(); ++other)
            if (!std::ranges::includes(own, columnsOf(survey_.sides()[other].form)))
                left = left && !survey_.refusedBy(other);
        return left;
    }

    /// Whether its head refuses about what it does.
    bool isFoundByHead(std::size_t place, const CurveGround& ground, const ShapeCandidate& edge) const {
        if (bounds_[place].id >= mostNetworks)
            return false;
        const Head& head = team_.heads()[bounds_[place].id - team_.firstId()];
        const HalfSpace learned = head.side();
        const Mask byHead = ground.probes.refusedBy(learned.form, learned.limit);
        const Mask byLaw = ground.probes.refusedBy(edge.form, edge.limit);
        return head.hasTravelled() && isLinear(learned.form) == isLinear(edge.form) &&
               (byHead && byLaw).select(ground.weights, 0).sum() >
                   threshold::sharedWithHead * (byHead || byLaw).select(ground.weights, 0).sum();
    }

    GrownCurve written(std::size_t place) const {
        const auto ground = std::make_shared<const CurveGround>(groundOf(place, survey_.leftTo(place)));
        ShapeCandidate edge = placedOn(snapCurve(curveAt(place), units_, *ground), evidence_, fill_);
        edge.id = bounds_[place].id;
        edge.price = survey_.sides()[place].price;
        edge.origin = isFoundByHead(place, *ground, edge) ? Origin::Head : Origin::Refinement;
        return {edge, ground};
    }

    const Team& team_;
    const Units& units_;
    const Evidence& evidence_;
    Fill fill_;
    PointSet all_;
    PointSet rows_; ///< Enough of those that are no strays.
    std::size_t rowCount_ = 0;
    bool keepsAll_ = evidence_.keepsAll();
    std::vector<Bound> bounds_;
    Survey survey_;
};

} // namespace

Curves proposeCurves(const Team& team, std::span<const RestedHead> planes, const Evidence& evidence,
                     Fill fill, const std::function<void(std::span<const ShapeCandidate>)>& watcher,
                     const std::function<std::size_t()>& newId) {
    if (!team.isBent())
        return {};
    CurveSearch search(team, planes, evidence, fill);
    const auto show = [&] { watcher(search.shown()); };
    search.growAll(true, show);
    search.splitAll(show, newId);
    search.leaveOutStrays();
    for (int pass = 1; pass < effort::passesOverLaws; ++pass)
        if (const bool hasChanged = search.growAll(false, show); !search.leaveOutStrays() && !hasChanged)
            break;
    search.doubtStrays(show);
    return search.written(planes);
}

ShapeCandidate rested(const GrownCurve& curve, const Evidence& evidence, Fill fill) {
    ShapeCandidate edge = curve.edge;
    if (edge.isFitted) {
        CurveGround ground = *curve.ground;
        ground.rows = evidence.sample().completeIn(columnsOf(edge.form));
        ground.rows = ground.rows.where(!ground.rows.refusedBy(edge.form, edge.limit));
        const CurveFit whole = curveOf({edge.form, edge.limit});
        if (const CurveFit again = refit(whole, whole.features, ground); std::isfinite(again.gain))
            edge.form = plus({}, again.side.form, std::abs(whole.weights[0] / again.weights[0]));
    }
    return placedOn(edge, evidence, fill);
}

std::vector<ShapeCandidate> proposeUnevenCurves(std::span<const ShapeCandidate> curves,
                                                const Evidence& evidence) {
    std::vector<ShapeCandidate> sharp;
    for (const ShapeCandidate& curve : curves)
        if (curve.form.size() <= columnsOf(curve.form).size() + 1 &&
            edgeOf(curve.form, evidence, Fill::Unknown, curve.form.size()).sharpness > curve.price)
            sharp.push_back(placedOn(curve, evidence, Fill::Unknown));
    return sharp;
}

} // namespace fenceline
