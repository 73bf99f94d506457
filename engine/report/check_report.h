#pragma once

#include "engine/measure/check.h"

#include <map>

namespace fenceline {

/// One breach of a constraint or a law, or one misfit.
struct Violation {
    std::size_t row = 0; ///< From 1.
    const Breach* breach = nullptr;
    const Misfit* misfit = nullptr;
    const LawBreach* lawBreach = nullptr;
};

/// By row. They point into the check.
std::vector<Violation> violationsIn(const Check& check);

/// Says what each violation breaks. Each text is worked out once, since a million rows may break the same few
/// things. The check must outlive it.
class BrokenTexts {
public:
    BrokenTexts(const Check& check, std::span<const Violation> violations);

    /// The law or the constraint, or of a band the end that was passed, or what the cell should have been.
    const std::string& of(const Violation& violation) const { return texts_.at(keyOf(violation)); }
    /// With how the row breaks it, and its cells.
    std::string inFull(const Violation& violation) const;
    /// With how the row breaks it.
    std::string withReason(const Violation& violation) const;
    /// The columns of the checked table that it is about, or the first few.
    RowList columnsBehind(const Violation& violation) const;
    Reason reasonFor(const LawBreach& breach) const;

private:
    using Key = std::tuple<int, std::size_t, bool>;

    static Key keyOf(const Violation& violation);

    const Check* check_;
    std::map<Key, std::string> texts_;
    std::map<std::size_t, RowTests> tests_;
};

struct BreachCount {
    std::string text;
    std::size_t rows = 0;
};

/// The most often broken first.
std::vector<BreachCount> breachCounts(const Check& check);

/// "qty is 17, region is blank"
std::string cellsText(const Table& table, const RowList& columns, std::size_t row);

std::string checkSummary(const Check& check);

/// Each row that breaks anything, with all of its columns.
std::string checkCsv(const Check& check);
std::string checkHtml(const Check& check);

/// Takes a long text piece by piece.
using TextSink = std::function<void(std::string_view)>;

/// One line for each row and what it breaks.
void writeCheckText(const Check& check, const TextSink& sink);
void writeCheckCsv(const Check& check, const TextSink& sink);
void writeCheckHtml(const Check& check, const TextSink& sink);
void writeCheckJson(const Check& check, const TextSink& sink);

} // namespace fenceline
