#pragma once

#include "engine/base/error.h"

#include <fmt/ranges.h>

#include <functional>
#include <vector>

namespace fenceline {

/// The item with this name. Throws an Error that lists the names if there is none.
template <typename Items, typename Name>
const auto& lookUp(const Items& items, Name nameOf, std::string_view name, std::string_view what) {
    std::vector<std::string_view> names;
    for (const auto& item : items) {
        if (std::invoke(nameOf, item) == name)
            return item;
        names.emplace_back(std::invoke(nameOf, item));
    }
    throw Error("{} must be one of {}, not '{}'.", what, fmt::join(names, ", "), name);
}

} // namespace fenceline
