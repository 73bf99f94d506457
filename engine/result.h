#pragma once

#include "engine/data/points.h"
#include "engine/eql/snapshot.h"
#include "engine/guidance.h"
#include "engine/model/parse.h"

#include <string>
#include <vector>

namespace fenceline {

struct Decision;
struct Sweep;

/// How far to trust a constraint.
enum class Kind : std::uint8_t {
    Equality,  ///< Holds in every row, exactly or within the rounding of the cells.
    Rule,      ///< Short, or a sharp edge with rows crowding up to it.
    Envelope,  ///< The rows merely thin out here.
    Range,     ///< One column's extent.
    Candidate, ///< A network's line as it was trained. Rows may violate it.
    Given,     ///< Typed or edited by the user.
    Supposed,  ///< A condition for the optimum alone.
    Blend,     ///< In a solver's model, it keeps the optimum among the rows.
};

/// Projects save these by number.
enum class Origin : std::uint8_t {
    Head,      ///< Training put a head on it, in direction and in place.
    GapSearch, ///< Only in projects of 0.2.
    RuleSearch,
    ColumnRange,
    User,
    CurveSearch,
    Counterexample,
    Refinement, ///< It started as a head, but resting it on the rows did the work.
};

std::string_view name(Kind kind);
std::string_view name(Origin origin);
/// What the learner was doing, for a line of progress.
std::string stepText(const Snapshot& snapshot);

/// A constraint or a law, with what is known about it.
struct Finding {
    Constraint constraint;
    Kind kind = Kind::Candidate;
    Origin origin = Origin::Head;
    std::size_t id = 0;         ///< The id that its line had in the snapshots.
    std::size_t violations = 0; ///< Counted exactly, on the constraint as printed.
    std::size_t rowsOn = 0;     ///< Rows on a bound, or within 1% of the form's interquartile range.
    /// The share that it refuses of rows whose columns are shuffled. For a single column, the share that it
    /// trims from the span which the other constraints leave.
    double removes = 0;
    double risk = 0; ///< The share of new rows that it will refuse for having been fitted to these.
    bool isPinned = false;
    bool isSharpBelow = false; ///< Of a range: rows crowd up to that end.
    bool isSharpAbove = false;

    /// If there is one, it stands in place of the constraint. It is on the table's columns.
    std::shared_ptr<const Law> law;
    std::size_t applies = 0; ///< The rows that have its cells, and meet its condition.
    std::string gloss;       ///< A learned rule over arrays, in words.

    // These are the user's.
    std::string wording; ///< As it was typed.
    std::string title;
    std::string note;

    /// It says where rows were seen, and not where they must be.
    bool describes() const { return kind == Kind::Envelope || kind == Kind::Range; }
};

/// Where a finding is listed.
enum class Section : std::uint8_t { Laws, Envelopes, EachColumn };

Section sectionOf(const Finding& finding);
double riskOf(std::span<const Finding> findings);
/// The percentage of new rows inside, given that risk and the rows that are outside now.
double coverageOf(double risk, std::size_t outside, std::size_t rows);

struct Result {
    Options options;
    std::vector<std::string> columns;
    std::vector<Extent> extents;
    std::vector<std::size_t> positions; ///< Where each column stands in the table.
    std::size_t rows = 0;
    std::vector<std::vector<double>> missingCodes; ///< For each column, or for none.
    std::vector<std::string> units;                ///< Likewise.
    std::vector<std::size_t> misfitRows; ///< Of the table, from 0: text stands in place of a number.
    std::vector<Finding> findings;
    std::vector<std::string> notes;
    bool stopped = false; ///< Learning was stopped early, and the findings are the lines as they stood.
    std::vector<std::size_t>
        outside; ///< The rows of the table that break a constraint or a law, counted from 0.
    std::vector<std::size_t> contradiction; ///< Ids of findings that cannot all hold.
    std::size_t infeasibleRows = 0;         ///< How many were given.
    std::vector<std::size_t>
        admitted; ///< Those of them that the constraints let in, as rows of the table from 0.

    bool isRefined = false;            ///< The fields below are filled in only then.
    std::vector<std::size_t> setAside; ///< The strays, as rows of the table counted from 1.
    std::optional<double> coverage; ///< The percentage of new rows expected inside, if rows suffice to tell.
    std::vector<Line> heads;        ///< The network's own region: its heads, and the ranges they need.
    std::size_t bounds = 0;         ///< Straight ones on two or more columns. A band counts as two.
    std::size_t boundsFoundByHeads = 0;
    bool wantsCurves = false; ///< They were not allowed, and would fit far better.
    bool wantsRegions = false;

    double readSeconds = 0;
    double trainSeconds = 0;
    double refineSeconds = 0;

    std::vector<Finding> laws;               ///< All that is no constraint on the chosen numbers.
    std::shared_ptr<const CodedTable> table; ///< Null if only points were given.
    std::optional<Points> points;            ///< With the part: what a revised result was measured on.
    TablePart part;
    std::string title;                  ///< Of its file, for a report.
    std::vector<std::string> arguments; ///< Of the command line that made it, if one did.

    std::optional<Objective> objective;
    std::vector<Finding>
        supposed;      ///< Conditions for its optimum. They are no evidence, and no row breaks them.
    double leeway = 0; ///< See Edits.
    std::shared_ptr<const Decision> decision; ///< If it has been made: see decisionOf().
    std::shared_ptr<const Sweep> sweep;       ///< If one was asked for.

    std::vector<Constraint> constraints() const;
    /// The findings and the laws, by section.
    std::vector<const Finding*> listed() const;
    bool isEmpty() const { return findings.empty() && laws.empty(); }
    /// As the user typed it, or else as a person would.
    std::string textOf(const Finding& finding) const;
    /// What new rows are checked against.
    NamedConstraints model() const;
    /// Null if there is none.
    const Finding* find(std::size_t id) const;
    double refusedPercentage() const {
        return 100 * static_cast<double>(outside.size()) / static_cast<double>(rows);
    }
    double admittedPercentage() const {
        return 100 * static_cast<double>(admitted.size()) / static_cast<double>(infeasibleRows);
    }
    /// Takes over the tuning, and notes if the options alone do not tell how the weights came about.
    void record(const Trained& trained);
    /// Fills in which of these the findings let in.
    void judge(std::span<const Example> infeasible);
    /// Neither a finding nor the objective has a curve.
    bool isStraight() const;
};

/// A result for these points that has found nothing yet.
Result blankResult(const Points& points, const Options& options);

} // namespace fenceline
