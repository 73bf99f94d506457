#pragma once

#include <fmt/format.h>

#include <stdexcept>

namespace fenceline {

/// A failure that the user can mend. Its message is shown as it is, so it names the cause.
class Error : public std::runtime_error {
public:
    template <typename... Arguments>
    explicit Error(fmt::format_string<Arguments...> message, Arguments&&... arguments)
        : std::runtime_error(fmt::format(message, std::forward<Arguments>(arguments)...)) {}
};

} // namespace fenceline
