#include "engine/read/solution_files.h"

#include "engine/base/error.h"
#include "engine/base/stop.h"
#include "engine/data/limits.h"

#include <QRegularExpression>

namespace fenceline {
namespace {

constexpr std::string_view solutionEnd = "----------";
/// MiniZinc's own, and those that people put around JSON.
constexpr std::array<std::string_view, 5> remarkStarts{"=====", "%", "//", "#", "```"};

} // namespace

void readSolutions(std::string_view text, const SolutionTable::Sink& add) {
    const std::size_t start = text.find_first_not_of(" \t\r\n");
    if (start != std::string_view::npos && (text[start] == '{' || text[start] == '['))
        readJsonRecords(text, add);
    else
        add(readDzn(text));
}

bool SolutionTable::recognises(std::string_view text) {
    static const QRegularExpression start(
        R"(\A(?:\s|(?:%|(?://|#|```)(?=[^\n]*+\s*+[[{]))[^\n]*+|/\*.*?\*/)*+(?:(?:\[\s*)?\{\s*"|[A-Za-z_]\w*\s*=\s*(?:\[|array\d|[^;,\n=]+;\s*(?:\n|%|[A-Za-z_]\w*\s*=))|=====[A-Z]))",
        QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression end(R"(\n-{10}\s*(={10}\s*)?\z)");
    const auto latin = [](std::string_view part) { return QString::fromLatin1(QByteArrayView(part)); };
    return latin(text.substr(0, 1 << 16)).contains(start) ||
           latin(text.substr(text.size() - std::min<std::size_t>(text.size(), 64))).contains(end);
}

void SolutionTable::read(std::string_view text) {
    std::string part;
    const bool isStream = text.find(solutionEnd) != std::string_view::npos;
    const auto finish = [&] {
        try {
            readSolutions(part, std::bind_front(&SolutionTable::add, this));
        } catch (const Error& error) {
            throw Error("Solution {}: {}{}", rows_ + 1, error.what(),
                        text.empty() && isStream ? " The stream seems to be cut off there." : "");
        }
        part.clear();
    };
    for (std::size_t end = 0; !text.empty(); text.remove_prefix(end)) {
        end = std::min(text.find_first_of("\r\n"), text.size() - 1) + 1;
        if (text.starts_with(solutionEnd))
            finish();
        else if (std::ranges::none_of(remarkStarts,
                                      [&](std::string_view start) { return text.starts_with(start); }))
            part += text.substr(0, end);
    }
    finish();
}

void SolutionTable::add(const Solution& solution) {
    if (!solution.note.empty())
        notes_.insert(solution.note);
    if (solution.cells.empty())
        return;
    stopIfAsked();
    requireWithinLimits(rows_ + 1, std::max(solution.cells.size(), columns_.size()));
    std::size_t cells = 0;
    for (std::size_t place = 0; const auto& [name, text] : solution.cells) {
        if (place >= columns_.size() || columns_[place].name != name)
            place = places_.emplace(name, columns_.size()).first->second;
        if (place == columns_.size() && rows_ > 0 && name.ends_with(']'))
            throw Error("It has {}, which the first lacks. Solutions must be of one size.", name);
        if (place == columns_.size())
            columns_.push_back({.name = name});
        Column& column = columns_[place++];
        if (column.values.size() > rows_)
            throw Error("It gives {} twice. Put a line of {} between solutions.", name, solutionEnd);
        column.values.resize(rows_, NAN);
        column.append(text);
        ++cells;
    }
    ++rows_;
    for (const Column& column : cells < columns_.size() ? std::span(columns_) : std::span<Column>())
        if (column.values.size() < rows_ && column.name.ends_with(']')) {
            --rows_;
            throw Error("It lacks {}, which the first has. Solutions must be of one size.", column.name);
        }
}

Table SolutionTable::table() && {
    if (rows_ == 0)
        throw Error("There is no solution in it.{}", notes_.empty() ? "" : ' ' + *notes_.begin());
    for (Column& column : columns_)
        column.values.resize(rows_, NAN);
    return makeTable(std::move(columns_), {notes_.begin(), notes_.end()});
}

} // namespace fenceline
