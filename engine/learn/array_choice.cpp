#include "engine/learn/array_choice.h"

#include "engine/base/parallel.h"
#include "engine/families/arrays/families.h"
#include "engine/judge/arrays/array_judge.h"
#include "engine/learn/array_weights.h"
#include "engine/measure/faults.h"
#include "engine/measure/price.h"

namespace fenceline {
namespace {

std::vector<ArrayCandidate> candidatesOf(std::span<const Template> forms, const Solutions& solutions,
                                         double price, bool needsCliff = true) {
    std::vector<std::vector<ArrayCandidate>> each(forms.size());
    parallelFor(forms.size(), [&](std::size_t index) {
        each[index] = candidatesOf(forms[index], solutions, price, needsCliff);
    });
    std::vector<ArrayCandidate> all;
    for (std::vector<ArrayCandidate>& some : each)
        all = chained(std::move(all), std::move(some));
    return all;
}

std::vector<Block> rejectedIn(const Guidance& guidance, const Solutions& solutions) {
    RowList rows;
    for (const Example& example : guidance.infeasible)
        rows.push_back(example.row);
    std::vector<Block> blocks;
    for (std::size_t first = 0; first < std::min(rows.size(), lanes * solutions.blocks.size());
         first += lanes)
        blocks.push_back(solutions.reader(std::span(rows).subspan(first)));
    return blocks;
}

std::vector<ArrayCandidate> chooseCandidates(const Solutions& solutions, const Guidance& guidance) {
    std::vector<SharedRule> pinned;
    for (const Law& law : guidance.pinnedLaws)
        if (law.overArrays() != nullptr &&
            std::ranges::includes(cellsOf(solutions.arrays), law.overArrays()->columns))
            pinned.push_back(law.indexed);
    ArrayJudge judge(solutions, std::move(pinned));
    const std::vector<Template> forms = chained(sliceTemplates(solutions), crossingTemplates(solutions));
    const double price = priceOfColumns(1, forms.size());
    std::vector<ArrayCandidate> candidates = candidatesOf(forms, solutions, price);
    const auto inexact =
        std::stable_partition(candidates.begin(), candidates.end(),
                              [](const ArrayCandidate& each) { return each.tier == Tier::Exact; });
    judge.admit({candidates.begin(), inexact});
    judge.admitOverlooked({candidates.begin(), inexact});
    judge.admit(fixedCells(solutions, judge.others()));
    judge.admit(equalities(solutions));
    // Counts and plain sums would take away the signs of a weighted one.
    const std::vector<Template> weighted = weightedSums(solutions, judge.others());
    judge.admit({inexact, candidates.end()});
    judge.admit(barredValues(solutions, judge.others()));
    for (const PairPattern pattern : {PairPattern::Follow, PairPattern::Apart, PairPattern::Differ,
                                      PairPattern::Same, PairPattern::NotBoth, PairPattern::Needs})
        judge.admit(pairCandidates(pattern, solutions, judge.others()));
    // Weights can mimic most lists of pairs, and sets that are never all on can mimic weights.
    const bool hasSwitches = std::ranges::any_of(solutions.arrays, mayHaveSets);
    if (hasSwitches)
        judge.admit(coveringSets(solutions, judge.moreOthers(), 0));
    judge.admit(candidatesOf(weighted, solutions, price));
    if (hasSwitches) {
        if (!judge.taken().empty() && judge.taken().back().tier == Tier::Listed)
            judge.admit(candidatesOf(weightedSums(solutions, judge.others()), solutions, price));
        judge.admit(coveringSets(solutions, judge.moreOthers(), 1));
    }
    judge.dropIdle();
    if (const std::vector<Block> rejected = rejectedIn(guidance, solutions); !judge.refuses(rejected))
        judge.refuse(rejected, candidatesOf(chained(forms, weighted), solutions, price, false));
    for (const Cell& cell : solutions.plain)
        judge.admitDefinitions(cell, candidatesOf(definitionsOf(cell, solutions), solutions, priceOfChance));
    return judge.taken();
}

/// The two sides of one measure are one rule.
std::vector<ArrayCandidate> joined(std::span<const ArrayCandidate> candidates) {
    std::vector<ArrayCandidate> all;
    for (const ArrayCandidate& candidate : candidates) {
        Limit ArrayCandidate::*const side =
            candidate.most.values.empty() ? &ArrayCandidate::least : &ArrayCandidate::most;
        const auto other = std::ranges::find_if(all, [&](const ArrayCandidate& each) {
            return candidate.form.isMeasure && (each.*side).values.empty() &&
                   each.form.rule(each.form.body) == candidate.form.rule(candidate.form.body);
        });
        if (other == all.end()) {
            all.push_back(candidate);
        } else {
            (*other).*side = candidate.*side;
            other->singletons += candidate.singletons;
        }
    }
    return all;
}

ArrayCandidate domainOf(const Array& array, const Expressions& labels) {
    const Expression cell = cellOf(array);
    if (array.hasLabels)
        return {overCells(array).stating(isAnyOf(cell, labels), "The labels of " + array.name)};
    return {.form = overCells(array).bounding(cell, "Each cell of " + array.name),
            .least = {{}, {array.extent.min}},
            .most = {{}, {array.extent.max}}};
}

std::vector<Finding> findingsOf(const Solutions& solutions, const Guidance& guidance) {
    std::vector<Finding> findings;
    const auto add = [&](const ArrayCandidate& candidate, Kind kind) {
        findings.push_back(
            {.kind = kind,
             .origin = Origin::RuleSearch,
             .risk = static_cast<double>(candidate.singletons) / static_cast<double>(solutions.count + 1),
             .law = std::make_shared<const Law>(Law::over(solutions.grounded(candidate.statement()))),
             .gloss = candidate.words()});
    };
    for (const ArrayCandidate& candidate :
         solutions.count > 1 ? joined(chooseCandidates(solutions, guidance)) : std::vector<ArrayCandidate>())
        add(candidate, Kind::Rule);
    for (std::size_t index = 0; index < solutions.arrays.size(); ++index)
        if (const Array& array = solutions.arrays[index];
            !array.hasLabels || !solutions.values[index].empty())
            add(domainOf(array, solutions.values[index]), Kind::Range);
    return findings;
}

} // namespace

std::vector<Finding> chooseArrayRules(const TablePart& part, const RowList& numbers, const Options& options,
                                      const Guidance& guidance, std::vector<std::string>& notes) {
    // A row that must be kept is insisted on only once it has been refused.
    for (RowList insisted;;) {
        Solutions solutions(part, numbers, insisted);
        solutions.mostBad = options.keepAllRows ? 0 : solutions.mostBad;
        std::vector<Finding> findings = findingsOf(solutions, guidance);
        const std::size_t before = insisted.size();
        for (const Finding& finding : options.keepAllRows || !guidance.trustedRows.empty()
                                          ? std::span(findings)
                                          : std::span<Finding>()) {
            const RowList broken = tally(*finding.law, part).rows();
            insisted = united(insisted, options.keepAllRows ? broken : shared(broken, guidance.trustedRows));
        }
        if (insisted.size() > before)
            continue;
        if (solutions.count < 2)
            notes.emplace_back(
                solutions.count == 0
                    ? "Every row has a blank in an array of numbers, so no rule over the arrays was learned."
                    : "All rows are the same solution, so no rule over the arrays was learned.");
        return findings;
    }
}

} // namespace fenceline
