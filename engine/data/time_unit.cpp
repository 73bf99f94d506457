#include "engine/data/time_unit.h"

#include "engine/model/text.h"

namespace fenceline {
namespace {

using namespace std::string_view_literals;

struct UnitWord {
    std::string_view word;
    TimeUnit unit;
    double last;
};

constexpr std::array<UnitWord, 15> unitWords{{{"minute", TimeUnit::Minute, 59},
                                              {"hour", TimeUnit::Hour, 24},
                                              {"day", TimeUnit::Day, 366},
                                              {"dayof", TimeUnit::Day, 366},
                                              {"weekday", TimeUnit::Day, 366},
                                              {"week", TimeUnit::Week, 53},
                                              {"wk", TimeUnit::Week, 53},
                                              {"month", TimeUnit::Month, 12},
                                              {"mnth", TimeUnit::Month, 12},
                                              {"quarter", TimeUnit::Quarter, 4},
                                              {"qtr", TimeUnit::Quarter, 4},
                                              {"semester", TimeUnit::Half, 2},
                                              {"year", TimeUnit::Year, 2200},
                                              {"yr", TimeUnit::Year, 2200},
                                              {"season", TimeUnit::Year, 2200}}};

constexpr std::array momentWords{"date"sv, "datetime"sv, "timestamp"sv, "ts"sv, "epoch"sv};
constexpr std::array periodWords{"time"sv,  "t"sv,   "period"sv, "step"sv, "elapsed"sv,
                                 "batch"sv, "lot"sv, "run"sv,    "fy"sv};

constexpr std::array fillers{"name"sv, "number"sv, "num"sv, "no"sv, "nr"sv,  "id"sv, "code"sv,
                             "key"sv,  "stamp"sv,  "utc"sv, "s"sv,  "sec"sv, "ms"sv};

bool hasAny(std::span<const std::string> words, std::span<const std::string_view> wanted) {
    return std::ranges::find_first_of(words, wanted) != words.end();
}

/// Its words, if it ends in one for a time. So "order month" and "batch no" have some, and "day low", "hours
/// per week" and "sales to date" have none.
std::vector<std::string> wordsOfTime(std::string_view heading) {
    std::vector<std::string> words = wordsOf(heading);
    while (!words.empty() && hasAny({&words.back(), 1}, fillers))
        words.pop_back();
    const bool endsInTime =
        !words.empty() &&
        (hasAny({&words.back(), 1}, momentWords) || hasAny({&words.back(), 1}, periodWords) ||
         std::ranges::count(unitWords, words.back(), &UnitWord::word) > 0);
    return endsInTime && !hasAny(words, std::array{"per"sv, "to"sv}) ? words : std::vector<std::string>();
}

/// Seconds since 1970, or their thousandths, from 1989 to 2099. Amounts of that size spread more widely.
bool isEpoch(const Extent& extent, bool isNamed) {
    return std::ranges::any_of(std::array{1.0, 1e3, 1e6, 1e9}, [&](double parts) {
        return extent.min >= 6e8 * parts && extent.max <= 4.1e9 * parts &&
               (isNamed || (extent.span() > 0 && 10 * extent.span() < extent.max));
    });
}

} // namespace

TimeUnit timeUnitOf(std::string_view name, const Extent& extent) {
    const std::vector<std::string> words = wordsOfTime(name);
    if (extent.count == 0)
        return TimeUnit::None;
    for (const auto& [word, unit, last] : unitWords)
        if (extent.whole && extent.min >= (unit == TimeUnit::Year ? 1000 : 0) && extent.max <= last &&
            std::ranges::count(words, word) > 0)
            return unit;
    if (extent.whole && extent.min >= 1850 && extent.max <= 2100 && extent.span() > 0)
        return TimeUnit::Year;
    // A count of days or years since some start.
    if (extent.whole && extent.min >= 0 && words.size() == 1 &&
        std::ranges::count(unitWords, words[0], &UnitWord::word) > 0)
        return TimeUnit::Moment;
    const bool endsInMoment = !words.empty() && hasAny({&words.back(), 1}, momentWords);
    return (endsInMoment && extent.whole && extent.min >= 1000) || isEpoch(extent, !words.empty())
               ? TimeUnit::Moment
               : TimeUnit::None;
}

double lastOf(TimeUnit unit) {
    const auto* found = std::ranges::find(unitWords, unit, &UnitWord::unit);
    return unit > TimeUnit::Year ? found->last : infinity;
}

bool namesTime(std::string_view heading) {
    return !wordsOfTime(heading).empty();
}

std::optional<int> yearIn(std::string_view label) {
    constexpr std::string_view digits = "0123456789";
    for (std::size_t first = 0; (first = label.find_first_of(digits, first)) != std::string_view::npos;) {
        const std::string_view run = label.substr(first, label.find_first_not_of(digits, first) - first);
        const double number = parseNumber(run).value_or(0);
        if (run.size() == 4 && number >= 1900 && number <= 2100)
            return static_cast<int>(number);
        if (run.size() == 2 && inLowerCase(label.substr(0, first)).ends_with("fy"))
            return 2000 + static_cast<int>(number);
        first += run.size();
    }
    return std::nullopt;
}

} // namespace fenceline
