#pragma once

#include "engine/data/typing.h"

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace fenceline {

struct NamedCharacter {
    std::string_view name;
    char character;
};

inline constexpr std::array<NamedCharacter, 5> separators{
    {{"comma", ','}, {"semicolon", ';'}, {"tab", '\t'}, {"bar", '|'}, {"space", ' '}}};
inline constexpr std::array<NamedCharacter, 2> decimalMarks{{{"point", '.'}, {"comma", ','}}};

/// What the user knows about a file. Anything left empty is worked out from the file.
struct ReadOptions {
    std::optional<char> separator; ///< ' ' stands for any run of blanks.
    std::optional<char> decimalMark;
    std::optional<std::size_t> headerLine; ///< Counted from 1; 0 if there is no header.
    std::optional<std::string> sheet;
    std::optional<std::string> encoding; ///< Otherwise UTF-8, or what a byte-order mark says.
    std::optional<bool> hasQuotes;       ///< Whether double quotes enclose cells.
    Typing typing;
    /// An XYZ, ASC or PTS file: it starts with x, y and z, and may have lines with counts.
    bool isPointList = false;
    /// Is told the share that has been read. It may throw, to cancel.
    std::function<void(double)> progress = [](double) {};
};

} // namespace fenceline
