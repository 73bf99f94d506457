#pragma once

#include "engine/data/coded_table.h"
#include "engine/judge/time/timeline.h"
#include "engine/model/law.h"

#include <map>

namespace fenceline {

/// One column, in the rows of a sample.
struct Profile {
    std::size_t column = 0;
    ColumnType type = ColumnType::Number;
    /// For each row: 0 for a blank, and else the rank of its value from 1.
    std::vector<std::uint16_t> levels;
    std::vector<double> cells;  ///< For each row of a number or a date: its value, or NaN.
    std::vector<double> values; ///< For each level: that value, or a label's code.
    std::vector<std::size_t> counts;
    double grain = 1; ///< The last decimal place that its numbers are written to.
    std::uint64_t print = 0;
    std::vector<std::uint16_t> order; ///< The places of the rows, by level.

    std::size_t distinct() const { return counts.size() - 1; }
    std::size_t filled() const { return levels.size() - counts[0]; }
    bool isNumber() const { return type == ColumnType::Number; }
    Expression expression() const { return Expression::ofColumn(column, valueTypeOf(type)); }
    /// That it has the value of one of these levels.
    Expression among(std::span<const std::size_t> some, const CodedTable& table) const;
};

/// The rows that laws are chosen on, to be proved on all. Their order, and that of the columns, follows from
/// their cells.
struct LawEvidence {
    static constexpr std::size_t mostRows = 4096;

    /// The timeline must outlive it.
    explicit LawEvidence(TablePart whole, const Timeline& times = noCircumstances().timeline);

    const CodedTable& table() const { return *part.table; }
    std::size_t size() const { return rows.size(); }
    /// Those for which this is true, at most this many.
    std::vector<const Profile*> where(const std::function<bool(const Profile&)>& isWanted,
                                      std::size_t most = SIZE_MAX) const;

    /// How many rows of the table each of these stands for.
    double weight() const { return static_cast<double>(part.rows()) / static_cast<double>(size()); }
    /// The same as mostExceptions(), but a sample may show more than its share.
    std::size_t mostSlipsSeen(Strictness strictness, std::size_t count) const;
    const Profile& profileOf(std::size_t column) const { return profiles[places[column]]; }

    TablePart part;
    const Timeline& timeline;
    std::vector<std::size_t> rows;
    std::vector<Profile> profiles;
    std::vector<std::size_t> places; ///< For each column of the table, among the profiles.
};

/// What a family proposes.
struct LawCandidate {
    Law law;
    double price = 0;
    /// What the rows that keep it gain, if a swapped cell cannot show that: it is about one column, or about
    /// several rows.
    std::optional<double> gain;
    double exceptionShare = 0; ///< Of a formula, in the sample.
};

/// Of one that is no equation.
Strictness strictnessOf(const Expression& test);
Strictness strictnessOf(const Law& law);

template <typename Rank>
std::vector<LawCandidate> inOrder(std::multimap<Rank, LawCandidate> ranked) {
    std::vector<LawCandidate> candidates;
    candidates.reserve(ranked.size());
    for (auto& [rank, candidate] : ranked)
        candidates.push_back(std::move(candidate));
    return candidates;
}

} // namespace fenceline
