#include "engine/export/minizinc_names.h"

#include "engine/export/export.h"
#include "engine/solve/array_variables.h"
#include "engine/solve/decision.h"
#include "engine/solve/identifiers.h"
#include "engine/solve/law_variables.h"

namespace fenceline {
namespace {

std::map<std::string, std::string> wordsIn(const Result& result) {
    std::map<std::string, std::string> words;
    const auto note = [&](const std::string& identifier, const std::string& word) {
        if (!identifier.empty() && identifier != "v_" + word)
            words[identifier] = word;
    };
    const std::vector<Array> arrays =
        arraysOfNumbers(result, [&](std::size_t column) { return result.extents[column].whole; });
    const std::vector<std::string> names = variableNames(result, arrays);
    for (std::size_t column = 0; column < names.size(); ++column)
        note(cellName(names[column]) ? "" : names[column], result.columns[column]);
    for (const Array& array : arrays)
        note(cellName(names[array.columns[0]]).value_or(CellName()).array, array.name);
    if (result.laws.empty())
        return words;
    for (const LawVariables laws(result); const auto& [column, variable] : laws.variables) {
        note(variable.isDeclared ? "" : variable.name, variable.column->name);
        note(variable.blank, variable.column->name + std::string(blankFlagEnding));
        for (const auto& [label, member] : variable.members)
            note(member, label);
    }
    const ArrayVariables cells(result);
    for (const ArrayVariables::Declared& each : cells.arrays)
        note(each.name, each.array.name);
    for (const auto& [label, member] : cells.labels)
        note(member, label);
    return words;
}

} // namespace

std::vector<Array> arraysOfNumbers(const Result& result, const std::function<bool(std::size_t)>& isInteger) {
    std::vector<std::string> elements = result.columns;
    for (std::size_t place = 0; place < result.positions.size() && result.table; ++place)
        elements[place] = (*result.table)[result.positions[place]].element;
    std::vector<Array> arrays = arraysNamed(elements);
    std::erase_if(arrays, [&](const Array& array) {
        return std::ranges::any_of(array.columns, isInteger) != std::ranges::all_of(array.columns, isInteger);
    });
    return arrays;
}

// Each array takes the name that its first cell would have had, were that the array's.
std::vector<std::string> variableNames(const Result& result, std::span<const Array> arrays) {
    std::vector<std::string> words = result.columns;
    for (const Array& array : arrays)
        words[array.columns[0]] = array.name;
    std::vector<std::string> names = identifiers(words);
    for (const Array& array : arrays) {
        const std::string name = names[array.columns[0]];
        for (std::size_t place = 0; place < array.columns.size(); ++place)
            names[array.columns[place]] = CellName{name, array.cellAt(place).indices}.text();
    }
    return names;
}

std::map<std::string, std::string> miniZincWords(const Result& result) {
    // The conditions and the shares of a blend take names too.
    return result.goal.decision && result.goal.decision->hasPoint() ? wordsIn(spelledOut(posed(result)))
                                                                    : wordsIn(spelledOut(result));
}

NamedConstraints modelOf(const Result& result) {
    NamedConstraints model = result.model();
    model.miniZincWords = miniZincWords(result);
    return model;
}

} // namespace fenceline
