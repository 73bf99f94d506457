#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Throughout Fenceline a double stands for its shortest decimal: 0.1 is exactly one tenth.

namespace fenceline {

/// The shortest decimal that reads back as this value.
std::string numberText(double value);

/// A finite number that fills the whole text.
std::optional<double> parseNumber(std::string_view text);

struct LeadingNumber {
    double value = 0;
    std::size_t length = 0; ///< 0 if the text starts with no number.
};
LeadingNumber leadingNumber(std::string_view text);

/// A count and its noun: "1 row", "12,500 rows".
std::string counted(std::size_t count, std::string_view noun);

inline bool isWhole(double value) {
    // From 2^52 on, every double is.
    return std::abs(value) < 0x1p52 ? value == static_cast<double>(static_cast<std::int64_t>(value))
                                    : !std::isnan(value);
}

/// Those that are exact doubles.
inline constexpr std::array powersOfTen{1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                        1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                        1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/// The exponent of the leading digit: 2 for 345, and 0 for 0.
int decade(double value);

/// The double nearest to digits * 10^exponent.
double decimal(double digits, int exponent);

/// The nearest multiple of 10^exponent.
double roundTo(double value, int exponent);

double roundToDigits(double value, int significantDigits);

/// The shortest decimal that stands for this value in single precision: 0.6, and not 0.60000002384.
double widened(float value);

/// digits * 10^exponent
struct Decimal {
    std::int64_t digits = 0;
    int exponent = 0;
};

/// Of a finite value, with no zeros at the end of its digits.
Decimal shortestDecimal(double value);

/// The exponent of the last digit of the shortest decimal: -2 for 3.25, and 2 for 500.
int lastDigit(double value);

} // namespace fenceline
