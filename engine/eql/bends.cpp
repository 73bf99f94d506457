#include "engine/eql/bends.h"

#include "engine/base/parallel.h"
#include "engine/data/row_list.h"
#include "engine/geometry/heights.h"
#include "engine/measure/effort.h"
#include "engine/measure/price.h"
#include "engine/measure/tail.h"
#include "engine/measure/thresholds.h"
namespace fenceline {
namespace {

/// Without the rows that it rests on.
double sharpnessOf(const Form& form, const PointSet& rows) {
    const std::vector<double> top =
        heightsOf(highestOf(rows.heights(form), threshold::rowsInLongGap + form.size()));
    return sharpness(std::span(top).subspan(std::min(form.size(), top.size()) - 1));
}

/// Whether it has squares of both signs.
bool isSaddle(const Form& form) {
    const auto hasSquare = [&](double sign) {
        return std::ranges::any_of(form, [sign](const Term& term) {
            return term.curve && term.curve->primitive == Primitive::Square && sign * term.coefficient > 0;
        });
    };
    return hasSquare(1) && hasSquare(-1);
}

class BendSearch {
public:
    BendSearch(const Units& units, const Frame& frame, const PointSet& rows, const Survey& survey,
               bool followsTrend)
        : units_(units), frame_(frame), rows_(rows), sides_(survey.sides()), survey_(survey),
          isBent_(!std::ranges::all_of(sides_, isLinear, &HalfSpace::form)), followsTrend_(followsTrend) {}

    std::vector<Bend> run() const {
        std::vector<RankedRow> suspects;
        // Among even rows a tangent is the bluntest line. Where they thin out, it is the one that cuts off
        // most.
        for (std::size_t side = 0; side < sides_.size(); ++side)
            suspects.push_back({followsTrend_ ? static_cast<double>(countOf(survey_.refusedBy(side)))
                                              : -sharpnessOf(sides_[side].form, rows_),
                                side});
        sortByHeight(suspects);
        suspects.resize(std::min(suspects.size(), (isBent_ ? 2 : 1) * effort::headsTriedForBend));
        const CurveGround inside(rows_, survey_.probes().where(survey_.inside()), rows_.size());
        // An edge all round shows in the corners, and a hole in one spot.
        std::vector<std::vector<RankedRow>> aims{
            highestOf(frame_.place(inside.probes).rowwise().squaredNorm(),
                      inside.probes.size() / effort::probesForCorner)};
        for (const RankedRow& spot : emptySpots(inside, units_.columns(), effort::spotsTried))
            aims.push_back({spot});
        std::vector<Bend> bends(suspects.size() + aims.size());
        parallelFor(bends.size(), [&](std::size_t place) {
            bends[place] = place < suspects.size() ? bendOf(suspects[place].row)
                                                   : bendAround(aims[place - suspects.size()], inside);
        });
        return bends;
    }

private:
    static double priceOf(const CurveFit& curve) { return priceOfHead(curve.side.form); }

    /// With this curve in this place, and without the sides that are then idle.
    Survey with(std::size_t side, const CurveFit& curve) const {
        Survey trial = survey_;
        trial.favour(side, {curve.side, priceOf(curve)});
        return trial;
    }

    /// The columns that weigh most in a form, or else all, if they are few enough to multiply.
    Columns weightiestIn(const Form& form) const {
        std::vector<RankedRow> ranking;
        for (const Term& term : form)
            if (!term.curve)
                ranking.push_back(
                    {std::abs(term.coefficient) * units_.extentOf(term.column).span(), term.column});
        sortByHeight(ranking);
        Columns columns = units_.columns();
        if (columns.size() <= effort::mostMultipliedColumns)
            return columns;
        columns.clear();
        for (std::size_t place = 0; place < std::min(ranking.size(), effort::mostMultipliedColumns); ++place)
            columns.push_back(ranking[place].row);
        return columns;
    }

    /// The best way to add to these features, as tried from the fitter's face.
    CurveFit bestWith(const Features& own, const Columns& main, const CurveFitter& fitter,
                      double plainGain) const {
        const Columns& columns = units_.columns();
        const Features base = joined(units_.powers(columns, 1), own);
        Columns ownColumns;
        for (const Form& feature : own)
            ownColumns = united(ownColumns, columnsOf(feature));
        const Features squared = joined(base, units_.powers(columns, 2));
        std::vector<Features> choices{squared, joined(squared, units_.products(main)),
                                      joined(base, units_.plain(Primitive::Log, columns))};
        // A power product is a plane in logarithms, and needs no more numbers than a line.
        if (own.size() > 1 && std::ranges::all_of(own, isLinear))
            for (const Columns& some : {ownColumns, columns})
                choices.push_back(units_.plain(Primitive::Log, some));
        if (isBent_)
            choices.push_back(joined(squared, joined(units_.powers(main, 3), units_.powers(main, 4))));
        std::erase_if(choices, [this](const Features& each) {
            return followsTrend_ && each.size() > 2 * units_.columns().size();
        });
        CurveFit best;
        const auto hear = [&](const Features& features, int rounds) {
            if (!std::ranges::all_of(features,
                                     [&](const Form& each) { return std::ranges::count(base, each) > 0; }))
                if (CurveFit next = fitter.fit(features, rounds);
                    next.gain - priceOf(next) > best.gain - priceOf(best))
                    best = std::move(next);
        };
        for (auto choice = choices.begin(); choice != choices.end(); ++choice)
            if (std::find(choices.begin(), choice, *choice) == choice)
                hear(*choice, effort::roundsOfFit);
        // Functions are many, so they wait until there is a bend to follow.
        const bool hasPaid = best.gain - priceOf(best) > plainGain + threshold::priceOfBend;
        if (std::isfinite(best.gain) &&
            (followsTrend_ || !(hasPaid && columns.size() <= effort::mostColumnsWithFunctions)))
            return best;
        if (!std::isfinite(best.gain))
            for (const Features& more : {units_.powers(columns, -1), units_.plain(Primitive::Sqrt, columns)})
                hear(joined(base, more), effort::roundsOfFit);
        for (const std::size_t column : std::ranges::any_of(own, hasInnerWeights) ? Columns() : main)
            for (const Features& function : units_.functionsOf(column))
                hear(joined(base, function), 2);
        return best;
    }

    Bend verdict(std::size_t side, CurveFit curve, const CurveFit& plain, CurveGround& ground) const {
        curve = refit(curve, curve.features, ground);
        if (!std::isfinite(curve.gain) || !(followsTrend_ || seemsFilledWith(side, curve)))
            return {};
        if (!followsTrend_)
            curve = pastStrays(std::move(curve), ground);
        if (!std::isfinite(curve.gain))
            return {};
        const bool hasStrays = ground.rows.size() < rows_.size();
        const Survey before = with(side, hasStrays ? refit(plain, plain.features, ground) : plain);
        const Survey after = with(side, curve);
        std::vector<std::size_t> tangents;
        for (std::size_t other = 0; other < sides_.size(); ++other)
            if (after.isGone(other) && !before.isGone(other))
                tangents.push_back(other);
        // The product of two lines is a curve too, so saving the price of one shows no bend.
        const bool mayMimic =
            !isBent_ && !tangents.empty() &&
            (curve.features.size() > 2 * units_.columns().size() || isSaddle(curve.side.form));
        const double mimicked = mayMimic ? sides_[tangents.front()].price : 0;
        const double profit = before.cost() - after.cost() - std::max(threshold::priceOfBend, mimicked);
        if (after.isGone(side) || !(profit > 0))
            return {};
        // Where the probes do not follow the rows' density, a gain means nothing. But a first curve along a
        // deep notch is rough, and leaves room.
        const double density = isBent_ ? 1 : after.densityAlong(side, ground.rows);
        const bool isDeep = !followsTrend_ && profit > priceOf(curve);
        if ((density < threshold::thinShell && !isDeep) || density > threshold::crowdedShell)
            return {};
        return {side, std::move(curve), std::move(tangents), profit};
    }

    bool seemsFilledWith(std::size_t side, const CurveFit& curve) const {
        Survey trial = survey_;
        trial.set(side, {curve.side});
        return seemsFilled(trial, frame_);
    }

    /// What is left to the side and to the lines that face most nearly its way, which may be tangents of one
    /// curve.
    Mask leftToNeighbours(std::size_t side) const {
        const PointSet some = rows_.first(effort::rowsAtAGlance);
        const auto wayOf = [&](std::size_t each) {
            const Eigen::VectorXd heights = some.heights(sides_[each].form);
            return Eigen::VectorXd(heights.array() - heights.mean()).normalized();
        };
        const Eigen::VectorXd own = wayOf(side);
        Eigen::VectorXd cosines(sides_.size());
        for (std::size_t other = 0; other < sides_.size(); ++other)
            cosines[static_cast<Eigen::Index>(other)] =
                isLinear(sides_[other].form) ? own.dot(wayOf(other)) : 0;
        Survey open = survey_;
        for (const RankedRow& neighbour :
             highestOf(cosines, units_.columns().size() + 1, threshold::neighbouringLines))
            open.set(neighbour.row, {});
        return open.leftTo(side);
    }

    Bend bendOf(std::size_t side) const {
        const CurveFit now = curveOf(sides_[side]);
        const CurveGround closed =
            CurveGround(rows_, survey_.probes().where(survey_.leftTo(side)), rows_.size())
                .around(now.side, rows_.size(), effort::probesNearCurve);
        const CurveFit plain = refit(now, joined(units_.powers(units_.columns(), 1), now.features), closed);
        CurveGround ground(rows_, survey_.probes().where(leftToNeighbours(side)), rows_.size());
        const CurveGround near = ground.around(now.side, effort::rowsNearCurve, effort::probesNearCurve);
        const CurveFit curve =
            bestWith(now.features, weightiestIn(now.side.form), CurveFitter(near, now),
                     near.gainOf(near.probes.heights(plain.side.form), plain.side.limit) - priceOf(plain));
        return std::isfinite(plain.gain) ? verdict(side, curve, plain, ground) : Bend();
    }

    Bend bendAround(std::vector<RankedRow> aim, CurveGround ground) const {
        const CurveFitter fitter(ground, std::move(aim));
        const CurveFit plain = fitter.fit(units_.powers(units_.columns(), 1), effort::roundsOfFit);
        const CurveFit curve =
            bestWith({}, weightiestIn(plain.side.form), fitter, std::max(plain.gain - priceOf(plain), 0.0));
        Bend bend = verdict(sides_.size(), curve, plain, ground);
        // A line that bends is better to watch than a curve that appears.
        if (!isBent_ && !bend.tangents.empty())
            bend.side = bend.tangents.front();
        return bend;
    }

    const Units& units_;
    const Frame& frame_;
    const PointSet& rows_;
    std::span<const Survey::Side> sides_;
    const Survey& survey_;
    bool isBent_;
    bool followsTrend_;
};

} // namespace

bool seemsFilled(const Survey& survey, const Frame& frame) {
    const PointSet inside = survey.probes().where(survey.inside());
    const double spread =
        frame.place(inside).squaredNorm() / static_cast<double>(frame.width() * std::ssize(inside.rows));
    return spread < threshold::spreadOfEvenRegion && 1 / spread < threshold::spreadOfEvenRegion;
}

double priceOfHead(const Form& form) {
    // A function is the best of many.
    const auto functions =
        std::ranges::count_if(form, [](const Term& term) { return hasInnerWeights({term}); });
    return 2 * priceOfChance +
           (threshold::priceOfUnit + std::log(std::max<std::size_t>(columnsOf(form).size(), 1))) *
               static_cast<double>(std::ssize(form) + 2 * functions);
}

std::vector<Bend> findBends(const Units& units, const Frame& frame, const PointSet& rows, Survey survey,
                            bool followsTrend) {
    // A head that has yet to settle needs no more units for that.
    std::vector<CurveFit> rested(survey.sides().size());
    parallelFor(rested.size(), [&](std::size_t side) {
        const CurveFit now = curveOf(survey.sides()[side]);
        rested[side] =
            refit(now, now.features, {rows, survey.probes().where(survey.leftTo(side)), rows.size()});
    });
    for (std::size_t side = 0; side < rested.size(); ++side)
        if (std::isfinite(rested[side].gain))
            survey.set(side, {rested[side].side, priceOfHead(rested[side].side.form)});
    std::vector<Bend> bends = BendSearch(units, frame, rows, survey, followsTrend).run();
    std::erase_if(bends, [](const Bend& bend) { return !(bend.profit > 0); });
    std::ranges::stable_sort(bends, std::greater(), &Bend::profit);
    // Two trials often find one curve.
    Mask isOpen = survey.inside();
    std::vector<std::size_t> taken;
    std::erase_if(bends, [&](const Bend& bend) {
        const Mask refused = survey.probes().refusedBy(bend.curve.side.form, bend.curve.side.limit);
        const bool isKnown = 2 * countOf(isOpen && refused) <= countOf(survey.inside() && refused) ||
                             (bend.side < survey.sides().size() && std::ranges::count(taken, bend.side) > 0);
        if (!isKnown) {
            isOpen = isOpen && !refused;
            taken.push_back(bend.side);
        }
        return isKnown;
    });
    return bends;
}

} // namespace fenceline
