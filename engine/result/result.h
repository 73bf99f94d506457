#pragma once

#include "engine/data/points.h"
#include "engine/eql/snapshot.h"
#include "engine/result/finding.h"
#include "engine/result/guidance.h"

#include <string>
#include <vector>

namespace fenceline {

struct Decision;
struct Sweep;

/// The percentage of new rows inside, given that risk and the rows that are outside now.
double coverageOf(double risk, std::size_t outside, std::size_t rows);

/// The network's part in a refined result.
struct NetworkShare {
    std::vector<Line> lines; ///< Its own region: its heads, and the ranges they need.
    std::size_t bounds = 0;  ///< The result's, on two or more columns. A band counts as two.
    std::size_t boundsFound = 0;
};

/// How a result fares against the rows that were labelled infeasible.
struct LabelScore {
    std::size_t infeasible = 0;
    std::vector<std::size_t> admitted; ///< Those that it lets in, as rows of the table from 0.

    double admittedPercentage() const {
        return 100 * static_cast<double>(admitted.size()) / static_cast<double>(infeasible);
    }
};

/// What is to be optimised within a result.
struct Goal {
    std::optional<Objective> objective;
    std::vector<Finding> supposed;            ///< Conditions. They are no evidence, and no row breaks them.
    double leeway = 0;                        ///< See Edits.
    std::shared_ptr<const Decision> decision; ///< If it has been made: see decisionOf().
    std::shared_ptr<const Sweep> sweep;       ///< If one was asked for.
};

struct Timing {
    double read = 0;
    double train = 0;
    double refine = 0;
};

struct Result {
    // What it was learned from.
    Options options;
    std::vector<std::string> columns;
    std::vector<Extent> extents;
    std::vector<std::size_t> positions; ///< Where each column stands in the table.
    std::size_t rows = 0;
    std::vector<ModelColumn> fields;         ///< For each column, or for none.
    std::vector<std::size_t> misfitRows;     ///< Of the table, from 0: text stands in place of a number.
    std::shared_ptr<const CodedTable> table; ///< Null if only points were given.
    std::optional<Points> points;            ///< With the part: what a revised result was measured on.
    TablePart part;
    std::string title;                  ///< Of its file, for a report.
    std::vector<std::string> arguments; ///< Of the command line that made it, if one did.

    // What was found.
    std::vector<Finding> findings;
    std::vector<Finding> laws; ///< All that is no constraint on the chosen numbers.
    std::vector<std::string> notes;
    bool stopped = false; ///< Learning was stopped early, and the findings are the lines as they stood.
    std::vector<std::size_t> outside;       ///< Rows of the table, from 0, that break a constraint or a law.
    std::vector<std::size_t> contradiction; ///< Ids of findings that cannot all hold.
    LabelScore labels;

    bool isRefined = false;            ///< The next five are filled in only then.
    std::vector<std::size_t> setAside; ///< The strays, as rows of the table counted from 1.
    std::optional<double> coverage; ///< The percentage of new rows expected inside, if rows suffice to tell.
    NetworkShare network;
    bool wantsRegions = false; ///< It is one region, and several would fit far better.
    /// The straight model around the curves that were learned, for formats that have no curves.
    std::vector<Constraint> straightBounds;

    Goal goal;
    Timing seconds;

    std::vector<Constraint> constraints() const;
    /// The findings and the laws, by section.
    std::vector<const Finding*> listed() const;
    bool isEmpty() const { return findings.empty() && laws.empty(); }
    /// As the user typed it, or else as a person would.
    std::string textOf(const Finding& finding) const;
    /// How the column at this place among its own was read.
    ModelColumn field(std::size_t place) const;
    /// What new rows are checked against.
    NamedConstraints model() const;
    /// Null if there is none.
    const Finding* find(std::size_t id) const;
    double refusedPercentage() const {
        return 100 * static_cast<double>(outside.size()) / static_cast<double>(rows);
    }
    /// Takes over the tuning, and notes if the options alone do not tell how the weights came about.
    void record(const Trained& trained);
    /// Fills in which of these the findings let in.
    void judge(std::span<const Example> infeasible);
    /// With the straight bounds in place of its curves, if it has any.
    Result straightened() const;
    /// Neither a finding nor the objective has a curve.
    bool isStraight() const;
};

/// A result for these points that has found nothing yet.
Result blankResult(const Points& points, const Options& options);

} // namespace fenceline
