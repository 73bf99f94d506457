#pragma once

#include <fmt/format.h>

#include <string>

namespace fenceline {

/// The parameters of a MiniZinc model, whose values stand in it or in a data file.
struct MiniZincData {
    bool isApart = false;
    std::string assignments; ///< The data file.

    /// Returns the declaration.
    std::string declare(std::string_view type, std::string_view name, std::string_view value) {
        assignments += fmt::format("{} = {};\n", name, value);
        return fmt::format("{}: {}{}{};\n", type, name, isApart ? "" : " = ", isApart ? "" : value);
    }
};

} // namespace fenceline
