#pragma once

#include <string_view>

namespace fenceline {

/// The same but for letter case, or for one letter that is added, changed or swapped with the next. Short
/// labels and those with other digits differ that little on purpose.
bool isMisspelling(std::string_view one, std::string_view other);

} // namespace fenceline
