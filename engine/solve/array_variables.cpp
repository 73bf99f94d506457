#include "engine/solve/array_variables.h"

#include "engine/solve/identifiers.h"
#include "engine/solve/law_variables.h"

#include <fmt/format.h>

namespace fenceline {
namespace {

bool isBand(const Expression& test) {
    const std::vector<Expression>& parts = test.operands;
    return test.operation == Operation::Compare && parts.size() == 3 &&
           parts[0].operation == Operation::Number && parts[1].operation == Operation::Column &&
           parts[2].operation == Operation::Number && test.relation == Relation::AtMost &&
           test.secondRelation == Relation::AtMost;
}

bool isLabelled(const Expression& test) {
    return test.operation == Operation::Compare && test.operands[0].operation == Operation::Column &&
           test.operands[1].operation == Operation::Label && test.relation == Relation::Equal;
}

/// The two ends or the labels that a test allows one cell, as numbers. Empty if it says anything else.
std::vector<double> valuesAllowedBy(const IndexedRule::Slice& slice) {
    const Expression& test = slice.test;
    if (isBand(test))
        return {test.operands[0].number, test.operands[2].number};
    std::vector<double> labels;
    for (const Expression& part :
         test.operation == Operation::Or ? std::span(test.operands) : std::span(&test, 1)) {
        if (!isLabelled(part) || slice.columns.size() > 1)
            return {};
        labels.push_back(part.operands[1].number);
    }
    return labels;
}

void findDomain(ArrayVariables::Declared& declared, std::span<const Finding* const> rules) {
    for (const Finding* finding : rules) {
        const IndexedRule& rule = *finding->law->overArrays();
        const std::vector<double> values = valuesAllowedBy(rule.slices[0]);
        if (values.empty() || rule.columns != cellsOf({&declared.array, 1}) ||
            !std::ranges::all_of(rule.slices, [&](const IndexedRule::Slice& slice) {
                return valuesAllowedBy(slice) == values;
            }))
            continue;
        declared.domain = finding;
        declared.labels = rule.labels;
        declared.array.extent = {values[0], values.back()};
        return;
    }
}

void addLabels(const Array& array, const CodedTable& table, std::map<std::string, std::string>& labels) {
    for (const std::size_t column : array.columns)
        for (Codes::Code code = table[column].missing() > 0 ? 0 : 1; code < table.codes(column).size();
             ++code)
            labels[code == 0 ? "" : table.codes(column).label(code)];
}

} // namespace

ArrayVariables::ArrayVariables(const Result& result) {
    std::vector<RowList> lists;
    for (const Finding& finding : result.laws)
        if (const IndexedRule* rule = finding.law->overArrays()) {
            rules.push_back(&finding);
            lists.push_back(rule->columns);
            for (const std::string& label : rule->labels)
                labels[label];
        }
    if (rules.empty())
        return;
    const CodedTable& table = *result.table;
    const RowList used = unitedAll(lists);
    for (const Array& array : findArrays(table.table(), firstRows(table.names().size())))
        if (!shared(used, cellsOf({&array, 1})).empty())
            findDomain(arrays.emplace_back(Declared{array}), rules);
    for (const Declared& each : arrays)
        if (each.array.hasLabels && each.domain == nullptr)
            addLabels(each.array, table, labels);
    giveNames(result, used);
}

void ArrayVariables::giveNames(const Result& result, const RowList& used) {
    const CodedTable& table = *result.table;
    // All are named in one go, after the model's other names, so that no two clash.
    std::vector<std::string> words = LawVariables(result).words;
    std::vector<std::pair<std::string*, std::size_t>> places;
    const auto want = [&](std::string& name, std::string word) {
        places.emplace_back(&name, words.size());
        words.push_back(std::move(word));
    };
    for (Declared& each : arrays) {
        want(each.name, each.array.name);
        if (each.array.hasLabels)
            each.array.extent = {1, static_cast<double>(labels.size())};
    }
    for (auto& [label, member] : labels)
        want(member, label.empty() ? "blank" : label);
    for (const Declared& each : arrays)
        for (const std::size_t column : each.array.columns)
            want(names[column], table[column].name);
    for (std::size_t place = 0; place < result.positions.size(); ++place)
        if (std::ranges::binary_search(used, result.positions[place]))
            places.emplace_back(&names[result.positions[place]], place);
    const std::vector<std::string> given = identifiers(words);
    for (const auto& [name, place] : places)
        *name = given[place];
}

const ArrayVariables::Declared* ArrayVariables::find(const std::string& array) const {
    const auto found = std::ranges::find(arrays, array, [](const Declared& each) { return each.array.name; });
    return found == arrays.end() ? nullptr : &*found;
}

double ArrayVariables::numberOf(const std::string& label) const {
    return static_cast<double>(1 + std::distance(labels.begin(), labels.find(label)));
}

std::string ArrayVariables::legend(std::string_view sign) const {
    std::string text;
    for (std::size_t number = 0; const auto& [label, member] : labels)
        text += fmt::format("{} In a cell of labels, {} stands for {}\n", sign, ++number,
                            oneLine(inQuotes(label)));
    return text;
}

} // namespace fenceline
