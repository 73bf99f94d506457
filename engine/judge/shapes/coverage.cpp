#include "engine/judge/shapes/coverage.h"

#include "engine/base/parallel.h"
#include "engine/judge/shapes/placing.h"
#include "engine/judge/shapes/simple_numbers.h"
#include "engine/measure/thresholds.h"

#include <map>

namespace fenceline {
namespace {

constexpr std::size_t fewestRows = 20;
constexpr std::array margins{0.0, 0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0};

/// A held-out row that falls outside.
struct Miss {
    std::size_t row = 0;
    std::size_t step = 0; ///< The first of the margins that would let it in, if any.
    Form form;
};

std::vector<Miss> missesOf(std::span<const ShapeCandidate> rules, std::span<const Constraint> equalities,
                           const Evidence& seen, const Evidence& all, std::size_t fold) {
    const std::vector<HalfSpace> bands = halfSpaces(equalities);
    std::vector<std::vector<Miss>> each(rules.size() + bands.size());
    parallelFor(each.size(), [&](std::size_t index) {
        const ShapeCandidate rule = index < rules.size()
                                        ? rules[index]
                                        : ShapeCandidate{.form = bands[index - rules.size()].form,
                                                         .limit = bands[index - rules.size()].limit,
                                                         .isFixed = true};
        const Placer placer(rule, seen);
        const double noise = threshold::errorsInEquality / 2 * seen.noise(rule.form);
        for (const std::size_t row : all.rowsOutside(rule.form, -infinity, placer.limit(0) + noise)) {
            if (all.foldOf(row) != fold || !all.isTrial(row))
                continue;
            const auto letsIn = [&, height = all.points().valueOf(rule.form, row)](double margin) {
                return height <= placer.limit(margin) + noise;
            };
            const auto step =
                static_cast<std::size_t>(std::ranges::find_if(margins, letsIn) - margins.begin());
            each[index].push_back({row, step, rule.form});
        }
        // All rows have shown that such a bound does not last.
        RowList far;
        for (const Miss& miss : each[index])
            if (miss.step > threshold::marginInTime)
                far.push_back(all.points().tableRow(miss.row));
        if (all.timeline().failsLately(far, Strictness::Equation))
            each[index].clear();
    });
    // A row counts once, for the rule that it is farthest past.
    std::map<std::size_t, Miss> byRow;
    for (const std::vector<Miss>& some : each)
        for (const Miss& miss : some)
            if (Miss& worst = byRow[miss.row]; miss.step > worst.step)
                worst = miss;
    std::vector<Miss> misses(byRow.size());
    std::ranges::transform(byRow, misses.begin(), [](const auto& entry) { return entry.second; });
    return misses;
}

/// The count of held-out rows, and of those that fell outside.
struct Tally {
    double trials = 0;
    std::vector<Miss> misses;
    double strays = 0; ///< As a share of all rows. They are known, so they need no trial.
    std::size_t leastStep = 0;

    /// All rows would have placed the limits better than four fifths did.
    static constexpr double weight = 1 - 1.0 / Evidence::folds;

    double count(std::size_t step) const {
        return static_cast<double>(
            std::ranges::count_if(misses, [step](const Miss& miss) { return miss.step > step; }));
    }
    /// Half a miss more stands for the row not yet seen, and another half for a margin that these rows chose.
    double outside(std::size_t step) const {
        return strays + (1 - strays) * (weight * count(step) + (step > leastStep ? 1 : 0.5)) / (trials + 1);
    }
    double standardError(std::size_t step) const {
        return weight * std::sqrt(count(step) + 1) / (trials + 1);
    }
    /// The least margin that meets the target by one standard error, or else does all that any can.
    std::size_t stepFor(double allowed) const {
        std::size_t step = leastStep;
        while (outside(step) + standardError(step) > allowed && count(step) > count(margins.size() - 1))
            ++step;
        return step;
    }
};

/// How alike two forms are in their columns and signs.
double likeness(const Form& one, const Form& other) {
    double shared = 0;
    for (const Term& term : one)
        for (const Term& each : other)
            shared +=
                term.column == each.column ? std::copysign(1.0, term.coefficient * each.coefficient) : 0;
    return shared / std::sqrt(static_cast<double>(one.size() * other.size())) + (one == other ? 1 : 0);
}

/// Moves each limit that only describes in, past the same share of the rows, until the allowed share is
/// outside in all. Returns the share of new rows that will be.
double tighten(std::vector<ShapeCandidate>& rules, const Evidence& evidence, double allowed) {
    const PointSet& sample = evidence.sample();
    std::vector<ShapeCandidate*> soft;
    std::vector<Eigen::VectorXd> heights;
    std::vector<std::vector<double>> ranked;
    for (ShapeCandidate& rule : rules)
        if (!rule.isFixed && !rule.isSharp && (rule.kind == Kind::Envelope || rule.kind == Kind::Range)) {
            soft.push_back(&rule);
            heights.push_back(sample.heights(rule.form));
            const Eigen::VectorXd known = sample.knownHeights(rule.form);
            std::ranges::sort(ranked.emplace_back(known.begin(), known.end()), std::greater());
        }
    const auto rows = static_cast<double>(sample.size());
    const auto limitAt = [&](std::size_t index, double share) {
        const std::vector<double>& top = ranked[index];
        const auto past = static_cast<std::size_t>(share * static_cast<double>(top.size()));
        if (past == 0)
            return soft[index]->limit;
        const double noise = evidence.noise(soft[index]->form);
        const double next = top[past - 1 - past / threshold::rowsLetInByRounding];
        return roundestBetween(top[past] +
                                   (next > top[past] + threshold::errorsInTie * noise ? noise : -noise),
                               std::max(next - noise, top[past] + noise));
    };
    const auto outsideAt = [&](double share) {
        Eigen::Array<bool, Eigen::Dynamic, 1> isOutside =
            decltype(isOutside)::Zero(static_cast<Eigen::Index>(sample.size()));
        for (std::size_t index = 0; index < soft.size(); ++index)
            isOutside = isOutside ||
                        heights[index].array() > limitAt(index, share) + evidence.noise(soft[index]->form);
        // Each limit lies in a gap between rows, and half of that gap is outside too.
        return (static_cast<double>(isOutside.count()) + static_cast<double>(soft.size()) / 2) / (rows + 1);
    };
    double low = 0;
    for (double high = 0.5; high - low > 0.25 / rows;)
        (outsideAt((low + high) / 2) <= allowed ? low : high) = (low + high) / 2;
    const double outside = low * rows < 1 ? 0 : outsideAt(low);
    for (std::size_t index = 0; index < soft.size(); ++index)
        soft[index]->limit = limitAt(index, low);
    return outside;
}

} // namespace

Placement place(const Judge& judge, const Rehearsal& rehearse, double target, double riskOfLaws) {
    const Evidence& evidence = judge.evidence();
    const double allowed = 1 - target / 100;
    const bool isMeasured = rehearse && evidence.count() >= fewestRows;
    const bool isInTime = evidence.timeline().isKnown();
    Tally tally{.strays = riskOfLaws + evidence.setAsideShare(),
                .leastStep = isInTime ? threshold::marginInTime : 0};
    for (std::size_t fold = Evidence::folds; isMeasured && fold-- > 0;) {
        // In a large table, the last folds had little or no say in the choice anyway.
        if (isInTime ? evidence.count() > 2 * evidence.sample().size()
                     : evidence.foldOf(evidence.sample().rows.back()) < fold) {
            std::ranges::move(
                missesOf(judge.rules(), judge.equalities(), evidence.without(fold), evidence, fold),
                std::back_inserter(tally.misses));
        } else {
            const Judge blind = rehearse(fold);
            std::ranges::move(missesOf(blind.rules(), blind.equalities(), blind.evidence(), evidence, fold),
                              std::back_inserter(tally.misses));
        }
        tally.trials += static_cast<double>(evidence.trialsIn(fold));
        if (isInTime || threshold::settledErrors * tally.standardError(tally.stepFor(allowed)) < allowed)
            break;
    }

    const std::size_t step = isMeasured ? tally.stepFor(allowed) : rehearse ? threshold::marginOfFewRows : 0;
    Placement placement{judge.rules()};
    parallelFor(placement.rules.size(), [&](std::size_t index) {
        placement.rules[index].limit = Placer(judge.rules()[index], evidence).limit(margins[step]);
    });
    for (const Miss& miss : tally.misses)
        if (miss.step > step && !placement.rules.empty())
            std::ranges::max_element(placement.rules, {}, [&](const ShapeCandidate& rule) {
                return likeness(rule.form, miss.form);
            })->risk += Tally::weight / (tally.trials + 1);
    double outside = tally.outside(step);
    if (isMeasured && target < Options().coverage && outside < allowed)
        outside =
            std::max(outside, tally.strays + tighten(placement.rules, evidence, allowed - tally.strays));
    if (isMeasured)
        placement.coverage = std::floor(1000 * (1 - outside)) / 10;
    return placement;
}

} // namespace fenceline
