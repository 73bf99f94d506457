#pragma once

#include "engine/data/coded_table.h"
#include "engine/model/indexed.h"

namespace fenceline {

/// A row of a table, perhaps with one cell from another row.
struct MixedRow {
    std::size_t row = 0;
    std::size_t column = SIZE_MAX;
    std::size_t donor = 0;

    std::size_t of(std::size_t wanted) const { return wanted == column ? donor : row; }
};

enum class Truth : std::uint8_t { Unknown, True, False };

/// Sides that were computed count as equal within this share of their largest number: see Test::computes().
inline constexpr double computingError = 1e-12;

/// NaN where it needs a blank or divides by 0.
double valueOf(const Expression& expression, const CodedTable& table, const MixedRow& row);

/// Unknown if it needs a blank.
Truth truthOf(const IndexedRule::Slice& slice, const CodedTable& table, const MixedRow& row);
/// What a part of a slice comes to.
double valueOf(const Ground& ground, const CodedTable& table, const MixedRow& row);

/// A law's tests, ready to be tried on the rows of one table. Both must outlive it.
class RowTests {
public:
    RowTests(const Law& law, const CodedTable& table);

    bool meetsConditions(const MixedRow& row) const;
    /// Unknown where the law does not apply. A lookup applies to the keys that it knows, and a key to no row
    /// on its own.
    Truth operator()(const MixedRow& row) const;
    Truth ofTest(std::size_t index, const MixedRow& row) const { return truthOf(tests_[index], row); }

    /// The same for the same cells of the key, and 0 if one is blank.
    std::uint64_t keyAt(const MixedRow& row) const;
    /// Its place among the entries of a lookup.
    std::optional<std::size_t> entryAt(const MixedRow& row) const;

private:
    struct Bound {
        const Test* test;
        const std::vector<bool>* blanks = nullptr;
        const Codes* codes = nullptr;
        std::vector<bool> isAmong; ///< For each code.
    };
    struct Entry {
        std::uint64_t key = 0;
        Codes::Code value = 0;
        std::uint32_t place = 0;
    };

    Bound bind(const Test& test) const;
    Truth truthOf(const Bound& bound, const MixedRow& row) const;
    const Entry* find(const MixedRow& row) const;

    const Law* law_;
    const CodedTable* table_;
    std::vector<Bound> conditions_;
    std::vector<Bound> tests_;
    std::vector<const Codes*> keys_;
    const Codes* values_ = nullptr;
    std::vector<Entry> entries_; ///< In the order of their keys.
};

} // namespace fenceline
