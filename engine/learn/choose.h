#pragma once

#include "engine/judge/shapes/relations.h"
#include "engine/learn/even_region.h"
#include "engine/learn/reporter.h"

#include <map>

namespace fenceline {

class LawChoice;

/// Runs the families past the judge. It is run once for the result, and again for each fold that is held out.
class Choice {
public:
    /// Finds the ranges and the equalities, which the network needs before it can train. The laws may be
    /// null.
    Choice(Evidence evidence, const Options& options, const Guidance& guidance, const LawChoice* laws);
    /// The same choice on fewer rows. It hears the same equalities, which no one row makes or breaks.
    Choice(Evidence evidence, const Options& options, const Choice& whole);

    /// One for each group of related columns that has an inside.
    std::vector<Team> teams() const;
    /// Finds all the rest, from teams that have trained.
    void finish(std::span<const Team> teams, Reporter& reporter);

    /// Whether the rows evenly fill the region of its planes.
    bool isEven() const { return isEven_; }
    /// If not, it has gone back to the lines that the team had before it bent.
    bool keepsCurvesOf(const Team& team) const;

    /// The lines and ranges that its curves replaced, around all rows that count.
    std::vector<Constraint> straightBounds() const;

    const Judge& judge() const { return judge_; }
    Judge& judge() { return judge_; }

private:
    /// Returns the planes of the teams whose rows fill no region evenly, and those teams' columns.
    std::pair<std::vector<ShapeCandidate>, Columns> chooseEdges(std::span<const Team> teams,
                                                                Reporter& reporter);
    void showPlanes(std::span<const HeadEdges> all, Reporter& reporter) const;
    // These return whether the rows evenly fill what the edges leave. If not, the edges join those that are
    // left.
    bool chooseStraight(const HeadEdges& edges, std::vector<ShapeCandidate>& left);
    bool chooseCurved(HeadEdges edges, std::vector<ShapeCandidate>& left, Reporter& reporter);
    bool adoptIfFilled(const EvenRegion& region, Fill fill);
    void chooseCuts(std::span<const Team> teams, bool areNoisy);

    Options options_;
    const Guidance& guidance_;
    Judge judge_;
    Relations relations_;
    std::vector<ShapeCandidate> equalities_;
    /// By the first id of their team. A choice on fewer rows only rests them again.
    std::map<std::size_t, Curves> curves_;
    std::vector<ShapeCandidate> straight_;
    bool isEven_ = false;
    bool seeksPatterns_ = true;
    bool hasPatterns_ = false;
};

} // namespace fenceline
