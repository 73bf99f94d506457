#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fenceline {

struct Field {
    std::string_view raw; ///< Without its padding and its outer quotes.
    bool quoted = false;
    double number = NAN;    ///< If it is all one plain number, with a decimal point.
    bool isOfSheet = false; ///< It is then quoted if it was stored as text, and its quotes are not doubled.

    /// With doubled quotes made single.
    std::string text() const;
};

struct Record {
    /// A record of more than any table may have is cut short, a little past that limit.
    std::vector<Field> fields;
    std::size_t offset = 0; ///< Where it starts in the text. In a sheet, its row from 0.
    std::size_t end = 0;
    bool spansLines = false;
    /// Where a quote opens that is never closed. It is read as plain text.
    std::optional<std::size_t> openQuote;

    /// The number of fields up to the last one that is not empty.
    std::size_t filled() const;
    /// The length of a leading "#" or "//", or 0.
    std::size_t commentMark() const;
    /// In a table of this width, a row may start with such a mark too: "#12".
    bool isComment(std::size_t width) const;
};

/// The line, counted from 1, that holds this offset.
std::size_t lineAt(std::string_view text, std::size_t offset);

/// Where that line ends.
std::size_t lineEnd(std::string_view text, std::size_t offset);

/// Throws Error, naming the line, unless this part of the text is UTF-8.
void requireUtf8(std::string_view text, std::size_t begin, std::size_t end);

struct CsvDialect {
    char separator = ','; ///< ' ' stands for any run of blanks.
    bool hasQuotes = true;
};

/// Splits text into records by the rules of RFC 4180.
class RecordScanner {
public:
    RecordScanner(std::string_view text, CsvDialect dialect, std::size_t offset = 0)
        : text_(text), separator_(dialect.separator), hasQuotes_(dialect.hasQuotes), position_(offset) {}

    /// Passes over empty records, and returns false at the end.
    bool next(Record& record);

private:
    void readField(Record& record);
    bool quotedField(Record& record);
    bool isFieldEnd(std::size_t position) const;
    void skipPadding();

    std::string_view text_;
    char separator_;
    bool hasQuotes_;
    std::size_t position_;
};

} // namespace fenceline
