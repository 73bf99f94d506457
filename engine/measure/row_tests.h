#pragma once

#include "engine/measure/bound_expression.h"
#include "engine/model/law.h"

namespace fenceline {

enum class Truth : std::uint8_t { Unknown, True, False };

inline Truth truthOf(double value) {
    return std::isnan(value) ? Truth::Unknown : value == 0 ? Truth::False : Truth::True;
}

/// Unknown if it needs a blank.
Truth truthOf(const IndexedRule::Slice& slice, const CodedTable& table, const MixedRow& row);

/// A law's tests, ready to be tried on the rows of one table. Both must outlive it.
class RowTests {
public:
    RowTests(const Law& law, const CodedTable& table);

    bool meetsConditions(const MixedRow& row) const;
    /// Unknown where the law does not apply. A lookup applies to the keys that it knows, and a key to no row
    /// on its own.
    Truth operator()(const MixedRow& row) const;
    /// The same for the rows from this one on.
    std::array<Truth, batchSize> from(std::size_t first) const;
    Truth ofTest(std::size_t index, const MixedRow& row) const { return truthOf(tests_[index](row)); }
    /// The right side of a test that is a formula.
    double expectedBy(std::size_t index, const MixedRow& row) const { return tests_[index].right(row); }

    /// Of a part of the key or, past those, of a lookup's values.
    const Codes& codesOf(std::size_t side) const { return *sides_[side].codes; }
    /// The same for the same cells of the key, and 0 if one is blank.
    std::uint64_t keyAt(const MixedRow& row) const;
    /// The place among the entries of a lookup of what this side should be, if that is known.
    std::optional<std::size_t> entryAt(const MixedRow& row, std::size_t side) const;
    /// Whether this side is as the entries say.
    Truth ofSide(std::size_t side, const MixedRow& row) const;

private:
    struct Side {
        std::size_t column = SIZE_MAX;
        const Codes* codes = nullptr;
        std::shared_ptr<const CodedTable> computed; ///< Has its values, unless it is a column.

        Codes::Code at(const MixedRow& row) const { return (*codes)[computed ? row.row : row.of(column)]; }
    };
    struct Entry {
        std::uint64_t key = 0;
        std::uint32_t place = 0;
    };

    const Entry* find(const MixedRow& row) const;
    Truth agrees(const Entry* entry, std::size_t side, const MixedRow& row) const;

    const Law* law_;
    const CodedTable* table_;
    std::vector<BoundExpression> conditions_;
    std::vector<BoundExpression> tests_;
    std::vector<Side> sides_;
    std::vector<Entry> entries_;      ///< In the order of their keys.
    std::vector<Codes::Code> listed_; ///< For each label of the entries, or 0.
};

} // namespace fenceline
