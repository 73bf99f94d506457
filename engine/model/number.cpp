#include "engine/model/number.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>

namespace fenceline {

std::string numberText(double value) {
    return fmt::format("{}", value + 0.0); // Adding zero turns -0 into 0.
}

[[gnu::flatten]] LeadingNumber leadingNumber(std::string_view text) {
    const bool hasPlus = text.starts_with('+') && !text.starts_with("+-");
    double value = 0;
    // Unlike the standard library's, this can be inlined.
    const auto [end, error] =
        fast_float::from_chars(text.data() + (hasPlus ? 1 : 0), text.data() + text.size(), value);
    if (error != std::errc() || !std::isfinite(value))
        return {};
    return {value, static_cast<std::size_t>(end - text.data())};
}

std::optional<double> parseNumber(std::string_view text) {
    const auto [value, length] = leadingNumber(text);
    return length > 0 && length == text.size() ? std::optional(value) : std::nullopt;
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", fmt::group_digits(count), noun, count == 1 ? "" : "s");
}

int decade(double value) {
    return value == 0 || !std::isfinite(value) ? 0
                                               : static_cast<int>(std::floor(std::log10(std::abs(value))));
}

double decimal(double digits, int exponent) {
    // With an exact power, one operation rounds correctly.
    if (std::abs(exponent) < std::ssize(powersOfTen)) {
        const double power = powersOfTen[std::abs(exponent)];
        return exponent < 0 ? digits / power : digits * power;
    }
    return parseNumber(fmt::format("{:f}e{}", digits, exponent)).value_or(digits * std::pow(10.0, exponent));
}

double roundTo(double value, int exponent) {
    const double digits = std::round(value / std::pow(10.0, exponent));
    return std::abs(digits) < 1e15 ? decimal(digits, exponent) : value;
}

double roundToDigits(double value, int significantDigits) {
    return roundTo(value, decade(value) + 1 - significantDigits);
}

double widened(float value) {
    if (value == 0 || !std::isfinite(value))
        return value;
    // Five or six digits at first, which every decimal survives, so any shorter one is among these.
    for (int exponent = static_cast<int>(std::floor(std::ilogb(value) * 0.30103)) - 4;; --exponent)
        if (const double near = decimal(std::rint(value * decimal(1, -exponent)), exponent);
            static_cast<float>(near) == value)
            return near;
}

Decimal shortestDecimal(double value) {
    std::array<char, 32> text{};
    const char* end =
        std::to_chars(text.begin(), text.end(), std::abs(value), std::chars_format::scientific).ptr;
    Decimal decimal{0, 1};
    const char* next = text.data();
    for (; *next != 'e'; ++next) {
        if (*next == '.')
            continue;
        decimal.digits = decimal.digits * 10 + (*next - '0');
        --decimal.exponent;
    }
    int power = 0;
    std::from_chars(next + (next[1] == '+' ? 2 : 1), end, power);
    return {value < 0 ? -decimal.digits : decimal.digits, decimal.exponent + power};
}

int lastDigit(double value) {
    return shortestDecimal(value).exponent;
}

} // namespace fenceline
