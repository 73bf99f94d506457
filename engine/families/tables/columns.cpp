#include "engine/families/tables/families.h"
#include "engine/measure/effort.h"
#include "engine/measure/exceptions.h"
#include "engine/measure/thresholds.h"
#include "engine/model/misspelling.h"
#include "engine/model/text.h"

#include <numeric>
#include <utility>

namespace fenceline {
namespace {

/// Nobody reads a longer list.
constexpr std::size_t mostLabels = 64;
constexpr std::size_t mostListedNumbers = 8;
/// More steps than these come from arithmetic, and nobody chose them.
constexpr double finestSteps = 20'000;

/// The column's values, if new ones have stopped appearing: next to none stands in just one row.
std::optional<Expression> allowedValues(const Profile& profile, const LawEvidence& evidence) {
    const Codes& codes = evidence.table().codes(profile.column);
    if (codes.size() > effort::codesForLabel * mostLabels)
        return std::nullopt;
    std::vector<std::size_t> counts(codes.size());
    evidence.part.forEachRow(0, evidence.table().rows(), [&](std::size_t row) { ++counts[codes[row]]; });
    const std::size_t filled = evidence.part.rows() - std::exchange(counts[0], 0);
    std::vector<std::string> all(codes.size());
    for (Codes::Code code = 1; code < codes.size(); ++code)
        all[code] = codes.label(code);
    std::vector<std::string> labels;
    std::size_t singletons = 0;
    for (std::size_t code = 1; code < all.size(); ++code) {
        bool isSlip = counts[code] == 0;
        for (std::size_t other = 1; other < all.size() && !isSlip; ++other)
            isSlip = counts[code] + 1 < mostExceptions(counts[other]) && isMisspelling(all[code], all[other]);
        singletons += !isSlip && counts[code] == 1 ? 1 : 0;
        if (!isSlip)
            labels.push_back(all[code]);
    }
    if (labels.size() > mostLabels || threshold::rowsForOddCell * singletons > filled ||
        filled < threshold::rowsForLabel * labels.size())
        return std::nullopt;
    std::ranges::sort(labels, {},
                      [](const std::string& label) { return std::pair(parseNumber(label), label); });
    return Expression::among(profile.column, labels);
}

/// A further label would have appeared, if it were as common as the rarest of these or as one row in twenty.
double gainOfList(const Profile& profile) {
    const auto rarest = static_cast<double>(std::ranges::min(std::span(profile.counts).subspan(1)));
    return gainOf(std::max(chance, rarest / (static_cast<double>(profile.filled()) + rarest)),
                  profile.filled());
}

/// The largest step that all but a few cells are multiples of, in grains.
std::int64_t stepOf(const Profile& profile) {
    // The rarest values come last, and may be slips.
    std::vector<std::size_t> levels = rowNumbers(firstRows(profile.distinct()));
    std::ranges::stable_sort(levels, std::greater(),
                             [&](std::size_t level) { return profile.counts[level]; });
    std::int64_t step = 0;
    std::size_t seen = 0;
    std::size_t slips = 0;
    for (const std::size_t level : levels) {
        const double grains = std::round(profile.values[level] / profile.grain);
        const std::int64_t next =
            std::abs(grains) < 1e12 ? std::gcd(step, static_cast<std::int64_t>(grains)) : 1;
        const bool isSlip = next != step && step != 0 && 2 * seen > profile.filled() &&
                            threshold::rowsForOddCell * (slips + profile.counts[level]) <= profile.filled();
        (isSlip ? slips : seen) += profile.counts[level];
        step = isSlip ? step : next;
    }
    return std::max<std::int64_t>(step, 1);
}

std::optional<LawCandidate> stepsOf(const Profile& profile, const LawEvidence& evidence, double price) {
    const auto grains = static_cast<double>(stepOf(profile));
    const double step = roundToDigits(grains * profile.grain, 12);
    const auto distinct = static_cast<double>(profile.distinct());
    const double places = (profile.values.back() - profile.values[1]) / step + 1;
    const bool areCommon = std::ranges::all_of(std::span(profile.counts).subspan(1), [&](std::size_t count) {
        return static_cast<double>(count) > price;
    });
    if (profile.distinct() <= mostListedNumbers && areCommon &&
        (places > 2 * distinct || (grains > 1 && distinct == 2)))
        if (std::optional<Expression> test = allowedValues(profile, evidence))
            return LawCandidate{Law::of({std::move(*test)}), price, gainOf(chance, profile.filled())};
    // A column of whole numbers with a few halves has no steps to speak of.
    const auto halves =
        std::ranges::count_if(profile.cells, [](double cell) { return !std::isnan(cell) && !isWhole(cell); });
    if (grains == 1 || places > finestSteps ||
        (!isWhole(step) && static_cast<std::size_t>(halves) < mostExceptions(profile.filled())))
        return std::nullopt;
    const Expression test =
        Expression::of(Operation::Multiple, {profile.expression(), Expression::ofNumber(step)});
    return LawCandidate{Law::of({test}), price, (distinct - 1) * std::log(grains)};
}

/// A few negative cells where the column is otherwise dense down to 0. With none, its range has the sign.
std::optional<LawCandidate> signOf(const Profile& profile, double price) {
    std::size_t negative = 0;
    std::size_t mirrored = 0;
    std::size_t level = 1;
    for (; level <= profile.distinct() && profile.values[level] < 0; ++level)
        negative += profile.counts[level];
    if (negative == 0 || threshold::rowsForOddCell * (negative - 1) > profile.filled())
        return std::nullopt;
    const double depth = -profile.values[level - 1];
    for (; level <= profile.distinct() && profile.values[level] <= depth; ++level)
        mirrored += profile.values[level] > 0 ? profile.counts[level] : 0;
    return LawCandidate{
        Law::of({Expression::comparison(profile.expression(), Relation::AtLeast, Expression::ofNumber(0))}),
        price, static_cast<double>(mirrored) * chance};
}

} // namespace

std::vector<LawCandidate> proposeColumnLaws(const LawEvidence& evidence) {
    const double price = priceOfColumns(1, evidence.profiles.size());
    std::multimap<std::size_t, LawCandidate> ordered;
    for (const Profile& profile : evidence.profiles) {
        if (profile.type == ColumnType::Label && profile.distinct() > 0 &&
            profile.distinct() <= 2 * mostLabels)
            if (std::optional<Expression> test = allowedValues(profile, evidence))
                ordered.emplace(profile.column,
                                LawCandidate{Law::of({std::move(*test)}), price, gainOfList(profile)});
        if (!profile.isNumber() || profile.distinct() < 2)
            continue;
        for (const std::optional<LawCandidate>& candidate :
             {stepsOf(profile, evidence, price), signOf(profile, price)})
            if (candidate)
                ordered.emplace(profile.column, *candidate);
    }
    return inOrder(std::move(ordered));
}

std::vector<LawCandidate> proposePresence(const LawEvidence& evidence) {
    // Points have no blanks to begin with, and a few that fall at random are no one's slip.
    const auto isKeptByHand = [](const Profile& each) { return !each.isNumber(); };
    if (std::ranges::none_of(evidence.profiles, isKeptByHand))
        return {};
    std::multimap<std::size_t, LawCandidate> ordered;
    for (const Profile& profile : evidence.profiles)
        if (threshold::rowsForOddCell * profile.counts[0] <= evidence.size())
            ordered.emplace(profile.column,
                            LawCandidate{Law::of({Expression::blank(profile.column).negated()}),
                                         priceOfColumns(1, evidence.profiles.size()),
                                         gainOf(chance, evidence.size())});
    return inOrder(std::move(ordered));
}

} // namespace fenceline
