#pragma once

#include "engine/data/reshape.h"
#include "engine/geometry/hull.h"
#include "engine/result/result.h"

namespace fenceline {

struct LawPicture;

/// What vouches for an optimum.
enum class Warrant : std::uint8_t {
    Rows,        ///< It is a blend of them, within the leeway.
    SharpLimits, ///< No other kind binds.
    Arrays,      ///< It solves the rules over them.
    None,        ///< The user has let it go wherever the constraints allow.
};

/// The optimum of one set of limits. Its shares are of rows of the table.
struct Answer : Blend {
    Warrant warrant = Warrant::Rows;
    CellsOfRow cells;                 ///< Its blanks, and what it settles of the columns that are no numbers.
    RowList held;                     ///< Columns of the table in which the blended rows had to agree.
    std::vector<std::size_t> leftOut; ///< Ids of the laws that it breaks, or that the search could not use.
    std::optional<std::size_t> bestRow; ///< Of the table, among those that meet the conditions.
    double bestRowValue = 0;

    bool hasPoint() const { return !solution.point.empty(); }
};

/// The row that makes up most of a blend. It may be one lucky measurement, which the rows like it would show.
struct Reliance {
    Share share;
    RowList columns; ///< Of the result: what the conditions limit, or else the objective if it is one column.
    RowList neighbours; ///< Rows of the table that are most like it in the other columns, the nearest first.
};

/// The optimum of a result's objective, with what is needed to judge it.
struct Decision : Answer {
    /// What the optimum would be if one limit gave way.
    struct Trade {
        std::string limit;
        std::string loosened;
        double value = 0;
    };

    std::optional<Reliance> reliance;
    std::vector<Trade> trades;
    std::vector<std::size_t> binding; ///< Ids.
    std::optional<double> amongRows;  ///< The optimum without leeway, if there is leeway.
    std::optional<double> fartherOut; ///< The optimum with `nextLeeway`, if the rows hold it back.
    double nextLeeway = 0;
    std::vector<std::string> conflict; ///< What cannot hold together, if there is no point.
    std::vector<Constraint> reaches;   ///< Of the columns that rules over arrays compute.
};

/// The result has an objective, and only the findings that are switched on. Throws Stopped.
Decision decide(const Result& result);

/// The one that the result carries, or else a new one. Null without an objective.
std::shared_ptr<const Decision> decisionOf(const Result& result);

/// The optimum as one condition moves across the rows.
struct Sweep {
    Form form;
    std::vector<std::pair<double, double>> steps; ///< Its limit and the optimum, where there is one.
};

/// The places of the conditions that have a single number to move.
std::vector<std::size_t> sweepable(const Result& result);
Sweep sweep(const Result& result, std::size_t condition);

/// The picture of the sweep that the result carries.
LawPicture tradeOff(const Result& result);

/// The model for a solver: with the conditions, and with what keeps its optimum where the decision has it.
Result posed(Result result);

} // namespace fenceline
