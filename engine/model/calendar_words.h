#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

// The words in dates, in English and the other common European languages. Letter case and accents do not
// matter, and three letters are enough where they begin only one month.

namespace fenceline {

/// From 1, or 0 if it is none.
int monthNamed(std::string_view word);

/// For programs that know no languages: the shortest beginnings that tell the months, in every letter case
/// but that of ASCII, and with and without accents. Of two that fit, the longer counts.
std::map<std::string, int> monthBeginnings();
/// The minutes of each abbreviation that zoneOffset() knows, in lower case.
std::map<std::string, int> zoneAbbreviations();

bool isWeekday(std::string_view word);

/// The minutes by which a zone such as CEST or Europe/Berlin is ahead of UTC, when its clocks show these days
/// since 1970. Nothing if the name is unknown.
std::optional<int> zoneOffset(std::string_view name, double days);

} // namespace fenceline
