#include "engine/model/misspelling.h"

#include "engine/model/text.h"

#include <algorithm>

namespace fenceline {

bool isMisspelling(std::string_view one, std::string_view other) {
    if (isAlike(one, other))
        return true;
    const std::size_t length = std::min(one.size(), other.size());
    for (; !one.empty() && !other.empty() && one.front() == other.front(); other.remove_prefix(1))
        one.remove_prefix(1);
    for (; !one.empty() && !other.empty() && one.back() == other.back(); other.remove_suffix(1))
        one.remove_suffix(1);
    const bool isSwap = one.size() == 2 && std::ranges::is_permutation(one, other);
    return length >= 3 && std::ranges::none_of(one, isDigit) && std::ranges::none_of(other, isDigit) &&
           (isSwap || std::max(one.size(), other.size()) == 1);
}

} // namespace fenceline
