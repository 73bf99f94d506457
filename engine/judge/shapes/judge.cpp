#include "engine/judge/shapes/judge.h"

#include "engine/base/parallel.h"
#include "engine/data/row_list.h"
#include "engine/judge/selection.h"
#include "engine/judge/shapes/lasting_bounds.h"
#include "engine/judge/shapes/placing.h"
#include "engine/judge/shapes/redundancy.h"
#include "engine/judge/shapes/sense.h"
#include "engine/measure/thresholds.h"

namespace fenceline {
namespace {

/// The total rather than a part, so that the parts' rules stay short.
std::size_t widestColumn(const Form& form, const Evidence& evidence) {
    const auto rank = [&](const Term& term) {
        const auto isOnItsSide = [&](const Term& each) { return each.coefficient * term.coefficient > 0; };
        return std::tuple(!term.curve, std::ranges::count_if(form, isOnItsSide) == 1,
                          term.curve ? 0 : deviationOf(evidence.sample().knownHeights({term})),
                          std::ranges::find(evidence.columns(), term.column));
    };
    return std::ranges::max(form, {}, rank).column;
}

} // namespace

Judge::Judge(Evidence evidence, std::span<const Constraint> pinned)
    : evidence_(std::move(evidence)), pins_(pinned.begin(), pinned.end()), pinned_(halfSpaces(pinned)),
      free_(evidence_.columns()), clusters_(firstRows(free_.size())) {
    for (const std::size_t column : evidence_.columns())
        for (const double sign : {-1, 1})
            rules_.push_back({.form = {{column, sign}},
                              .price = priceOfNumber(evidence_.sample().size()) + priceOfChance,
                              .kind = Kind::Range,
                              .origin = Origin::ColumnRange,
                              .id = mostNetworks + column});
    std::vector<RowList> strays(rules_.size());
    parallelFor(rules_.size(), [&](std::size_t end) {
        if (!runsAhead(rules_[end].form[0], evidence_))
            strays[end] = straysBeyond(rules_[end].form, evidence_);
    });
    // Tails that the test misreads in column after column must not cost the table its rows.
    RowList all;
    std::ranges::stable_sort(strays, {}, &RowList::size);
    for (const RowList& some : strays)
        if (RowList more = united(all, some); some.size() > mostExceptions(evidence_.count()) ||
                                              more.size() <= 2 * mostExceptions(evidence_.count()))
            all = std::move(more);
    evidence_.setAside(all);

    std::vector<Edge> edges(rules_.size());
    parallelFor(rules_.size(), [&](std::size_t end) {
        edges[end] = edgeOf(rules_[end].form, evidence_);
        const std::vector<RankedRow> top = evidence_.top(rules_[end].form, 1);
        rules_[end].limit = top.empty() ? infinity : top.front().height;
        rules_[end].isSharp = edges[end].sharpness > priceOfChance;
    });
    hasRareMode_ = std::ranges::any_of(edges, &Edge::hasRareMode);
    std::erase_if(rules_, [](const ShapeCandidate& range) { return std::isinf(range.limit); });
}

bool Judge::excuse(const Form& form, double low, double high) {
    const RowList rows = evidence_.rowsOutside(form, low, high);
    const std::size_t distinct = std::ranges::count_if(rows, std::bind_front(&Evidence::counts, &evidence_));
    if (distinct > mostExceptions(evidence_.count()) ||
        evidence_.timeline().failsLately(evidence_.points().tableRows(rows), Strictness::Equation) ||
        !std::ranges::all_of(rows, std::bind_front(&Evidence::maySetAside, &evidence_)))
        return false;
    evidence_.setAside(rows);
    return true;
}

void Judge::admitEqualities(std::span<const ShapeCandidate> equalities) {
    std::vector<Dependent> solved = dependents_;
    for (const ShapeCandidate& equality : equalities) {
        if (evidence_.top(equality.form, 1).empty()) // All rows that have its cells are held out.
            continue;
        Form rest = equality.form;
        for (const Dependent& earlier : solved)
            rest = isLinear(rest) && isLinear(earlier.form) ? cancelled(rest, earlier.form, earlier.column)
                                                            : rest;
        // What adds only that one column is constant, though it is not, is a true law cut short.
        if (rest.size() < std::min<std::size_t>(2, equality.form.size()) ||
            !lastsAsEquality(equality, evidence_) ||
            !excuse(equality.form, equality.limit - equality.allowance, equality.limit + equality.allowance))
            continue;
        equalities_.push_back(bandOf(equality.form, evidence_));
        const std::size_t column = widestColumn(rest, evidence_);
        solved.push_back({column, rest});
        // Blanks may leave no row with all of those columns.
        if (const Eigen::VectorXd values = evidence_.sample().knownHeights(rest);
            values.size() > 0 && std::erase(free_, column) > 0)
            dependents_.push_back({column, rest, quantile(values, 0.5)});
    }
    shuffled_.reset();
}

void Judge::leaveOut(const Columns& computed) {
    computed_ = computed;
    for (const std::size_t column : computed)
        std::erase(free_, column);
}

void Judge::setAside(std::span<const std::size_t> tableRows) {
    RowList rows;
    for (const std::size_t tableRow : tableRows)
        if (const std::optional<std::size_t> row = evidence_.points().rowAt(tableRow))
            rows.push_back(*row);
    evidence_.setAside(rows);
}

void Judge::shuffle() {
    if (!shuffled_) {
        shuffled_ = std::make_shared<const PointSet>(shuffled(evidence_, dependents_));
        refusals_.clear();
        refusalsOn_.assign(clusters_.size(), {});
        for (const HalfSpace& pin : pinned_)
            noteRefusal(pin);
        for (const ShapeCandidate& rule : rules_)
            if (rule.form.size() > 1 || std::ranges::count(free_, rule.form[0].column) == 0)
                noteRefusal({rule.form, rule.limit});
    }
}

void Judge::noteRefusal(const HalfSpace& side) {
    if (!shuffled_)
        return;
    refusals_.push_back(
        {columnsOf(side.form), !shuffled_->refusedBy(side.form, side.limit + evidence_.noise(side.form))});
    for (const std::size_t column : refusals_.back().columns)
        refusalsOn_[column].push_back(refusals_.size() - 1);
}

std::pair<Mask, bool> Judge::allowedFor(const Columns& columns) const {
    // All rules together would leave no point to judge by. So those on its own columns count, and then those
    // that share a column with it, for as long as enough points are left.
    std::vector<std::size_t> others;
    for (const std::size_t column : columns)
        others = united(others, refusalsOn_[column]);
    const auto beyond = std::stable_partition(others.begin(), others.end(), [&](std::size_t other) {
        return std::ranges::includes(columns, refusals_[other].columns);
    });
    Mask allowed = Mask::Constant(std::ssize(shuffled_->rows), true);
    for (auto other = others.begin(); other != others.end(); ++other) {
        Mask fewer = allowed && refusals_[*other].kept;
        if (other >= beyond && threshold::backgroundLeft * countOf(fewer) < shuffled_->size())
            return {allowed, false};
        allowed.swap(fewer);
    }
    return {allowed, true};
}

double Judge::gainOf(const ShapeCandidate& rule) const {
    const Columns columns = columnsOf(rule.form);
    const bool isEnvelope = isTendency(rule);
    const auto [allowed, isComplete] = allowedFor(columns);
    // Envelopes that link its columns by way of others have said that they vary together, though the
    // background cannot show it. That leaves about one band for each column.
    const auto isLinked = [&](std::size_t column) { return clusters_[column] == clusters_[columns[0]]; };
    const auto isOtherSide = [other = negated(rule.form)](const ShapeCandidate& each) {
        return each.form == other;
    };
    if (isEnvelope && !isComplete && std::ranges::all_of(columns, isLinked) &&
        std::ranges::none_of(rules_, isOtherSide))
        return 0;
    ShapeCandidate widened = rule;
    widened.limit += evidence_.noise(rule.form);
    const Eigen::VectorXd rows = evidence_.sample().knownHeights(rule.form);
    if (rows.size() == 0)
        return 0;
    const double gain = fenceline::gainOf(widened, rows, shuffled_->heights(rule.form), allowed);
    // With rows enough any tendency pays, but nobody reads one that refuses less than a row in forty.
    const double least = isEnvelope ? fenceline::gainOf(chance / 2, rows.size()) : 0;
    const double exceptions = priceOfPicking((rows.array() > widened.limit).count(), rows.size());
    // One that will not last must not keep out one that would.
    return gain - exceptions > least && lastingPartOf(rule, evidence_) ? gain - exceptions : 0;
}

void Judge::admit(std::vector<ShapeCandidate> candidates) {
    std::erase_if(candidates, [&](const ShapeCandidate& rule) {
        const Columns columns = columnsOf(rule.form);
        return std::ranges::find_first_of(columns, computed_) != columns.end();
    });
    dropNonsense(candidates, evidence_);
    if (candidates.empty())
        return;
    shuffle();
    std::vector<Candidate> prices;
    prices.reserve(candidates.size());
    for (const ShapeCandidate& rule : candidates)
        prices.push_back({rule.price});
    select(prices, {[&](std::size_t place) { return gainOf(candidates[place]); },
                    [&](std::size_t place) { accept(candidates[place]); }});
    // The background cannot tell orderings apart that differ only by the rounding in an equality. So they all
    // come in, and those that follow from another will go.
    for (const Constraint& band : equalities_) {
        const auto isWithin = [columns = columnsOf(band.form)](const ShapeCandidate& rule) {
            return isOrdering(rule) && std::ranges::includes(columns, columnsOf(rule.form));
        };
        if (!band.isEquality() && std::ranges::any_of(rules_, isWithin))
            for (const ShapeCandidate& rule : candidates)
                if (isWithin(rule) && std::ranges::count(rules_, rule.form, &ShapeCandidate::form) == 0)
                    accept(rule);
    }
}

void Judge::admitCuts(std::span<const Example> examples,
                      const std::function<std::vector<ShapeCandidate>(const InfeasibleRows&)>& propose) {
    if (examples.empty())
        return;
    std::vector<Constraint> fixed = pins_;
    fixed.insert(fixed.end(), equalities_.begin(), equalities_.end());
    InfeasibleRows& infeasible = infeasible_.emplace(examples, fixed, evidence_);
    for (const ShapeCandidate& rule : rules_)
        infeasible.settle(rule, evidence_);
    const auto profit = [&](const ShapeCandidate& cut) {
        // A cut that corrects a plane need not name its columns again.
        const auto isCorrected = [&](const ShapeCandidate& rule) {
            return std::ranges::equal(rule.form, cut.form, [](const Term& one, const Term& other) {
                return one.isLike(other) && one.coefficient * other.coefficient > 0;
            });
        };
        const double saved = cut.form.size() > 1 && std::ranges::any_of(rules_, isCorrected)
                                 ? priceOfColumns(cut.form.size(), cut.form.size())
                                 : 0;
        return infeasible.split(cut.form, evidence_, cut.isFixed || cut.kind == Kind::Envelope).gain -
               cut.price + saved;
    };
    for (std::vector<ShapeCandidate> cuts = propose(infeasible); !cuts.empty(); cuts = propose(infeasible)) {
        const ShapeCandidate cut = std::ranges::max(cuts, {}, profit);
        const std::size_t before = infeasible.admitted().size();
        if (!(profit(cut) > 0))
            return;
        accept(cut);
        infeasible.settle(cut, evidence_);
        if (infeasible.admitted().size() == before)
            return;
    }
}

void Judge::accept(ShapeCandidate rule, Fill fill) {
    if (std::ranges::count(rules_, rule.form, &ShapeCandidate::form) > 0 && rule.form.size() > 1 &&
        !rule.isFixed)
        return;
    // The rows beyond the sample may prove a law wrong.
    if (rule.isFixed && !excuse(rule.form, -infinity, rule.limit + evidence_.noise(rule.form)))
        return;
    // Among records, that a row is unusual in two columns at once makes it no fault.
    if (!rule.isFixed && !rule.isSpare && !(isTendency(rule) && evidence_.holdsRecords())) {
        RowList strays = straysBeyond(rule.form, evidence_, fill, rule.isFitted);
        std::erase_if(strays, [&](std::size_t row) {
            return evidence_.points().valueOf(rule.form, row) <= rule.limit;
        });
        evidence_.setAside(strays);
    }
    noteRefusal({rule.form, rule.limit});
    if (const Columns columns = columnsOf(rule.form); isTendency(rule))
        for (const std::size_t column : columns)
            std::ranges::replace(clusters_, std::size_t{clusters_[column]},
                                 std::size_t{clusters_[columns[0]]});
    std::erase_if(rules_, [&](const ShapeCandidate& other) {
        return other.form == rule.form && other.limit >= rule.limit;
    });
    rules_.push_back(std::move(rule));
}

FeasibleRegion Judge::regionIn(const PointSet& rows, const PointSet& points) const {
    FeasibleRegion region(rows, points, pinned_);
    std::vector<ShapeCandidate> within;
    std::ranges::copy_if(rules_, std::back_inserter(within),
                         [&](const ShapeCandidate& rule) { return liesIn(rule.form, points); });
    region.add(std::move(within));
    return region;
}

void Judge::adopt(const FeasibleRegion& region, Fill fill) {
    std::erase_if(rules_, [&](const ShapeCandidate& rule) { return liesIn(rule.form, region.rows()); });
    shuffled_.reset();
    for (const ShapeCandidate& rule : region.rules())
        accept(rule, fill);
}

bool Judge::isSettledByPin(const Form& form) const {
    // A pin on the same columns that ranks the rows all but alike has the say, wherever it puts its bound.
    return std::ranges::any_of(pinned_, [&](const HalfSpace& pin) {
        if (!std::ranges::equal(pin.form, form, {}, &Term::column, &Term::column) ||
            columnsOf(pin.form) != columnsOf(form))
            return false;
        const double factor = form[0].coefficient / pin.form[0].coefficient;
        const auto centred = [&](const Form& each) {
            const Eigen::VectorXd heights = evidence_.sample().knownHeights(each);
            return Eigen::VectorXd(heights.array() - heights.mean()).stableNormalized();
        };
        // An equality's form ranks no rows, and only its coefficients can be compared.
        const auto isSame = [factor](const Term& one, const Term& other) {
            return std::abs(factor * one.coefficient / other.coefficient - 1) < threshold::sameRatio;
        };
        return (factor > 0 && std::ranges::equal(pin.form, form, isSame)) ||
               centred(pin.form).dot(centred(form)) > threshold::sameRanking;
    });
}

void Judge::keepWhatLasts() {
    std::vector<std::optional<ShapeCandidate>> parts(rules_.size());
    parallelFor(parts.size(),
                [&](std::size_t index) { parts[index] = lastingPartOf(rules_[index], evidence_); });
    rules_.clear();
    for (std::optional<ShapeCandidate>& part : parts)
        if (part)
            rules_.push_back(std::move(*part));
    std::erase_if(equalities_, [this](const Constraint& each) { return fixesTime(each, evidence_); });
}

void Judge::close() {
    // Among many rows, strays that passed for a tail or a mode may stand clear now that others are gone.
    if (evidence_.count() > evidence_.sample().size() && evidence_.setAsideCount() > 0)
        for (const ShapeCandidate& rule : rules_)
            if (rule.kind == Kind::Range && rule.isSharp)
                evidence_.setAside(straysBeyond(rule.form, evidence_));
    // Strays of one rule may have been all that another's column had.
    std::erase_if(rules_, [this](const ShapeCandidate& rule) {
        const Eigen::VectorXd heights = evidence_.sample().knownHeights(rule.form);
        const auto isConstant = [&](const Constraint& each) {
            return columnsOf(each.form) == columnsOf(rule.form);
        };
        return (heights.size() == 0 && evidence_.top(rule.form, 1).empty()) || isSettledByPin(rule.form) ||
               (rule.kind == Kind::Range && std::ranges::any_of(equalities_, isConstant));
    });
    if (infeasible_)
        infeasible_->setCeilings(rules_, evidence_);
    keepWhatLasts();
    std::vector<HalfSpace> known = halfSpaces(equalities_);
    known.insert(known.end(), pinned_.begin(), pinned_.end());
    dropImplied(rules_, known, evidence_.extents(), true);
    std::erase_if(equalities_, [this](const Constraint& each) {
        return isSettledByPin(each.form) && isSettledByPin(negated(each.form));
    });
}

} // namespace fenceline
