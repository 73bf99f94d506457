#include "engine/judge/arrays/array_judge.h"

#include "engine/base/parallel.h"
#include "engine/judge/arrays/wander.h"
#include "engine/judge/selection.h"
#include "engine/measure/price.h"
#include "engine/measure/thresholds.h"

namespace fenceline {
namespace {

double shareRefused(const IndexedRule& rule, std::span<const Block> blocks) {
    double refused = 0;
    for (const Block& block : blocks)
        refused += static_cast<double>(std::ranges::count(keeps(block, rule), 0));
    return refused / static_cast<double>(blocks.size() * lanes + 1);
}

/// A walk that is stuck breaks no rule, and proves nothing.
bool hasMoved(std::span<const Block> walk, const RowList& columns) {
    std::size_t moved = 0;
    for (const std::size_t column : columns)
        moved += std::ranges::count(compared(walk[0][column], Relation::Unequal, walk[1][column]), 1);
    // A walk is too short to change much of a large array, and a few cells are enough to break a rule.
    return threshold::movedCells * moved > std::min(columns.size(), threshold::cellsThatCount) * lanes;
}

std::vector<Candidate> pricesOf(std::span<const ArrayCandidate> candidates) {
    std::vector<Candidate> prices;
    prices.reserve(candidates.size());
    for (const ArrayCandidate& candidate : candidates)
        prices.push_back({candidate.price, static_cast<std::size_t>(candidate.tier)});
    return prices;
}

} // namespace

ArrayJudge::ArrayJudge(const Solutions& solutions, std::vector<SharedRule> pinned)
    : solutions_(solutions), pinned_(std::move(pinned)), others_(wander(solutions, pinned_)) {}

void ArrayJudge::admit(std::span<const ArrayCandidate> candidates) {
    select(pricesOf(candidates), {[&](std::size_t place) { return gainOn(candidates[place], others_); },
                                  [&](std::size_t place) {
                                      taken_.push_back(candidates[place]);
                                      others_ = wander(solutions_, rulesBut());
                                  }});
}

void ArrayJudge::admitDefinitions(const Cell& subject, std::span<const ArrayCandidate> candidates) {
    std::vector<Block> swapped = solutions_.blocks;
    for (Block& block : swapped)
        std::rotate(block[subject.column].begin(), block[subject.column].begin() + 1,
                    block[subject.column].end());
    const std::size_t before = taken_.size();
    // One definition refuses all that any could.
    select(pricesOf(candidates), {[&](std::size_t place) {
                                      return taken_.size() > before ? 0 : gainOn(candidates[place], swapped);
                                  },
                                  [&](std::size_t place) { taken_.push_back(candidates[place]); }});
}

const std::vector<Block>& ArrayJudge::localWalk(const std::vector<SharedRule>& rules) {
    std::vector<Block>& walk = localWalks_[rules];
    return walk.empty() ? walk = wander(solutions_, rules, {.isLocal = true}) : walk;
}

void ArrayJudge::admitOverlooked(std::vector<ArrayCandidate> candidates) {
    std::ranges::stable_sort(candidates, {}, &ArrayCandidate::price);
    std::vector<Candidate> cheapestFirst;
    for (const ArrayCandidate& candidate : taken_.empty() ? std::span<ArrayCandidate>() : candidates)
        cheapestFirst.push_back({candidate.price, cheapestFirst.size()});
    // It pays on its own. A walk within other rules gets less far, so it need only show more than chance.
    const auto gainAt = [&](std::size_t place) {
        const ArrayCandidate& candidate = candidates[place];
        const auto isKeptIn = [&](const auto& walk) { return gainOn(candidate, walk) < priceOfChance; };
        const double gain = std::ranges::count(taken_, candidate.rule, &ArrayCandidate::rule) > 0
                                ? 0
                                : gainOn(candidate, localWalk({}));
        return gain > candidate.price && follows(*candidate.rule, rulesBut(), isKeptIn) ? 0 : gain;
    };
    select(cheapestFirst, {gainAt, [&](std::size_t place) {
                               taken_.push_back(candidates[place]);
                               others_ = wander(solutions_, rulesBut());
                           }});
}

void ArrayJudge::dropIdle() {
    std::vector<ArrayCandidate> dearestFirst = taken_;
    std::ranges::stable_sort(dearestFirst, std::greater(), &ArrayCandidate::price);
    for (const ArrayCandidate& candidate :
         taken_.size() > 1 ? std::span(dearestFirst) : std::span<ArrayCandidate>()) {
        const auto place = std::ranges::find(taken_, candidate.rule, &ArrayCandidate::rule);
        const std::vector<SharedRule> rest = rulesBut(place - taken_.begin());
        const auto isNeverBroken = [&](const auto& walk) { return shareRefused(*candidate.rule, walk) == 0; };
        // Several exact rules may leave a walk no room to break another.
        if (!(gainOn(candidate, wander(solutions_, rest)) > candidate.price) &&
            (candidate.tier != Tier::Exact || follows(*candidate.rule, rest, isNeverBroken)))
            taken_.erase(place);
    }
}

bool ArrayJudge::follows(const IndexedRule& rule, const std::vector<SharedRule>& rules,
                         const std::function<bool(std::span<const Block>)>& isKeptIn) {
    const auto followsFrom = [&](const std::vector<SharedRule>& some) {
        const std::vector<Block>& walk = localWalk(some);
        return hasMoved(walk, rule.columns) && isKeptIn(walk);
    };
    if (followsFrom(rules) || followsFrom({}))
        return true;
    for (auto each = rules.begin(); each != rules.end(); ++each) {
        std::vector<SharedRule> rest = rules;
        std::erase(rest, *each);
        if (followsFrom({*each}) || followsFrom(rest) ||
            std::any_of(rules.begin(), each, [&](const SharedRule& other) {
                return followsFrom({other, *each});
            }))
            return true;
    }
    return false;
}

std::vector<Block> ArrayJudge::moreOthers() const {
    std::vector<Block> all = wander(solutions_, rulesBut(), {.seed = 1});
    all.insert(all.end(), others_.begin(), others_.end());
    return all;
}

Values ArrayJudge::openIn(const Block& block) const {
    Values open = filled<lanes>(1);
    for (const SharedRule& rule : rulesBut())
        open = combined(open, keeps(block, *rule), std::multiplies());
    return open;
}

bool ArrayJudge::refuses(std::span<const Block> rejected) const {
    return std::ranges::all_of(rejected, [this](const Block& block) { return openIn(block) == Values{}; });
}

void ArrayJudge::refuse(std::span<const Block> rejected, std::span<const ArrayCandidate> candidates) {
    while (!candidates.empty()) {
        std::vector<Values> open(rejected.size());
        std::ranges::transform(rejected, open.begin(), [this](const Block& block) { return openIn(block); });
        std::vector<std::pair<std::ptrdiff_t, double>> merits(candidates.size());
        parallelFor(candidates.size(), [&](std::size_t index) {
            auto& [refused, profit] = merits[index];
            for (std::size_t block = 0; block < rejected.size(); ++block)
                refused += std::ranges::count(
                    compared(open[block], Relation::More, keeps(rejected[block], *candidates[index].rule)),
                    1);
            profit = refused > 0 ? gainOn(candidates[index], others_) - candidates[index].price : 0;
        });
        const auto best = std::ranges::max_element(merits);
        if (best->first == 0)
            return;
        taken_.push_back(candidates[best - merits.begin()]);
    }
}

double ArrayJudge::gainOn(const ArrayCandidate& candidate, std::span<const Block> blocks) const {
    return gainOf(shareRefused(*candidate.rule, blocks), solutions_.count);
}

std::vector<SharedRule> ArrayJudge::rulesBut(std::size_t skipped) const {
    std::vector<SharedRule> rules = pinned_;
    for (std::size_t index = 0; index < taken_.size(); ++index)
        if (index != skipped)
            rules.push_back(taken_[index].rule);
    return rules;
}

} // namespace fenceline
