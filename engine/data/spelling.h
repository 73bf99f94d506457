#pragma once

#include "engine/model/number.h"

#include <algorithm>
#include <bit>

namespace fenceline {

/// A double holds every whole number of this many digits.
inline constexpr std::size_t exactDigits = 15;

/// How a program printed a number, in one byte, so that 50.10 comes back as 50.10 without keeping its text.
class Spelling {
public:
    /// The shortest decimal, which is also what a cell has that keeps its text.
    Spelling() = default;

    /// Takes a text that is all one number, and its value. The result is not known if only the text itself
    /// would give it back: "007", "+5", "1E3", or more whole digits than a double holds.
    static Spelling of(std::string_view number, double value);

    bool isKnown() const { return code_ != 0; }
    std::string text(double value) const;
    /// The digits after the point. None if the number has an exponent.
    int decimals() const { return isKnown() && code_ < scientific ? code_ - 1 : 0; }

private:
    static constexpr std::uint8_t scientific = 128;

    explicit Spelling(std::size_t code) : code_(static_cast<std::uint8_t>(code)) {}
    /// With one digit before the point, and an exponent such as e-07.
    static Spelling ofScientific(std::string_view digits);

    std::uint8_t code_ = 0; ///< One more than the decimals, or `scientific` plus those of the mantissa.
};

// This runs for every cell. Signs and lengths vary at random, so it looks where the value says that the point
// must be, and has no loop or branch that depends on them.
inline Spelling Spelling::of(std::string_view number, double value) {
    number.remove_prefix(static_cast<std::size_t>(std::signbit(value)));
    const std::size_t size = number.size();
    const auto fromEnd = [&](std::size_t count) { return number[size - std::min(size, count)]; };
    // Of the characters of a number, only an exponent's letter has this bit.
    if (((fromEnd(2) | fromEnd(3) | fromEnd(4) | fromEnd(5)) & 0x40) != 0)
        return ofScientific(number);
    if (!(std::abs(value) < powersOfTen[exactDigits]) || size >= scientific || number[0] < '0')
        return {};
    const auto wholePart = static_cast<std::uint64_t>(static_cast<std::int64_t>(std::abs(value))) | 1U;
    std::size_t whole = std::bit_width(wholePart) * 1233 / 4096; // That is log10(2).
    whole += static_cast<std::size_t>(static_cast<double>(static_cast<std::int64_t>(wholePart)) >=
                                      powersOfTen[whole]);
    if (whole == size)
        return Spelling(1);
    return whole + 1 < size && number[whole] == '.' ? Spelling(size - whole) : Spelling();
}

} // namespace fenceline
