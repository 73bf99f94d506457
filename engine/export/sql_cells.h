#pragma once

#include "engine/model/model_column.h"

#include <span>

namespace fenceline {

std::string sqlString(std::string_view text);

/// How SQLite reads the cells of some columns, as their conventions say. The cells are those of the table
/// "texts", under the names that are given here.
class SqlCells {
public:
    /// Of a cell of the user's own table.
    static std::string isBlank(const std::string& cell, const ModelColumn& field);
    /// Its number, its days since 1970 or its label. Null if it is none.
    std::string value(const std::string& name, const ModelColumn& field);
    /// What those values look things up in. Each table ends with a comma.
    std::string tables() const;

private:
    // Queries of the different cells, and of how each is to be read.
    std::vector<std::string> numbers_;
    std::vector<std::string> dates_;
    bool namesMonths_ = false;
    bool namesZones_ = false;
};

} // namespace fenceline
