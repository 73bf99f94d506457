#pragma once

#include "engine/data/points.h"
#include "engine/data/row_list.h"

#include <list>

namespace fenceline {

/// Remembers which rows a measure picks out for the latest constraints.
class RowCache {
public:
    using Measure = RowList (*)(const Constraint&, const Points&);

    RowCache(Points points, Measure measure) : points_(std::move(points)), measure_(measure) {}

    /// Rows of the table. The reference lasts until the next call.
    const RowList& of(const Constraint& constraint);
    /// Measures those that are new on all cores.
    void prepare(std::vector<Constraint> constraints);

private:
    using Entry = std::pair<Constraint, RowList>;

    Points points_;
    Measure measure_;
    std::list<Entry> entries_; ///< The latest first.
};

} // namespace fenceline
