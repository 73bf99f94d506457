#pragma once

#include "engine/judge/tables/law_evidence.h"
#include "engine/measure/faults.h"

#include <list>
#include <map>

namespace fenceline {

/// Decides which proposed laws pay, at the prices of measure/price.h. What could otherwise occur is a row
/// with one cell from another row.
class LawJudge {
public:
    /// No law may refuse a trusted row, nor any row if all are kept.
    LawJudge(const LawEvidence& evidence, bool keepsAll, RowList trusted);

    /// It is known already, so what follows from it earns nothing.
    void assume(const Law& law);
    /// Takes each in turn, if it pays. Returns those, and the rows that break them.
    std::vector<std::pair<Law, LawTally>> admit(std::span<const LawCandidate> candidates);
    /// Whether much of what it refuses is let through by the laws so far.
    bool addsTo(const Law& law);

private:
    /// For each trial: a row of the sample, with the subject's cell from another.
    using Trials = std::vector<Truth>;

    struct Known {
        Known(Law given, const CodedTable& table);

        Law law;
        RowTests tests;
        std::vector<std::size_t> columns;
        bool ties;                          ///< Some of its columns follow from the others.
        std::optional<std::size_t> subject; ///< The one that it is written to give.
        std::map<std::size_t, Trials> trials;
    };

    const Trials& trialsOf(Known& known, std::size_t subject) const;
    /// What it adds to the known laws, by the subject for which that is most.
    double gainOf(Known& candidate);
    static bool mayImply(const Known& other, const Known& candidate, std::size_t subject);
    double gainOn(Known& candidate, std::size_t subject);
    bool follows(std::size_t column, std::vector<std::size_t> given) const;
    bool isNew(const Known& candidate) const;
    /// Infinite if it may not have them.
    double priceOfExceptions(const Law& law, const LawTally& found) const;

    const LawEvidence& evidence_;
    bool keepsAll_;
    RowList trusted_;
    std::size_t rounds_;
    std::list<Known> known_;
};

} // namespace fenceline
