#pragma once

#include "engine/judge/arrays/phrases.h"
#include "engine/model/indexed.h"

namespace fenceline {

/// The judge hears candidates in this order. A count of a value comes before a sum, which would mean nothing
/// if the values were mere codes.
enum class Tier : std::uint8_t { Exact, Counted, Shared, ByIndex, Listed };

using Parameters = std::map<std::string, Parameter>;

/// What a family proposes.
struct Template {
    struct Axis {
        Expression index;
        int first = 1;
        std::size_t size = 0;

        /// i, or i + 1 for one that starts at 0.
        Expression place() const { return shifted(index, 1 - first); }
    };

    Expressions outer; ///< The ranges that it holds for, if any.
    /// All of those, if they are a box and each slice may have a number of its own.
    std::vector<Axis> axes;
    Expression body;   ///< A statement, or else a measure to bound.
    std::string words; ///< A sentence for the one, and its subject for the other.
    bool isMeasure = false;
    Tier tier = Tier::Exact; ///< Of a measure, that of one bound for all slices.
    Parameters parameters;
    std::size_t fitted = 0;       ///< How many of their numbers were fitted to the solutions.
    double price = 0;             ///< Of those.
    Tier exactTier = Tier::Exact; ///< Of a measure that never changes.

    Template stating(Expression statement, std::string sentence, Tier heard = Tier::Exact) const;
    Template bounding(Expression measure, std::string subject, Tier heard = Tier::Shared) const;
    /// With another body, and more parameters. It is not grounded yet.
    IndexedRule rule(const Expression& statement, Parameters more = {}) const;
    Expressions places() const;
};

/// A kind of slice: for each value of the outer indices, the cell for each value of the inner ones.
struct Slicing {
    Template each; ///< Without its body.
    Expressions inner;
    Expression cell;
    std::string words;                      ///< "each row of x"
    std::size_t size = 0;                   ///< Of the largest.
    std::optional<Expression> runningIndex; ///< Of a whole line, its place from 1.
    bool isWindow = false;
    Expression filter = Expression::ofTruth(true);

    Expression over(Operation operation, const Expression& body) const {
        return loop(operation, inner, body, filter);
    }
};

/// Whole arrays and their lines and planes, windows of 2 to 7, diagonals and blocks.
std::vector<Slicing> slicingsOf(const Array& array);

/// For all indices on these axes.
Template over(const Array& array, std::span<const std::size_t> axes);
Template overCells(const Array& array);
/// The whole of one axis, with this index.
Expression rangeOn(const Array& array, std::size_t axis, const Expression& index);
/// Also for each value v of an array of numbers.
Template everyValue(Template each, const Array& array);
/// "along a row of x"
std::string directionOf(const Array& array, std::size_t axis);
/// Without its last indices on this axis.
Array shortened(Array array, std::size_t axis, std::size_t by = 1);

} // namespace fenceline
