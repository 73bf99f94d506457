#pragma once

#include "engine/data/table.h"
#include "engine/model/dates.h"

#include <memory>

namespace fenceline {

/// What the user knows about the columns. The rest is worked out from their cells and names.
struct Typing {
    std::vector<std::pair<std::string, ColumnType>> types; ///< By name.
    std::optional<DateOrder> dateOrder;
    std::optional<std::vector<double>> missingCodes; ///< For every column of numbers.
    std::vector<std::string> arrays;                 ///< See declareArray().
    std::vector<std::string> blankWords;             ///< For every column: see Conventions.
    std::vector<std::string> labelWords;
    /// The columns of a model. Their decimal marks and orders of dates settle what this table leaves open,
    /// unless it shows that it is written in another way.
    std::vector<ModelColumn> known;

    /// For each column of the table. Those that are not known have none.
    std::vector<Conventions> knownFor(const Table& table) const;
};

/// Gives each column its type, and its blanks. One that a file declares to hold something other than numbers
/// keeps that. Throws Error for an unknown name, or a type that no cell fits.
Table typed(Table table, const Typing& typing);

/// Throws Error if no cell is of the type, or if the order of a date's parts is needed and not given.
Column retyped(Column column, ColumnType type, std::optional<DateOrder> order = {});

/// As the model that has this field read its own, whatever was guessed of this column. Throws likewise.
Column readAs(Column column, const ModelColumn& field);

/// With these columns read as these fields say. It is the same table if nothing changes.
std::shared_ptr<const Table> readAs(std::shared_ptr<const Table> table, std::span<const std::size_t> columns,
                                    std::span<const ModelColumn> fields);

/// Likewise with these columns as numbers, whatever their types were.
std::shared_ptr<const Table> withNumbers(std::shared_ptr<const Table> table,
                                         std::span<const std::size_t> columns);

} // namespace fenceline
