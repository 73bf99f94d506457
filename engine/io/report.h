#pragma once

#include "engine/result.h"

// Accounts for a person to read, which the window and the command line share.

namespace fenceline {

/// What is known about one constraint, in a few words.
std::string findingDetails(const Finding& finding, const Result& result);

/// Sentences on the result as a whole.
std::vector<std::string> resultSummary(const Result& result, std::size_t mostRowsListed);

/// The constraints, each with its details as a comment.
std::string reportText(const Result& result);

/// Which columns are left out and why.
std::vector<std::string> leftOutNotes(const Table& table, std::optional<std::size_t> label);

/// What was read: every column, and what is left out by default.
std::string inspectionText(const Table& table);
std::string inspectionJson(const Table& table);

} // namespace fenceline
