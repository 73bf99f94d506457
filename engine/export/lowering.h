#pragma once

#include "engine/base/error.h"
#include "engine/data/coded_table.h"
#include "engine/model/law.h"
#include "engine/model/printer.h"
#include "engine/model/rewrite.h"

namespace fenceline {

/// The dialect has no way to say this.
class Unsayable : public Error {
public:
    explicit Unsayable(std::string_view what)
        : Error("This format has no {}. Choose MiniZinc, or do without it.", what) {}
};

/// Restates expressions with what a dialect can spell, in a logic that has only true and false. Columns,
/// their tests for labels and blanks, and functions across rows are left for the format to write. Throws
/// Unsayable.
class Lowering {
public:
    struct Guarded {
        Expression value;
        std::vector<Expression> guards; ///< Where one is false, there is no value. Each needs those before.
    };

    /// With a table, comparisons allow for the error of doubles as a check does on its rows.
    explicit Lowering(const Dialect& dialect, const CodedTable* table = nullptr,
                      std::function<bool(std::size_t column)> mayBeUnknown = {});

    /// That a row does not break it. It is no key or lookup.
    Expression keeps(const Law& law);
    Expression keeps(const Expression& test) { return holds(test, true); }
    Guarded valueOf(const Expression& part);
    /// The dialect's null where it has no value.
    Expression orNull(const Expression& part);
    /// The same for a side of a key or a lookup, to the digits that those compare.
    Expression keyOrNull(const Expression& side);
    /// With no guards and no allowance for errors.
    Expression respelled(Expression tree);

private:
    using Expressions = std::vector<Expression>;

    Expression holds(const Expression& test, bool whereUnknown);
    Expression keeps(const IndexedRule& rule);
    Guarded truthOf(const Expression& connective);
    Guarded choice(const Expression& whole);
    Guarded window(const Expression& whole);
    Guarded ofColumn(const Expression& part);
    Guarded combination(const Expression& whole);
    Expression loosened(Expression comparison, double error);
    Expression spelled(Expression part);
    Expression known(const Expression& leaf, Expressions& guards);

    const Dialect& dialect_;
    const CodedTable* table_;
    std::function<bool(std::size_t)> mayBeUnknown_;
    /// Under the guards of a slice or a function, all is known and exact.
    bool isGuarded_ = false;
    std::size_t guardsMade_ = 0;
};

/// Whether a format that writes the dialect, and checks rows, can say the law.
bool canSay(const Law& law, const Dialect& dialect);

/// Each listed key with its value, as a law of its own.
std::vector<Law> entriesAsLaws(const Law& lookup);

/// That a row is the first with its key or, of a lookup, has the first value that its key has.
Expression agreesWithEarlierRows(const Law& law);

} // namespace fenceline
