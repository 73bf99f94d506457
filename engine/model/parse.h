#pragma once

#include "engine/base/error.h"
#include "engine/model/text.h"

#include <string_view>

namespace fenceline {

struct NamedConstraints {
    std::vector<std::string> names; ///< In order of first use.
    std::vector<Constraint> constraints;
    // For each name, where they are known:
    std::vector<bool> whole;
    std::vector<std::vector<double>> missingCodes;
    std::vector<std::string> units;
};

/// A mistake in typed text, and the bytes where it lies.
class ParseError : public Error {
public:
    ParseError(const std::string& problem, std::size_t first, std::size_t count)
        : Error("At character {}: {}.", first + 1, problem), cause(problem + '.'), position(first),
          length(count) {}

    std::string cause;
    std::size_t position;
    std::size_t length;
};

/// Reads constraints such as "0 <= x <= 5; (x + y)/2 >= 4*sin(y)", separated by semicolons or line breaks. It
/// reads whatever constraintText() writes. Throws ParseError for anything else.
NamedConstraints parseConstraints(std::string_view text);

/// The same, for these columns only. On those that are `whole`, x < 60 is x <= 59; elsewhere it is x <= 60.
std::vector<Constraint> parseConstraintsOn(Names columns, std::string_view text,
                                           std::vector<bool> whole = {});

/// Reads a sum such as "strength - 0.1*cement". A leading "maximise" or "minimise" overrides `maximises`.
Objective parseObjective(Names columns, std::string_view text, bool maximises);

} // namespace fenceline
