#include "engine/export/minizinc_arrays.h"

#include "engine/export/export.h"
#include "engine/export/minizinc_sets.h"
#include "engine/solve/identifiers.h"

#include <fmt/ranges.h>

#include <set>

namespace fenceline {
namespace {

using Texts = std::vector<std::string>;

std::string declarationOf(const MiniZincSets::Set& set, MiniZincData& data) {
    if (set.size.empty())
        return data.declare("set of int", set.name, fmt::format("{}..{}", set.first, set.last));
    return data.declare("int", set.size, std::to_string(set.last - set.first + 1)) +
           fmt::format("set of int: {} = {}..{}{};\n", set.name, set.first, set.size,
                       set.first == 1
                           ? ""
                           : fmt::format(" {} {}", set.first < 1 ? '-' : '+', std::abs(set.first - 1)));
}

std::string declarationOf(const ArrayVariables::Declared& declared, const ArrayVariables& all,
                          const MiniZincSets& sets) {
    const Array& array = declared.array;
    Texts axes;
    for (std::size_t axis = 0; axis < array.shape.size(); ++axis)
        axes.push_back(sets.of(array.name, axis)->name);
    Texts members;
    for (const std::string& label : declared.labels)
        members.push_back(all.labels.at(label));
    const std::string labels = members.empty() || members.size() == all.labels.size()
                                   ? "Label"
                                   : fmt::format("{{{}}}", fmt::join(members, ", "));
    Texts remarks{meaningOf(declared.name, array.name),
                  declared.domain ? fenceline::remarks(*declared.domain)
                                  : "no rule gives its values, so these are the rows'"};
    std::erase(remarks, "");
    return fmt::format("array[{}] of var {}: {};{}{}\n", fmt::join(axes, ", "),
                       array.hasLabels ? labels : sets.of(array.name, axes.size())->name, declared.name,
                       remarks.empty() ? "" : "  % ", fmt::join(remarks, ": "));
}

/// A table has a line for each row.
std::string literalOf(const Parameter& parameter) {
    const RowList& shape = parameter.shape;
    if (shape.size() == 1)
        return parameterText(parameter);
    std::string rows;
    for (std::size_t first = 0; first < parameter.values.size(); first += shape.back())
        rows += fmt::format("{}\n    {:.0f}",
                            first == 0          ? ""
                            : shape.size() == 2 ? " |"
                                                : ",",
                            fmt::join(std::span(parameter.values).subspan(first, shape.back()), ", "));
    return shape.size() == 2 ? fmt::format("[|{} |]", rows)
                             : fmt::format("array3d(1..{}, [{}])", fmt::join(shape, ", 1.."), rows);
}

/// A long one has its body on a line of its own, and each alternative too.
std::string wrapped(std::string constraint) {
    constexpr std::size_t widest = 100;
    for (const auto& [joint, broken] :
         {std::pair<std::string_view, std::string_view>{")(", ")(\n    "}, {" \\/ ", " \\/\n    "}})
        if (const std::size_t place = constraint.find(joint);
            place != std::string::npos && constraint.size() - (constraint.rfind('\n') + 1) > widest)
            constraint.replace(place, joint.size(), broken);
    return constraint;
}

/// By the names that the rule has for them.
std::map<std::string, std::string> namesOfParameters(const IndexedRule& rule, const std::string& prefix) {
    Texts words;
    for (const auto& [name, parameter] : rule.parameters)
        words.push_back(name);
    const Texts safe = identifiers(words);
    std::map<std::string, std::string> names;
    for (std::size_t place = 0; place < words.size(); ++place)
        names[words[place]] = prefix + safe[place].substr(2);
    return names;
}

/// With its words and its parameters. The columns give the model's name for each plain one.
std::string constraintOf(std::size_t place, const ArrayVariables& all, const MiniZincSets& sets,
                         const std::map<std::string, std::string>& columns, MiniZincData& data) {
    const Finding& finding = *all.rules[place];
    const IndexedRule& rule = *finding.law->overArrays();
    std::string text;
    const std::string words = finding.gloss.empty() ? Phrasing().text(rule.phrase) : finding.gloss;
    text += fmt::format("% {}{}{}\n", oneLine(words), remarks(finding).empty() ? "" : ". ", remarks(finding));
    const std::string prefix = MiniZincSets::prefixOf(place);
    const std::map<std::string, std::string> own = namesOfParameters(rule, prefix);
    for (const auto& [name, parameter] : rule.parameters) {
        Texts axes;
        for (std::size_t axis = 0; axis < parameter.shape.size(); ++axis) {
            const MiniZincSets::Set* set =
                sets.of(std::string(1, MiniZincSets::mark).append(prefix).append(name), axis);
            axes.push_back(set ? set->name : "int");
        }
        text += data.declare(fmt::format("array[{}] of int", fmt::join(axes, ", ")), own.at(name),
                             literalOf(parameter));
    }
    MiniZincSets::Numbers numbers;
    const Phrase phrase = sets.generalised(rule, prefix, numbers);
    for (const auto& [name, number] : numbers)
        text += data.declare("int", name, numberText(number));
    const auto nameOf = [&](const std::string& name, bool hasIndices) {
        if (name.starts_with(MiniZincSets::mark))
            return name.substr(1);
        if (own.contains(name))
            return own.at(name);
        return hasIndices ? all.find(name)->name : columns.at(name);
    };
    const Phrasing phrasing{nameOf, [&](const std::string& label) { return all.labels.at(label); }, true};
    text += wrapped("constraint " + phrasing.text(phrase)) + ";\n\n";
    return text;
}

} // namespace

MiniZincArrays::MiniZincArrays(const Result& result, Names names, MiniZincData& data) : all(result) {
    const MiniZincSets sets(all);
    for (const MiniZincSets::Set& set : sets.sets())
        declarations += declarationOf(set, data);
    Texts members;
    for (const auto& [label, member] : all.labels) {
        members.push_back(member);
        if (const std::string meaning = meaningOf(member, label); !meaning.empty())
            declarations += fmt::format("% {} is {}\n", member, oneLine(inQuotes(label)));
    }
    declarations += members.empty() ? "" : fmt::format("enum Label = {{{}}};\n", fmt::join(members, ", "));
    for (const ArrayVariables::Declared& each : all.arrays)
        declarations += declarationOf(each, all, sets);

    std::map<std::string, std::string> columns;
    for (std::size_t place = 0; place < names.size(); ++place)
        columns[result.columns[place]] = names[place];
    std::set<std::string_view> files;
    for (std::size_t place = 0; place < all.rules.size(); ++place) {
        const Finding& finding = *all.rules[place];
        const IndexedRule& rule = *finding.law->overArrays();
        if (std::ranges::count(all.arrays, &finding, &ArrayVariables::Declared::domain) > 0)
            continue;
        constraints += constraintOf(place, all, sets, columns, data);
        for (const auto& [operation, file] : {std::pair{Operation::AllDifferent, "alldifferent"},
                                              {Operation::Circuit, "circuit"},
                                              {Operation::Lexical, "lex_less"},
                                              {Operation::Lexical, "lex_lesseq"}})
            if (hasPart(rule.phrase, operation))
                files.insert(file);
    }
    for (const std::string_view file : files)
        includes += fmt::format("include \"{}.mzn\";\n{}", file, file == *files.rbegin() ? "\n" : "");
}

} // namespace fenceline
