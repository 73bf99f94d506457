#pragma once

#include <optional>
#include <string_view>

// The words in dates, in English and the other common European languages. Letter case and accents do not
// matter, and three letters are enough where they begin only one month.

namespace fenceline {

/// From 1, or 0 if it is none.
int monthNamed(std::string_view word);

bool isWeekday(std::string_view word);

/// The minutes by which a zone such as CEST or Europe/Berlin is ahead of UTC, when its clocks show these days
/// since 1970. Nothing if the name is unknown.
std::optional<int> zoneOffset(std::string_view name, double days);

} // namespace fenceline
