#pragma once

#include <cmath>
#include <string>
#include <string_view>
#include <vector>

namespace fenceline {

struct Field {
    std::string_view raw; ///< Without its padding and its outer quotes.
    bool quoted = false;
    double number = NAN; ///< If it is all one plain number, with a decimal point.

    /// On one line, with doubled quotes made single.
    std::string text() const;
};

struct Record {
    std::vector<Field> fields;
    std::size_t offset = 0; ///< Where it starts in the text.

    /// The number of fields up to the last one that is not empty.
    std::size_t filled() const;
    /// The length of a leading "#" or "//", or 0.
    std::size_t commentMark() const;
};

/// The line, counted from 1, that holds this offset.
std::size_t lineAt(std::string_view text, std::size_t offset);

/// Splits text into records by the rules of RFC 4180. The separator ' ' stands for any run of blanks.
class RecordScanner {
public:
    RecordScanner(std::string_view text, char separator, std::size_t offset = 0)
        : text_(text), separator_(separator), position_(offset) {}

    /// Passes over empty records, and returns false at the end. Throws Error for a quote that is never
    /// closed.
    bool next(Record& record);

private:
    void readField(Field& field);
    bool quotedField(Field& field);
    bool isFieldEnd(std::size_t position) const;
    void skipPadding();

    std::string_view text_;
    char separator_;
    std::size_t position_;
};

} // namespace fenceline
