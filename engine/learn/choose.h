#pragma once

#include "engine/families/shapes/planes.h"
#include "engine/judge/shapes/judge.h"
#include "engine/judge/shapes/relations.h"
#include "engine/learn/reporter.h"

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
    /// A quick look at whether curves, which the options do not allow, would fit far better.
    bool wantsCurves(const Team& team) const;

    /// Whether the rows evenly fill the region of its planes.
    bool isEven() const { return isEven_; }

    const Judge& judge() const { return judge_; }
    Judge& judge() { return judge_; }

private:
    /// Returns the planes of the teams whose rows fill no region evenly, and those teams' columns.
    std::pair<std::vector<ShapeCandidate>, Columns> chooseEdges(std::span<const Team> teams,
                                                                Reporter& reporter);
    /// Takes the planes that pay, if the rows fill what they leave evenly. Returns whether they do.
    bool chooseIfEven(const Team& team, std::span<const RestedHead> planes, Fill fill);
    void chooseCuts(std::span<const Team> teams, bool areNoisy);
    void chooseCurves(const Team& team, Reporter& reporter);
    PointSet surroundingsOf(const Frame& frame, const PointSet& rows, std::size_t count) const;

    Options options_;
    const Guidance& guidance_;
    Judge judge_;
    Relations relations_;
    std::vector<ShapeCandidate> equalities_;
    bool isEven_ = false;
    bool seeksPatterns_ = true;
    bool hasPatterns_ = false;
};

} // namespace fenceline
