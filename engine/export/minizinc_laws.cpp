#include "engine/export/minizinc_laws.h"

#include "engine/export/export.h"
#include "engine/export/infix.h"
#include "engine/solve/identifiers.h"

#include <fmt/ranges.h>

namespace fenceline {
namespace {

using Type = Expression::Type;
using Variable = LawVariables::Variable;

class MiniZincLawWriter {
public:
    MiniZincLawWriter(const Result& result, Names names, const std::function<bool(std::size_t)>& isInteger)
        : all(result, names), logic_(solverLogic(all, result, "not ({})")) {
        for (const auto& [index, variable] : all.variables) {
            const auto place = static_cast<std::size_t>(std::ranges::find(result.positions, index) -
                                                        result.positions.begin());
            isWhole_[index] = !variable.type.empty() ||
                              (variable.isDeclared ? isInteger(place) : variable.column->extent.whole);
        }
        logic_.all = {"(", " /\\ ", ")"};
        logic_.rounded = "int2float(nearest({}))";
        logic_.implication = "({} -> {})";
        logic_.value = [this](const Expression& expression) { return value(expression); };
        logic_.isAmong = [this](const Test& test) { return among(test); };
    }

    std::string declaration(std::size_t index) const {
        const Variable& variable = all.variables.at(index);
        const std::string meaning = meaningOf(variable.name, variable.column->name);
        std::string text;
        if (!variable.type.empty()) {
            text = fmt::format("enum {0} = {{{1}}};\nvar {0}: {2};{3}\n", variable.type,
                               fmt::join(variable.memberNames(), ", "), variable.name,
                               meaning.empty() ? "" : "  % " + meaning);
        } else if (!variable.isDeclared) {
            const Extent& extent = variable.column->extent;
            const auto end = [&](double days) { return isWhole(index) ? numberText(days) : floatText(days); };
            constexpr double decade = 3653;
            text = fmt::format("var {}..{}: {};  % {}: days since 1970, within ten years of the rows\n",
                               end(extent.count > 0 ? std::floor(extent.min - decade) : 0),
                               end(extent.count > 0 ? std::ceil(extent.max + decade) : 0), variable.name,
                               quotedName(variable.column->name));
        }
        return variable.blank.empty() ? text : fmt::format("{}var bool: {};\n", text, variable.blank);
    }

    std::string keeps(const Law& law) const {
        if (law.type == Law::Type::Tests)
            return logic_.keeps(law);
        Logic::Texts guards;
        for (const std::size_t column : columnsOf(law))
            guards.push_back(logic_.isKnown(column));
        return logic_.implied(guards, lookup(law));
    }

    /// A table allows only the keys that it lists, and is slow to flatten under a condition.
    bool isTable(const Law& law) const {
        const auto isEnumeration = [this](std::size_t column) {
            return !all.variables.at(column).type.empty() && all.variables.at(column).blank.empty();
        };
        return law.key.size() == 1 && std::ranges::all_of(columnsOf(law), isEnumeration) &&
               law.entries.size() == 2 * all.variables.at(law.key[0]).members.size();
    }

    bool isWhole(std::size_t column) const { return isWhole_.at(column); }

    LawVariables all;

private:
    std::string value(const Expression& expression) const {
        // A product of integers would soon pass the largest one.
        const bool isInFloats =
            expression.has([](const Expression& part) { return part.type == Type::Product; });
        const auto leaf = [&](const Expression& part) {
            if (!part.isColumn())
                return isInFloats || std::abs(part.number) > 1e9 ? floatText(part.number)
                                                                 : numberText(part.number);
            return fmt::format(fmt::runtime(isInFloats && isWhole(part.column) ? "int2float({})" : "{}"),
                               all.variables.at(part.column).name);
        };
        const auto total = [&](std::span<const Expression> parts) {
            Logic::Texts terms(parts.size());
            std::ranges::transform(parts, terms.begin(), [&](const Expression& part) {
                return fmt::format("if {} then 0 else {} endif", all.variables.at(part.column).blank,
                                   leaf(part));
            });
            return fmt::format("({})", fmt::join(terms, " + "));
        };
        return Arithmetic{leaf, total, "one_over"}.text(expression);
    }

    std::string among(const Test& test) const {
        Logic::Texts values;
        for (const std::string& label : test.labels)
            if (const auto literal = literalOf(all.variables.at(test.left.column), label, logic_))
                values.push_back(*literal);
        const Variable& variable = all.variables.at(test.left.column);
        if (values.size() == 1)
            return fmt::format("{} = {}", variable.name, values[0]);
        return fmt::format(
            fmt::runtime(variable.type.empty() ? "exists(each in [{1}])({0} = each)" : "{0} in {{{1}}}"),
            variable.name, fmt::join(values, ", "));
    }

    /// A key that is not listed leaves the value as it is.
    std::string element(const Law& lookup) const {
        const Variable& key = all.variables.at(lookup.key[0]);
        const std::string& name = all.variables.at(lookup.value).name;
        std::map<std::string, std::string> values;
        for (std::size_t first = 0; first < lookup.entries.size(); first += 2)
            values[lookup.entries[first]] =
                literalOf(all.variables.at(lookup.value), lookup.entries[first + 1], logic_).value_or(name);
        Logic::Texts cells;
        for (const auto& [label, member] : key.members)
            cells.push_back(
                fmt::format("\n    {}: {}", member, values.contains(label) ? values.at(label) : name));
        return fmt::format("{} = [{}][{}]", name, fmt::join(cells, ","), key.name);
    }

    std::string lookup(const Law& law) const {
        const std::vector<std::size_t> columns = columnsOf(law);
        if (!isTable(law) && law.key.size() == 1 && !all.variables.at(law.key[0]).type.empty())
            return element(law);
        Logic::Texts rows;
        for (std::size_t first = 0; first < law.entries.size(); first += columns.size()) {
            Logic::Texts cells;
            for (std::size_t part = 0; part < columns.size(); ++part)
                if (const auto literal =
                        literalOf(all.variables.at(columns[part]), law.entries[first + part], logic_))
                    cells.push_back(isTable(law) ? *literal
                                                 : all.variables.at(columns[part]).name + " = " + *literal);
            if (cells.size() == columns.size())
                rows.push_back(isTable(law) ? fmt::format("{}", fmt::join(cells, ", "))
                                            : logic_.implied({cells.begin(), cells.end() - 1}, cells.back()));
        }
        if (!isTable(law))
            return fmt::format("forall([\n    {}])", fmt::join(rows, ",\n    "));
        return fmt::format("table([{} + 0, {} + 0], array2d(1..{}, 1..2, [\n    {}]))",
                           all.variables.at(columns[0]).name, all.variables.at(columns[1]).name, rows.size(),
                           fmt::join(rows, ",\n    "));
    }

    Logic logic_;
    std::map<std::size_t, bool> isWhole_;
};

} // namespace

MiniZincLaws::MiniZincLaws(const Result& result, Names names,
                           const std::function<bool(std::size_t)>& isInteger) {
    const MiniZincLawWriter writer(result, names, isInteger);
    for (const auto& [index, variable] : writer.all.variables) {
        declarations += writer.declaration(index);
        for (const std::string& name : {variable.isDeclared ? "" : variable.name, variable.blank})
            variables.insert(variables.end(), name.empty() ? 0 : 1, name);
        if (!variable.isDeclared && !writer.isWhole(index))
            floats.push_back(variable.name);
        if (!variable.type.empty())
            labels.push_back(variable.name + " + 0");
    }
    for (const auto& [finding, law] : writer.all.laws) {
        constraints += fmt::format("% {}\nconstraint {};\n", commentOn(*finding, result), writer.keeps(law));
        if (law.type == Law::Type::Lookup && writer.isTable(law))
            preamble = "include \"table.mzn\";\n\n";
    }
    // Gecode works out no bounds for a quotient across 0.
    if (constraints.find("*one_over(") != std::string::npos)
        preamble += "function var float: one_over(var float: x) :: promise_total =\n"
                    "    let { var -1e9..1e9: y; constraint x = 0 \\/ x*y = 1; } in y;\n\n";
    if (constraints.find("(nearest(") != std::string::npos)
        preamble += "function var int: nearest(var float: x) :: promise_total =\n"
                    "    let { var floor(lb(x))..ceil(ub(x)): k; constraint k - 0.5 <= x /\\ x <= k + 0.5; } "
                    "in k;\n\n";
}

} // namespace fenceline
