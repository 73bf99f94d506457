#include "engine/base/parallel.h"
#include "engine/families/tables/families.h"
#include "engine/measure/effort.h"
#include "engine/measure/exceptions.h"

namespace fenceline {
namespace {

constexpr std::size_t mostParts = 48;
/// Each is tried on all rows.
constexpr std::size_t mostPairs = 4;

double pairsAmong(std::size_t rows) {
    return static_cast<double>(rows) * (static_cast<double>(rows) - 1) / 2;
}

bool isNearlyUnique(const Profile& profile) {
    return profile.filled() - profile.distinct() <= mostSlips(profile.filled());
}

/// That two rows have the same cell.
double chanceOfTwin(const Profile& profile) {
    double pairs = 0;
    for (const std::size_t count : std::span(profile.counts).subspan(1))
        pairs += pairsAmong(count);
    return pairs / pairsAmong(profile.levels.size());
}

/// The repeats that there would be if the column were no key.
double expectedRepeats(const Profile& profile, const LawEvidence& evidence) {
    const auto rows = static_cast<double>(evidence.part.rows());
    if (!isQuantity(profile.type)) {
        // Names and sentences differ as a matter of course. Codes are made to.
        const Codes& codes = evidence.table().codes(profile.column);
        const auto hasSpace = [&](std::size_t row) {
            return codes.label(codes[row]).find_first_of(" /") != std::string::npos;
        };
        const std::span some =
            std::span(evidence.rows).first(std::min<std::size_t>(evidence.size(), effort::rowsForSpaces));
        return profile.type == ColumnType::Identifier || std::ranges::none_of(some, hasSpace) ? rows : 0;
    }
    double step = profile.isNumber() ? 1 : infinity;
    for (std::size_t level = 2; level <= profile.distinct(); ++level)
        step = std::min(step, profile.values[level] - profile.values[level - 1]);
    const bool isOnGrid = profile.isNumber() ? profile.grain == 1 : step > 0.5 / 24;
    return isOnGrid ? rows / 2 * static_cast<double>(profile.filled()) * step /
                          (profile.values.back() - profile.values[1])
                    : 0;
}

/// It stops counting past `most`.
std::size_t repeatsOf(const Profile& first, const Profile& second, std::size_t most) {
    std::vector<std::uint16_t> lastSeen(second.counts.size());
    std::size_t repeats = 0;
    for (std::size_t index = first.counts[0]; index < first.order.size() && repeats <= most; ++index) {
        const std::size_t place = first.order[index];
        repeats += second.levels[place] != 0 && lastSeen[second.levels[place]] == first.levels[place] ? 1 : 0;
        lastSeen[second.levels[place]] = first.levels[place];
    }
    return repeats;
}

std::vector<LawCandidate> proposePairs(const LawEvidence& evidence) {
    const std::vector<const Profile*> parts = evidence.where(
        [](const Profile& each) {
            return each.distinct() > 1 && !isNearlyUnique(each) && each.counts[0] <= each.filled() &&
                   (!each.isNumber() || each.grain == 1);
        },
        mostParts);
    std::vector<double> chances(parts.size());
    std::ranges::transform(parts, chances.begin(), [](const Profile* each) { return chanceOfTwin(*each); });
    std::multimap<std::tuple<bool, int, std::size_t, double>, LawCandidate> ordered;
    // A key says nothing of the rows with a blank in it, so one with none is better.
    const auto hasBlanks = [](const Profile& each) { return each.counts[0] > mostSlips(each.filled()); };
    // Identifiers make the best key, and numbers the worst.
    const auto rank = [](const Profile& each) {
        return std::array{3, 1, 1, 0, 2}.at(static_cast<std::size_t>(each.type));
    };
    for (std::size_t one = 0; one < parts.size(); ++one)
        for (std::size_t other = 0; other < one; ++other) {
            const double expected = pairsAmong(evidence.size()) * chances[one] * chances[other];
            const std::size_t most = mostSlips(static_cast<std::size_t>(
                                         std::min(expected, static_cast<double>(evidence.size())))) -
                                     1;
            const auto [low, high] = std::minmax(parts[one]->column, parts[other]->column);
            if (const std::size_t repeats = repeatsOf(*parts[one], *parts[other], most);
                expected > 1 && repeats <= most)
                ordered.emplace(
                    std::tuple(hasBlanks(*parts[one]) || hasBlanks(*parts[other]),
                               rank(*parts[one]) + rank(*parts[other]), repeats, -expected),
                    LawCandidate{Law::ofKey(std::array{low, high}), 2 * priceOfColumns(2, parts.size()),
                                 expected * pairsAmong(evidence.part.rows()) / pairsAmong(evidence.size())});
        }
    std::vector<LawCandidate> candidates = inOrder(std::move(ordered));
    std::erase_if(candidates, [](const LawCandidate& each) { return each.gain < each.price; });
    candidates.resize(std::min(candidates.size(), mostPairs));
    return candidates;
}

} // namespace

std::vector<LawCandidate> proposeKeys(const LawEvidence& evidence) {
    std::multimap<std::size_t, LawCandidate> singles;
    for (const Profile& profile : evidence.profiles)
        if (profile.distinct() > 2 && isNearlyUnique(profile) && 2 * profile.filled() > evidence.size())
            singles.emplace(profile.column, LawCandidate{Law::ofKey(std::array{profile.column}),
                                                         2 * priceOfColumns(1, evidence.profiles.size()),
                                                         expectedRepeats(profile, evidence)});
    std::vector<LawCandidate> candidates = inOrder(std::move(singles));
    // Rows of nothing but numbers are points, and what keeps them apart is no key.
    if (!std::ranges::all_of(evidence.profiles, &Profile::isNumber))
        std::ranges::move(proposePairs(evidence), std::back_inserter(candidates));
    return candidates;
}

} // namespace fenceline
