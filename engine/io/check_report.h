#pragma once

#include "engine/measure/check.h"

namespace fenceline {

/// The constraint, or of a band the end that was passed.
std::string brokenText(const Check& check, const Breach& breach);

struct BreachCount {
    std::string text;
    std::size_t rows = 0;
};

/// The most often broken first.
std::vector<BreachCount> breachCounts(const Check& check);

std::string checkSummary(const Check& check);

/// One line for each row and constraint that it breaks.
std::string checkText(const Check& check);
/// Each row that breaks any, with all of its columns.
std::string checkCsv(const Check& check);
std::string checkJson(const Check& check);

} // namespace fenceline
