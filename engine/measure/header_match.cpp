#include "engine/measure/header_match.h"

#include "engine/base/error.h"
#include "engine/data/choice.h"
#include "engine/model/cell_index.h"
#include "engine/model/number.h"

#include <fmt/ranges.h>

#include <set>

namespace fenceline {
namespace {

using Texts = std::vector<std::string>;

/// Every column by its name, but only the first cells of a large array.
std::string namesText(const Texts& names) {
    constexpr std::size_t mostCellsNamed = 12;
    std::map<std::string, std::size_t> cells;
    Texts shown;
    for (const std::string& name : names)
        if (const std::optional<CellName> cell = cellName(name);
            !cell || ++cells[cell->array] <= mostCellsNamed)
            shown.push_back(name);
    const std::size_t more = names.size() - shown.size();
    return fmt::format("'{}'{}", fmt::join(shown, "', '"),
                       more > 0 ? " and " + counted(more, "more cell") : "");
}

void addSentence(Texts& sentences, std::string_view pattern, const Texts& names) {
    if (!names.empty())
        sentences.push_back(
            fmt::format(fmt::runtime(pattern), names.size() == 1 ? "column" : "columns", namesText(names)));
}

bool haveSameCells(const Column& one, const Column& other) {
    for (std::size_t row = 0; row < one.values.size(); ++row)
        if (one.label(row) != other.label(row))
            return false;
    return true;
}

} // namespace

HeaderMatch::HeaderMatch(const Table& table, std::span<const ModelColumn> fields, const RowList& needed)
    : columns(matchColumns(table, fields)) {
    Texts lacking;
    Texts unmissed;
    std::vector<bool> isKnown(table.columns.size());
    std::map<std::string, const Column*> read;
    std::set<std::string> arrays;
    for (std::size_t field = 0; field < fields.size(); ++field) {
        const bool isNeeded = std::ranges::binary_search(needed, field);
        const std::optional<std::size_t> column = columns[field];
        if (!column) {
            (isNeeded ? lacking : unmissed).push_back(fields[field].name);
            continue;
        }
        isKnown[*column] = true;
        if (isNeeded)
            read[table.columns[*column].name] = &table.columns[*column];
        if (const std::optional<CellName> cell = cellName(fields[field].name);
            isNeeded && cell && !fields[field].element.empty())
            arrays.insert(cell->array);
    }
    Texts added;
    Texts copies;
    Texts rivals;
    Texts surplus;
    for (std::size_t index = 0; index < table.columns.size(); ++index) {
        const Column& column = table.columns[index];
        const auto first = read.find(column.repeatedName());
        if (isKnown[index])
            continue;
        if (!column.repeatedName().empty())
            (first == read.end() || haveSameCells(*first->second, column) ? copies : rivals)
                .push_back(column.repeatedName());
        else
            (arrays.contains(cellName(column.name).value_or(CellName()).array) ? surplus : added)
                .push_back(column.name);
    }
    addSentence(notes, "The file lacks the {} {}, which the model needs.", lacking);
    addSentence(notes,
                "The file has the {} {} more than once, with different cells. Remove or rename all but one.",
                rivals);
    addSentence(notes, "The file has larger arrays than the model, with the further {} {}.", surplus);
    const bool isFatal = !notes.empty();
    addSentence(notes, "The file lacks the {} {}, which no rule needs.", unmissed);
    addSentence(notes, "The file has the {} {} more than once.", copies);
    addSentence(notes, "The model does not know the {} {}, which it cannot check.", added);
    if (isFatal)
        throw Error("{}", fmt::join(notes, " "));
}

} // namespace fenceline
