#pragma once

#include "engine/measure/row_tests.h"

namespace fenceline {

/// A row of the table that breaks a law.
struct Fault {
    std::size_t row = 0;
    std::optional<std::size_t> earlier; ///< The first row with its key, if the two conflict.
    std::size_t side = 0;               ///< Of a lookup: where they do.
};

struct LawTally {
    std::size_t applies = 0;
    std::vector<Fault> faults; ///< By row.

    RowList rows() const;
    /// Null if the row keeps the law.
    const Fault* find(std::size_t row) const;
};

LawTally tally(const Law& law, const TablePart& part);

/// What is wrong with a row.
struct Reason {
    std::string broken;               ///< The law, with only the tests that are false.
    std::vector<std::size_t> columns; ///< The cells to look at first.
    std::string expected;             ///< What a formula or a lookup gives for the first of them.
    std::optional<std::size_t> earlier;
    std::string indices;               ///< Of the first slice that it breaks.
    std::vector<std::size_t> involved; ///< Those cells, and then the others that the broken part reads.

    /// "Total = Quantity*Price, which gives 12"
    std::string text() const;
};

Reason reasonFor(const Fault& fault, const Law& law, const RowTests& tests, const CodedTable& table);

/// The lookup with each key of these rows, and the values that it has most often.
Law withEntries(Law lookup, const TablePart& part);

/// The rows with something else than a number or a date where one belongs.
RowList misfitRows(const TablePart& part);

} // namespace fenceline
