#include "engine/base/parallel.h"
#include "engine/families/tables/families.h"
#include "engine/measure/exceptions.h"
#include "engine/measure/thresholds.h"

#include <numeric>

namespace fenceline {
namespace {

constexpr std::size_t mostLookupColumns = 256;

struct Agreement {
    std::size_t exceptions = 0;
    double expected = 0; ///< The exceptions that there would be by chance.
    double gain = 0;

    bool hasFewSlips(const LawEvidence& evidence) const {
        return exceptions <= evidence.mostSlipsSeen(Strictness::Key, static_cast<std::size_t>(expected));
    }
};

/// Nothing as soon as there are too many exceptions.
std::optional<Agreement> agreementOf(const Profile& key, const Profile& value) {
    Agreement all;
    std::vector<std::uint16_t> votes(value.counts.size());
    std::vector<double> totals(value.counts.size());               // In the rows that have a key.
    std::vector<std::tuple<std::uint16_t, double, double>> groups; // The usual value, its rows, and all rows.
    std::span rest = std::span(key.order).subspan(key.counts[0]);
    for (const std::size_t count : std::span(key.counts).subspan(1)) {
        std::uint16_t usual = 0;
        std::size_t filled = 0;
        for (const std::size_t place : rest.first(count))
            if (const std::uint16_t level = value.levels[place]; level != 0) {
                usual = ++votes[level] > votes[usual] ? level : usual;
                if (all.exceptions + ++filled - votes[usual] > threshold::manySlips * mostSlips(key.filled()))
                    return std::nullopt;
            }
        if (filled > 1) {
            all.exceptions += filled - votes[usual];
            groups.emplace_back(usual, votes[usual], filled);
        }
        totals[usual] += votes[usual];
        for (const std::size_t place : rest.first(count))
            votes[value.levels[place]] = 0;
        rest = rest.subspan(count);
    }
    const double rows = std::accumulate(totals.begin(), totals.end(), static_cast<double>(all.exceptions));
    for (const auto& [usual, agreeing, filled] : groups) {
        all.expected += (filled - 1) * (1 - totals[usual] / rows);
        all.gain -= (agreeing - 1) * std::log(totals[usual] / rows);
    }
    return all;
}

/// A wrong value is a new key the other way round, which no row can break. So of two columns that go
/// together but for some slips, the one with the slips is no key.
bool hidesSlips(const Profile& one, const Profile& other, const LawEvidence& evidence) {
    if (one.distinct() <= other.distinct() ||
        one.distinct() > other.distinct() + threshold::manySlips * mostSlips(one.filled()))
        return false;
    const std::optional<Agreement> reverse = agreementOf(other, one);
    return reverse && reverse->exceptions > 0 && reverse->hasFewSlips(evidence);
}

} // namespace

std::vector<LawCandidate> proposeLookups(const LawEvidence& evidence) {
    // Repeats are rarer in a sample than in its table.
    const auto isTenth = [&](double rows, const Profile& of) {
        return threshold::rowsForRepeat * rows * evidence.weight() > static_cast<double>(of.filled());
    };
    const std::vector<const Profile*> columns = evidence.where(
        [&](const Profile& each) {
            return each.distinct() > 1 && isTenth(static_cast<double>(each.filled() - each.distinct()), each);
        },
        mostLookupColumns);
    // One that hides slips comes last. An exact one comes first, then one whose key is seldom blank, and then
    // the smallest. An identifier, and a key of several columns, count as smaller.
    using Rank = std::tuple<bool, bool, bool, std::size_t, bool, std::size_t>;
    std::vector<std::multimap<Rank, LawCandidate>> found(columns.size());
    parallelFor(columns.size(), [&](std::size_t index) {
        const Profile& key = *columns[index];
        // Rows with one time of day are one event, and agree as a matter of course.
        if (const Column& cells = evidence.table()[key.column];
            key.type == ColumnType::Date && !cells.extent.whole && !cells.conventions.isTimeAlone)
            return;
        std::vector<std::pair<const Profile*, Agreement>> values;
        for (const Profile* value : columns) {
            // Between numbers it is a formula or a curve, unless the key is a code. And an amount that
            // tells an identifier only happens to differ for each.
            if (value == &key || (key.isNumber() && (key.grain != 1 || value->isNumber() ||
                                                     value->type == ColumnType::Identifier)))
                continue;
            // It must tell much that chance would not, in many of the rows.
            const std::optional<Agreement> agreement = agreementOf(key, *value);
            if (agreement && isTenth(agreement->expected, *value) && agreement->hasFewSlips(evidence))
                values.emplace_back(value, *agreement);
        }
        const std::size_t size =
            key.distinct() *
            (key.type == ColumnType::Identifier ? threshold::priceOfIdentifier : threshold::priceOfKey) /
            std::clamp<std::size_t>(values.size(), 1, threshold::sharersOfKey);
        for (const auto& [value, agreement] : values)
            found[index].emplace(Rank(hidesSlips(key, *value, evidence), agreement.exceptions > 0,
                                      key.counts[0] > mostExceptions(evidence.size()), size, !key.isNumber(),
                                      key.column),
                                 LawCandidate{Law::ofLookup(key.column, value->column),
                                              2 * priceOfColumns(2, columns.size()), agreement.gain});
    });
    std::multimap<Rank, LawCandidate> ordered;
    for (std::multimap<Rank, LawCandidate>& some : found)
        ordered.merge(some);
    return inOrder(std::move(ordered));
}

} // namespace fenceline
