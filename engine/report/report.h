#pragma once

#include "engine/result/result.h"

// Accounts for a person to read, which the window and the command line share.

namespace fenceline {

/// "rows 3, 17 and more"
std::string rowsText(std::span<const std::size_t> rows, std::size_t listed);

/// What is known about one constraint, in a few words.
std::string findingDetails(const Finding& finding, const Result& result);

/// Sentences on the result as a whole.
std::vector<std::string> resultSummary(const Result& result, std::size_t mostRowsListed = 200);

/// The constraints, each with its details as a comment.
std::string reportText(const Result& result);

std::string reportHtml(const Result& result);

} // namespace fenceline
