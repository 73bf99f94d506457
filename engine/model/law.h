#pragma once

#include "engine/model/indexed.h"

#include <memory>

namespace fenceline {

/// A statement about a table. Unlike a Constraint it may be about any column, and is no shape in space.
struct Law {
    enum class Type : std::uint8_t { Tests, Lookup, Key };

    Type type = Type::Tests;
    std::vector<Expression> conditions; ///< It applies to the rows where all of these are true.
    std::vector<Expression> tests;      ///< A row breaks it if one of these is false.
    std::vector<Expression> key;
    Expression value; ///< What the key of a lookup determines, or a list of all that it does.
    /// The labels of each known key, and then of its values. One that is not known is empty.
    std::vector<std::string> entries;
    std::shared_ptr<const IndexedRule> indexed; ///< If it is a rule over arrays, this is all of it.

    static Law of(std::vector<Expression> tests, std::vector<Expression> conditions = {});
    static Law ofKey(std::span<const std::size_t> columns);
    static Law ofLookup(std::size_t key, std::size_t value);
    static Law over(std::shared_ptr<const IndexedRule> rule) { return {.indexed = std::move(rule)}; }

    const IndexedRule* overArrays() const { return indexed.get(); }
    bool isFormula() const { return conditions.empty() && tests.size() == 1 && tests[0].isFormula(); }
    /// It says of each of its columns something that needs no other.
    bool isAboutSingleColumns() const;
    /// A row keeps or breaks it whatever the other rows are. So it is with the keys that a lookup lists.
    bool isAboutOneRow() const;
    /// Its conditions and its tests as one.
    Expression statement() const;
    /// Those of a lookup.
    std::span<const Expression> values() const;
    /// The parts of its key, and then its values.
    std::vector<Expression> sides() const;
    /// Its sides, its conditions and its tests.
    std::vector<Expression> expressions() const;
    void changeEachPart(const std::function<void(Expression&)>& change);

    /// It says the same, though a lookup may list other entries.
    bool operator==(const Law& other) const;
};

inline constexpr std::size_t widestKey = 2;
/// The computed sides of keys and lookups are compared to so many digits.
inline constexpr int keyDigits = 12;

/// A lookup for each value of this one.
std::vector<Law> singleLookupsOf(const Law& lookup);

/// Whether it bounds how far a column goes from the row before.
bool limitsStep(const Law& law);

/// Whether a law from a file has all of its parts, within this many columns.
bool isWellFormed(const Law& law, std::size_t width);

/// The columns of other sheets that it names.
std::vector<Expression> referencesOf(const Law& law);

/// Each once, in the order in which they are written.
std::vector<std::size_t> columnsOf(const Law& law);

} // namespace fenceline
