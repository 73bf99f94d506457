#pragma once

#include "engine/judge/arrays/array_candidate.h"

namespace fenceline {

/// The background of rules over arrays: what a walk from the solutions reaches within the rules so far.
class ArrayJudge {
public:
    ArrayJudge(const Solutions& solutions, std::vector<SharedRule> pinned);

    /// Tier by tier.
    void admit(std::span<const ArrayCandidate> candidates);
    /// Takes at most one. What could otherwise occur is a solution with this plain cell from another.
    void admitDefinitions(const Cell& subject, std::span<const ArrayCandidate> candidates);
    /// Exact rules may leave a walk no room to break one more. So this takes those that pay in every walk
    /// that does get anywhere: within all the rules, within one, and within all but one.
    void admitOverlooked(std::vector<ArrayCandidate> candidates);
    /// Drops what the other rules have made idle.
    void dropIdle();
    /// Takes as few candidates as it can to refuse these rows, whether they pay or not.
    void refuse(std::span<const Block> rejected, std::span<const ArrayCandidate> candidates);

    /// Whether a rule so far refuses each of them.
    bool refuses(std::span<const Block> rejected) const;
    std::span<const Block> others() const { return others_; }
    /// Twice as many.
    std::vector<Block> moreOthers() const;
    const std::vector<ArrayCandidate>& taken() const { return taken_; }

private:
    double gainOn(const ArrayCandidate& candidate, std::span<const Block> blocks) const;
    std::vector<SharedRule> rulesBut(std::size_t skipped = SIZE_MAX) const;
    /// Whether a walk that moves keeps it, within all the rules, one or two of them, all but one, or none.
    bool follows(const IndexedRule& rule, const std::vector<SharedRule>& rules,
                 const std::function<bool(std::span<const Block>)>& isKeptIn);
    const std::vector<Block>& localWalk(const std::vector<SharedRule>& rules);
    /// 1 in the lanes that no rule refuses.
    Values openIn(const Block& block) const;

    const Solutions& solutions_;
    std::vector<SharedRule> pinned_;
    std::vector<Block> others_;
    std::vector<ArrayCandidate> taken_;
    std::map<std::vector<SharedRule>, std::vector<Block>> localWalks_;
};

} // namespace fenceline
