#pragma once

#include "engine/data/arrays.h"
#include "engine/model/law_text.h"

// The families of rules over arrays write text in the language that users type, so each rule can be read
// back.

namespace fenceline {

/// The judge hears claims in this order. A count of a value comes before a sum, which would mean nothing if
/// the values were mere codes.
enum class Tier : std::uint8_t { Exact, Counted, Shared, ByIndex, Listed };

/// What a family proposes.
struct Template {
    struct Axis {
        std::string index;
        int first = 1;
        std::size_t size = 0;

        /// "i", or "i + 1" for one that starts at 0.
        std::string place() const;
    };

    std::string outer; ///< The ranges that it holds for, if any: "i in 1..8".
    /// All of those, if they are a box and each slice may have a number of its own.
    std::vector<Axis> axes;
    std::string body;  ///< A statement, or else a measure to bound.
    std::string words; ///< A sentence for the one, and its subject for the other.
    bool isMeasure = false;
    Tier tier = Tier::Exact;      ///< Of a measure, that of one bound for all slices.
    std::string parameters;       ///< "weight = [4, 2]"
    std::size_t fitted = 0;       ///< How many of those were fitted to the solutions.
    double price = 0;             ///< Of those.
    Tier exactTier = Tier::Exact; ///< Of a measure that never changes.

    Template stating(std::string statement, std::string sentence, Tier heard = Tier::Exact) const;
    Template bounding(std::string measure, std::string subject, Tier heard = Tier::Shared) const;
    /// With another body, and more parameters.
    std::string text(const std::string& statement, const std::string& more = {}) const;
};

/// A kind of slice: for each value of the outer indices, the cell for each value of the inner ones.
struct Slicing {
    Template each; ///< Without its body.
    std::string inner;
    std::string cell;
    std::string words;        ///< "each row of x"
    std::size_t size = 0;     ///< Of the largest.
    std::string runningIndex; ///< Of a whole line, its place from 1.
    bool isWindow = false;

    std::string over(std::string_view loop, const std::string& body) const;
};

/// Whole arrays and their lines and planes, windows of 2 to 7, diagonals and blocks.
std::vector<Slicing> slicingsOf(const Array& array);

inline constexpr std::string_view axisNames = "ijk";

/// With a comma between, unless one is empty.
std::string listed(const std::string& first, const std::string& second);
/// "i + 2"
std::string shifted(const std::string& index, int offset);
/// "x[i,j]", or with other text on one axis.
std::string cellOf(const Array& array, std::size_t axis = SIZE_MAX, const std::string& index = {});
std::string cellText(const CellName& cell);
/// "i in 1..8" for each of these axes.
Template over(const Array& array, std::span<const std::size_t> axes);
Template overCells(const Array& array);
/// Also for each value v of an array of numbers.
Template everyValue(Template each, const Array& array);
/// "along a row of x"
std::string directionOf(const Array& array, std::size_t axis);
/// Without its last indices on this axis.
Array shortened(Array array, std::size_t axis, std::size_t by = 1);

} // namespace fenceline
