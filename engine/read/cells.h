#pragma once

#include <cmath>
#include <string_view>

namespace fenceline {

/// What a cell is worth under each decimal mark: NaN if it is no number then.
struct CellNumber {
    double withPoint = NAN;
    double withComma = NAN;

    bool isNumber() const { return !std::isnan(withPoint) || !std::isnan(withComma); }
    /// As 1,234 is.
    bool isAmbiguous() const { return withPoint < withComma || withPoint > withComma; }
};

/// A number as people write it: with grouped thousands, a currency sign or an accountant's minus. 15% is
/// 0.15.
CellNumber cellNumber(std::string_view cell);

/// The "kg" of "12.5 kg". Empty unless the cell is a number and then a word that may be a unit.
std::string_view unitIn(std::string_view cell);

} // namespace fenceline
