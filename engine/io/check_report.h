#pragma once

#include "engine/measure/check.h"

namespace fenceline {

/// One breach or one misfit.
struct Violation {
    std::size_t row = 0; ///< From 1.
    const Breach* breach = nullptr;
    const Misfit* misfit = nullptr;
};

/// By row. They point into the check.
std::vector<Violation> violationsIn(const Check& check);

/// The constraint, or of a band the end that was passed, or what the cell should have been.
std::string brokenText(const Check& check, const Violation& violation);

struct BreachCount {
    std::string text;
    std::size_t rows = 0;
};

/// The most often broken first.
std::vector<BreachCount> breachCounts(const Check& check);

std::string checkSummary(const Check& check);

/// Each row that breaks anything, with all of its columns.
std::string checkCsv(const Check& check);

/// Takes a long text piece by piece.
using TextSink = std::function<void(std::string_view)>;

/// One line for each row and what it breaks.
void writeCheckText(const Check& check, const TextSink& sink);
void writeCheckCsv(const Check& check, const TextSink& sink);
void writeCheckJson(const Check& check, const TextSink& sink);

} // namespace fenceline
