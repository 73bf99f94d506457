#pragma once

#include "engine/data/points.h"
#include "engine/geometry/top_rows.h"

#include <mutex>

namespace fenceline {

/// Remembers the rows where a form is highest. A large table is asked about each of its edges several times,
/// and is then read only once. Any thread may use it.
class TopRowCache {
public:
    /// All rows above the floor, highest first.
    struct Peak {
        Form form;
        double floor = 0;
        std::vector<RankedRow> rows;
    };

    /// Null if it has none.
    std::shared_ptr<const Peak> known(const Form& form) const;
    /// It keeps no more rows in all than the table has.
    std::shared_ptr<const Peak> survey(const Points& points, const Form& form, double floor);

private:
    mutable std::mutex mutex_;
    std::vector<std::shared_ptr<const Peak>> cache_;
    std::size_t kept_ = 0;
};

} // namespace fenceline
