#pragma once

#include "engine/data/table.h"
#include "engine/measure/faults.h"
#include "engine/model/parse.h"

#include <memory>

namespace fenceline {

struct Breach {
    std::size_t row = 0; ///< Counted from 1 over the table's data rows.
    std::size_t constraint = 0;
    double amount = 0;    ///< How far the left side is past its bound.
    bool isAbove = false; ///< That is the upper one.
};

struct LawBreach {
    std::size_t row = 0; ///< Likewise.
    std::size_t law = 0;
    Fault fault;
};

/// A cell that its column cannot hold: text or an infinity for a number or a date, or a fraction for a whole
/// number.
struct Misfit {
    std::size_t row = 0;    ///< Likewise from 1.
    std::size_t column = 0; ///< Of the table.
    bool isFraction = false;
    ColumnType wanted = ColumnType::Number;
};

struct Check {
    NamedConstraints model;
    std::shared_ptr<const Table> table;
    std::size_t brokenRows = 0;
    std::vector<std::size_t> incompleteRows; ///< They have a blank, so they are checked only in part.
    std::vector<Breach> breaches;            ///< By row.
    std::vector<Misfit> misfits;             ///< By row.
    std::vector<LawBreach> lawBreaches;      ///< By row.
    /// The columns of the table that the laws read, in the places of the model's fields.
    std::shared_ptr<const CodedTable> fields;
    std::string title;                               ///< Of its file, for a report.
    std::vector<std::string> notes;                  ///< How the table was read, and how its columns differ.
    std::vector<std::optional<std::size_t>> columns; ///< For each of the model's fields, in the table.
    std::vector<std::size_t> positions; ///< For each of its names that a constraint uses, likewise.
};

/// Tries every row against every constraint, exactly, and every law. Columns are matched by name, in any
/// letter case if there is no exact match, and are read with the model's types and blanks. Throws
/// Error as HeaderMatch does, or if a column is in another unit.
Check check(NamedConstraints model, const std::shared_ptr<const Table>& table);

} // namespace fenceline
