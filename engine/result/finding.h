#pragma once

#include "engine/model/parse.h"

namespace fenceline {

/// How far to trust a constraint.
enum class Kind : std::uint8_t {
    Equality,  ///< Holds in every row, exactly or within the rounding of the cells.
    Rule,      ///< Short, or a sharp edge with rows crowding up to it.
    Envelope,  ///< The rows merely thin out here.
    Range,     ///< One column's extent.
    Candidate, ///< A network's line as it was trained. Rows may violate it.
    Given,     ///< Typed or edited by the user.
    Supposed,  ///< A condition for the optimum alone.
    Blend,     ///< In a solver's model, it keeps the optimum among the rows.
};

/// Projects save these by number.
enum class Origin : std::uint8_t {
    Head,      ///< Training put a head on it, in direction and in place.
    GapSearch, ///< Only in projects of 0.2.
    RuleSearch,
    ColumnRange,
    User,
    CurveSearch,
    Counterexample,
    Refinement, ///< It started as a head, but resting it on the rows did the work.
};

std::string_view name(Kind kind);
std::string_view name(Origin origin);

/// A constraint or a law, with what is known about it.
struct Finding {
    Constraint constraint;
    Kind kind = Kind::Candidate;
    Origin origin = Origin::Head;
    std::size_t id = 0;         ///< The id that its line had in the snapshots.
    std::size_t violations = 0; ///< Counted exactly, on the constraint as printed.
    std::size_t rowsOn = 0;     ///< Rows on a bound, or within 1% of the form's interquartile range.
    /// The share that it refuses of rows whose columns are shuffled. For a single column, the share that it
    /// trims from the span which the other constraints leave.
    double removes = 0;
    double risk = 0; ///< The share of new rows that it will refuse for having been fitted to these.
    bool isPinned = false;
    bool isSharpBelow = false; ///< Of a range: rows crowd up to that end.
    bool isSharpAbove = false;

    /// If there is one, it stands in place of the constraint. It is on the table's columns.
    std::shared_ptr<const Law> law;
    std::size_t applies = 0; ///< The rows that have its cells, and meet its condition.
    std::string gloss;       ///< A learned rule over arrays, in words.

    // These are the user's.
    std::string wording; ///< As it was typed.
    std::string title;
    std::string note;

    /// It says where rows were seen, and not where they must be.
    bool describes() const { return kind == Kind::Envelope || kind == Kind::Range; }
};

/// Where a finding is listed.
enum class Section : std::uint8_t { Laws, Envelopes, EachColumn };

Section sectionOf(const Finding& finding);
double riskOf(std::span<const Finding> findings);

} // namespace fenceline
