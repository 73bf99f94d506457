#include "engine/export/minizinc_arrays.h"

#include "engine/export/dialects.h"
#include "engine/export/export.h"
#include "engine/export/minizinc_sets.h"
#include "engine/model/law_text.h"
#include "engine/model/rewrite.h"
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

/// The parts of a rule that MiniZinc writes in its own way.
struct RuleParts {
    /// Takes the name of an array or a parameter, or with no indices that of a column.
    std::function<std::string(const std::string&, bool hasIndices)> nameOf;
    const ArrayVariables& all;

    std::optional<Printed> operator()(const Expression& part, const Printer& print) const {
        switch (part.operation) {
        case Operation::Label: return Printed{all.labels.at(part.name)};
        case Operation::Index: return Printed{part.name.size() == 1 ? part.name : "i_" + part.name};
        case Operation::Element: return element(part, print);
        case Operation::Among: return Printed{print(expanded(part)), Rank::Or};
        case Operation::Compare:
            return part.operands.size() == 2 ? std::nullopt : std::optional(chain(part, print));
        case Operation::Lexical: return lexical(part, print);
        case Operation::Circuit:
            return Printed{fmt::format("circuit(array1d({}, [{} | {}]))",
                                       print.joined(part.right().operands, "..", Rank::Add),
                                       print(part.left()), print.ranges(part))};
        default: return std::nullopt;
        }
    }

    Printed element(const Expression& part, const Printer& print) const {
        const std::string name = nameOf(part.name, !part.operands.empty());
        return {part.operands.empty()
                    ? name
                    : fmt::format(fmt::runtime(name.starts_with("index_set") ? "{}({})" : "{}[{}]"), name,
                                  print.joined(part.operands, ","))};
    }

    static Printed chain(const Expression& test, const Printer& print) {
        const Expression& middle = test.operands[1];
        if (test.relation == Relation::AtMost && test.secondRelation == Relation::AtMost &&
            test.left().operation <= Operation::Element && test.right().operation <= Operation::Element)
            return {fmt::format("{} in {}..{}", print(middle, Rank::Add), print(test.left()),
                                print(test.right())),
                    Rank::Compare};
        return {print(Expression::of(Operation::And,
                                     {Expression::comparison(test.left(), test.relation, middle),
                                      Expression::comparison(middle, test.secondRelation, test.right())})),
                Rank::And};
    }

    static Printed lexical(const Expression& loop, const Printer& print) {
        const Expression& order = loop.left();
        const std::size_t low = order.relation < Relation::Equal ? 0 : 1;
        return {fmt::format("lex_less{0}([{1} | {3}], [{2} | {3}])",
                            order.relation == Relation::Less || order.relation == Relation::More ? "" : "eq",
                            print(order.operands[low]), print(order.operands[1 - low]), print.ranges(loop))};
    }
};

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
    const std::string words = finding.gloss.empty() ? expressionText(rule.phrase) : finding.gloss;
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
    const Expression phrase = sets.generalised(rule, prefix, numbers);
    for (const auto& [name, number] : numbers)
        text += data.declare("int", name, numberText(number));
    const auto nameOf = [&](const std::string& name, bool hasIndices) {
        if (name.starts_with(MiniZincSets::mark))
            return name.substr(1);
        if (own.contains(name))
            return own.at(name);
        return hasIndices ? all.find(name)->name : columns.at(name);
    };
    text +=
        wrapped("constraint " + Printer{miniZincIntegerDialect(), RuleParts{nameOf, all}}(phrase)) + ";\n\n";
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
            if (rule.phrase.has(operation))
                files.insert(file);
    }
    for (const std::string_view file : files)
        includes += fmt::format("include \"{}.mzn\";\n{}", file, file == *files.rbegin() ? "\n" : "");
}

} // namespace fenceline
