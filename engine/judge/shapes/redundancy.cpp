#include "engine/judge/shapes/redundancy.h"

#include "engine/data/row_list.h"
#include "engine/geometry/domain.h"
#include "engine/geometry/lp.h"
#include "engine/measure/effort.h"
#include "engine/measure/thresholds.h"
#include "engine/model/number.h"

#include <set>

namespace fenceline {
namespace {

/// Asks how far a side's form can go without it. Straight sides alone count, in standardised columns.
class Reach {
public:
    Reach(std::vector<HalfSpace> sides, std::span<const Extent> extents)
        : sides_(std::move(sides)), isOff_(sides_.size()), sidesOn_(extents.size()) {
        for (std::size_t index = 0; index < sides_.size(); ++index) {
            HalfSpace& side = sides_[index];
            side = isLinear(side.form) ? standardised({side}, extents).front() : HalfSpace{{}, infinity};
            for (const Term& term : side.form)
                sidesOn_[term.column].push_back(index);
        }
    }

    double limit(std::size_t side) const { return sides_[side].limit; }

    /// At most `more` past its limit.
    double without(std::size_t side, double more) {
        const auto& [form, limit] = sides_[side];
        const std::vector<std::size_t> near = neighbours(side);
        if (near.size() <= 1 || (near.size() == 2 && isOpposite(near)))
            return limit + more;
        if (near != loaded_)
            load(near);
        program_->setLimit(placeOf(side), limit + more);
        const double reach = program_->maximise(renumbered(form)).value;
        program_->setLimit(placeOf(side), limit);
        return std::isfinite(reach) ? reach : limit + more;
    }

    void setOn(std::size_t side, bool isOn) {
        isOff_[side] = !isOn;
        if (std::ranges::binary_search(loaded_, side))
            program_->setLimit(placeOf(side), limitNow(side));
    }

private:
    /// The sides that are linked to it by their columns. In a wide table only the nearest count, which can
    /// miss that a side is implied, but never wrongly find it.
    std::vector<std::size_t> neighbours(std::size_t side) const {
        const std::size_t most = sidesOn_.size() <= effort::columnsAllLinked ? SIZE_MAX : effort::linkedSides;
        std::set<std::size_t> columns;
        std::vector<std::size_t> queue{side};
        std::set<std::size_t> near{side};
        for (std::size_t next = 0; next < queue.size(); ++next)
            for (const Term& term : sides_[queue[next]].form)
                if (columns.insert(term.column).second)
                    for (const std::size_t other : sidesOn_[term.column])
                        if ((near.size() < most || sides_[other].form.size() == 1) &&
                            near.insert(other).second)
                            queue.push_back(other);
        return {near.begin(), near.end()};
    }

    double limitNow(std::size_t side) const { return isOff_[side] ? infinity : sides_[side].limit; }
    bool isOpposite(std::span<const std::size_t> pair) const {
        return sides_[pair[0]].form == negated(sides_[pair[1]].form);
    }
    std::size_t placeOf(std::size_t side) const {
        return std::ranges::lower_bound(loaded_, side) - loaded_.begin();
    }
    Form renumbered(const Form& form) const {
        return withColumns(form, [this](std::size_t column) {
            return std::ranges::lower_bound(columns_, column) - columns_.begin();
        });
    }

    void load(const std::vector<std::size_t>& near) {
        loaded_ = near;
        columns_.clear();
        for (const std::size_t side : near)
            columns_ = united(columns_, columnsOf(sides_[side].form));
        std::vector<HalfSpace> some(near.size());
        std::ranges::transform(near, some.begin(), [this](std::size_t side) {
            return HalfSpace{renumbered(sides_[side].form), limitNow(side)};
        });
        program_ = std::make_unique<LinearProgram>(columns_.size(), some);
    }

    std::vector<HalfSpace> sides_;
    std::vector<bool> isOff_;
    std::vector<std::vector<std::size_t>> sidesOn_; ///< For each column.
    std::vector<std::size_t> loaded_;
    std::vector<std::size_t> columns_;
    std::unique_ptr<LinearProgram> program_;
};

std::size_t digitsOf(double limit) {
    return limit == 0 ? 0 : numberText(std::abs(limit)).size();
}

/// It goes by the distance from the rows' mean, and so shrinks with a thin region. A range that follows from
/// another but for the rounding in an equality adds nothing either.
double allowanceOf(const ShapeCandidate& rule, double distance) {
    return std::abs(distance) * (rule.kind == Kind::Range && rule.limit != 0 ? threshold::impliedRangeShare
                                                                             : threshold::solverTolerance);
}

} // namespace

void dropImplied(std::vector<ShapeCandidate>& rules, std::span<const HalfSpace> known,
                 std::span<const Extent> extents, bool onlySpares) {
    if (onlySpares && std::ranges::none_of(rules, &ShapeCandidate::isSpare))
        return;
    std::ranges::stable_sort(rules, std::greater(), [&](const ShapeCandidate& rule) {
        return std::tuple(rule.isFixed, rule.form.size(), rule.kind, onlySpares ? 0 : digitsOf(rule.limit),
                          std::abs(rule.limit));
    });
    std::vector<HalfSpace> all(rules.size());
    std::ranges::transform(rules, all.begin(), [](const ShapeCandidate& rule) {
        return HalfSpace{rule.form, rule.limit};
    });
    all.insert(all.end(), known.begin(), known.end());
    Reach reach(std::move(all), extents);
    // A fixed limit may be a law, which no tendency can stand in for. Those are asked first, and without
    // them.
    const auto setTendencies = [&](bool areOn) {
        for (std::size_t index = 0; index < rules.size(); ++index)
            if (isTendency(rules[index]))
                reach.setOn(index, areOn);
    };
    setTendencies(false);
    std::vector<ShapeCandidate> needed;
    for (std::size_t index = 0; index < rules.size(); ++index) {
        if (!rules[index].isFixed && (index == 0 || rules[index - 1].isFixed))
            setTendencies(true);
        const ShapeCandidate& rule = rules[index];
        const double allowance = onlySpares ? 2 : allowanceOf(rule, reach.limit(index));
        if ((rule.isSpare || !onlySpares) && isLinear(rule.form) &&
            reach.without(index, 1 + allowance) <= reach.limit(index) + allowance)
            reach.setOn(index, false);
        else
            needed.push_back(rule);
    }
    rules = std::move(needed);
}

void measureRanges(std::span<Finding> findings, std::span<const Constraint> pinned,
                   std::span<const Extent> extents) {
    constexpr double open = 1e6;
    std::vector<HalfSpace> all;
    std::vector<std::size_t> firstSides;
    for (const Finding& finding : findings) {
        firstSides.push_back(all.size());
        std::ranges::copy(halfSpaces(finding.constraint), std::back_inserter(all));
    }
    firstSides.push_back(all.size());
    std::ranges::copy(halfSpaces(pinned), std::back_inserter(all));
    Reach reach(std::move(all), extents);
    for (std::size_t index = 0; index < findings.size(); ++index) {
        if (findings[index].kind != Kind::Range)
            continue;
        double trimmed = 0; // In spans of the column.
        for (std::size_t side = firstSides[index]; side < firstSides[index + 1]; ++side)
            trimmed += std::max(0.0, reach.without(side, open) - reach.limit(side));
        findings[index].removes = trimmed > open / 2 ? 1 : trimmed / (1 + trimmed);
    }
}

Form cancelled(const Form& form, const Form& other, std::size_t column) {
    const auto coefficientIn = [](const Form& each, std::size_t wanted) {
        const auto found = std::ranges::find(each, wanted, &Term::column);
        return found == each.end() ? 0 : found->coefficient;
    };
    if (coefficientIn(form, column) == 0)
        return form;
    Form rest = plus(form, other, -coefficientIn(form, column) / coefficientIn(other, column));
    // Decimal coefficients are rounded, so they cancel only nearly.
    std::erase_if(rest, [&](const Term& term) {
        return std::abs(term.coefficient) <
               threshold::cancelledShare * std::abs(coefficientIn(form, term.column));
    });
    return rest;
}

} // namespace fenceline
