#pragma once

#include "engine/data/table.h"
#include "engine/model/constraint.h"
#include "engine/options.h"

#include <string>
#include <vector>

namespace fenceline {

/// How far to trust a constraint.
enum class Kind : std::uint8_t {
    Candidate, ///< A network's line as it was trained. Rows may violate it.
};

std::string_view name(Kind kind);

/// A constraint with what is known about it.
struct Finding {
    Constraint constraint;
    Kind kind = Kind::Candidate;
    std::size_t id = 0;         ///< The id that its line had in the snapshots.
    std::size_t violations = 0; ///< Counted exactly, on the constraint as printed.
};

struct Result {
    Options options;
    std::vector<std::string> columns;
    std::vector<Extent> extents;
    std::size_t rows = 0;
    std::vector<Finding> findings;
    std::vector<std::string> notes;
    bool stopped = false; ///< Learning was stopped early, and the findings are the lines as they stood.
    double readSeconds = 0;
    double trainSeconds = 0;
    double refineSeconds = 0;

    std::vector<Constraint> constraints() const;
};

} // namespace fenceline
