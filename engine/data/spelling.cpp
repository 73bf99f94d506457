#include "engine/data/spelling.h"

#include <fmt/format.h>

namespace fenceline {

Spelling Spelling::ofScientific(std::string_view digits) {
    const std::size_t mark = digits.size() - std::min<std::size_t>(digits.size(), 4);
    const bool isUsual = digits[0] >= '0' && digits[mark] == 'e' && digits[mark + 1] < '0' &&
                         mark < scientific && (mark == 1 || (mark > 2 && digits[1] == '.'));
    return isUsual ? Spelling(scientific + std::max<std::size_t>(mark, 2) - 2) : Spelling();
}

std::string Spelling::text(double value) const {
    if (!isKnown())
        return numberText(value);
    const std::string printed = code_ < scientific ? fmt::format("{:.{}f}", value, code_ - 1)
                                                   : fmt::format("{:.{}e}", value, code_ - scientific);
    // An exponent of many digits is not looked for while reading.
    return parseNumber(printed) == value ? printed : numberText(value);
}

} // namespace fenceline
