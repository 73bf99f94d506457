#include "engine/read/records.h"

#include "engine/base/error.h"
#include "engine/data/limits.h"
#include "engine/model/number.h"

#include <QByteArrayView>

#include <algorithm>

namespace fenceline {
namespace {

bool isBlank(char character) {
    return character == ' ' || character == '\t';
}

bool isLineEnd(char character) {
    return character == '\n' || character == '\r';
}

} // namespace

std::string Field::text() const {
    std::string text;
    for (std::size_t index = 0; index < raw.size(); ++index) {
        text += raw[index];
        if (quoted && !isOfSheet && raw[index] == '"')
            ++index;
    }
    return text;
}

std::size_t Record::filled() const {
    std::size_t count = fields.size();
    while (count > 0 && fields[count - 1].raw.empty())
        --count;
    return count;
}

std::size_t Record::commentMark() const {
    const Field& first = fields.front();
    if (first.quoted || first.raw.starts_with("#N/A"))
        return 0;
    if (first.raw.starts_with("//"))
        return 2;
    return first.raw.starts_with('#') ? 1 : 0;
}

bool Record::isComment(std::size_t width) const {
    const std::size_t mark = commentMark();
    const std::string_view first = fields.front().raw;
    return mark > 0 && (fields.size() != width || first.size() == mark || first[mark] == ' ');
}

std::size_t lineAt(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    return 1 + std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r'));
}

std::size_t lineEnd(std::string_view text, std::size_t offset) {
    return std::find_if(text.begin() + std::min(offset, text.size()), text.end(), isLineEnd) - text.begin();
}

void requireUtf8(std::string_view text, std::size_t begin, std::size_t end) {
    const auto isValid = [&](std::size_t last) {
        return QByteArrayView(text.substr(begin, last - begin)).isValidUtf8();
    };
    if (isValid(end))
        return;
    for (std::size_t last = 0; (last = lineEnd(text, begin)) < end && isValid(last);)
        begin = last + 1;
    throw Error(
        "Line {} is not UTF-8 text. Name the file's encoding, such as windows-1252, with --encoding or "
        "in Reading Options.",
        lineAt(text, begin));
}

bool RecordScanner::next(Record& record) {
    while (position_ < text_.size()) {
        record.fields.clear();
        record.offset = position_;
        record.spansLines = false;
        record.openQuote.reset();
        for (bool more = true; more; ++position_) {
            readField(record);
            if (record.fields.size() > mostTableColumns + 1)
                position_ = lineEnd(text_, position_);
            more = position_ < text_.size() && !isLineEnd(text_[position_]);
        }
        record.end = position_ - 1;
        if (separator_ == ' ')
            record.fields.resize(record.filled());
        if (!record.fields.empty() && (!record.fields.front().raw.empty() || record.filled() > 0))
            return true;
    }
    return false;
}

inline void RecordScanner::readField(Record& record) {
    Field& field = record.fields.emplace_back();
    skipPadding();
    if (position_ < text_.size() && text_[position_] == '"' && hasQuotes_ && quotedField(record))
        return;
    // Most fields end where their number does, so they are read only once.
    const std::size_t start = position_;
    const auto [value, length] = leadingNumber(text_.substr(start));
    std::size_t end = start + length;
    while (!isFieldEnd(end))
        ++end;
    position_ = end;
    while (end > start && isBlank(text_[end - 1]))
        --end;
    field.raw = {text_.data() + start, end - start};
    field.number = length > 0 && length == end - start ? value : NAN;
}

/// Returns false, having moved nowhere, if more text follows the closing quote: then the quote is plain text.
bool RecordScanner::quotedField(Record& record) {
    const std::size_t open = position_;
    std::size_t close = text_.find('"', open + 1);
    while (close != std::string_view::npos && text_.substr(close).starts_with("\"\""))
        close = text_.find('"', close + 2);
    if (close == std::string_view::npos) {
        record.openQuote = open;
        return false;
    }
    position_ = close + 1;
    if (separator_ != ' ')
        skipPadding();
    if (!isFieldEnd(position_)) {
        position_ = open;
        return false;
    }
    std::string_view inside = text_.substr(open + 1, close - open - 1);
    inside.remove_prefix(std::min(inside.find_first_not_of(' '), inside.size()));
    inside = inside.substr(0, inside.find_last_not_of(' ') + 1);
    const auto [value, length] = leadingNumber(inside);
    record.spansLines = record.spansLines || std::ranges::any_of(inside.substr(length), isLineEnd);
    record.fields.back() = {inside, true, length > 0 && length == inside.size() ? value : NAN};
    return true;
}

inline bool RecordScanner::isFieldEnd(std::size_t position) const {
    if (position >= text_.size())
        return true;
    const char character = text_[position];
    return character == separator_ ||
           (character <= '\r' && (isLineEnd(character) || (separator_ == ' ' && character == '\t')));
}

inline void RecordScanner::skipPadding() {
    while (position_ < text_.size() && isBlank(text_[position_]) &&
           (text_[position_] != '\t' || separator_ != '\t'))
        ++position_;
}

} // namespace fenceline
