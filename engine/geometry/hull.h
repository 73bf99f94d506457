#pragma once

#include "engine/geometry/optimise.h"

namespace fenceline {

/// One row's part in a blend.
struct Share {
    std::size_t row = 0;
    double weight = 0;
};

/// A point, with the weighted mean of rows that is nearest to it.
struct Blend {
    Solution solution;
    std::vector<Share> shares; ///< The largest first.
    /// The most that they differ in any column, as a share of its span. If no point is near enough, it is the
    /// leeway that one would need.
    double distance = 0;
    /// How far the point was allowed to be from that mean in each column. Infinity where rows had no say.
    std::vector<double> play;
};

struct Leeway {
    double share = 0; ///< Of each column's span.
    RowList exact;    ///< The columns that have none.
};

/// All weighted means of some rows. Its linear programs take in only the rows that their prices call for, and
/// keep them for the next.
class Hull {
public:
    /// The rows have a number in each of these columns. The points must outlive it.
    Hull(const Points& points, RowList rows, RowList columns);

    /// The feasible point within the leeway where the goal is largest. A curve in the goal is taken to be
    /// straight between rows. The constraints are straight, and of one region.
    Blend best(const Form& goal, std::span<const Constraint> constraints, const Leeway& leeway,
               std::optional<std::size_t> start);
    Blend nearest(const std::vector<double>& point);

private:
    struct Task;

    /// Two for each column, which keep it near the blend. It notes how near.
    std::vector<HalfSpace> ties(const Task& task, std::span<const Extent> scales,
                                std::vector<double>& play) const;
    Blend solve(const Task& task, Form* prices) const;
    Blend grow(const Task& task);
    /// The feasible point that needs the least leeway, with none in these columns.
    Blend closest(std::span<const Constraint> constraints, const RowList& exact);

    const Points* points_;
    RowList rows_;
    RowList columns_;
    RowList working_;
};

} // namespace fenceline
