#pragma once

#include "engine/model/constraint.h"

#include <string>
#include <string_view>

namespace fenceline {

struct NamedConstraints {
    std::vector<std::string> names; ///< In order of first use.
    std::vector<Constraint> constraints;
};

/// Reads linear constraints such as "0 <= x <= 5; x + 2*y >= 4", separated by semicolons or line breaks.
/// Throws Error, with the position, for anything else.
NamedConstraints parseConstraints(std::string_view text);

} // namespace fenceline
