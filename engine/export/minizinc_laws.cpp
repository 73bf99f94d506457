#include "engine/export/minizinc_laws.h"

#include "engine/export/dialects.h"
#include "engine/export/export.h"
#include "engine/export/infix.h"
#include "engine/export/solver_laws.h"
#include "engine/solve/identifiers.h"

#include <fmt/ranges.h>

namespace fenceline {
namespace {

using Variable = LawVariables::Variable;

class MiniZincLawWriter {
public:
    MiniZincLawWriter(const Result& result, Names names, const std::function<bool(std::size_t)>& isInteger)
        : all(result, names), result_(result) {
        for (const auto& [index, variable] : all.variables) {
            const auto place = static_cast<std::size_t>(std::ranges::find(result.positions, index) -
                                                        result.positions.begin());
            isWhole_[index] = !variable.type.empty() ||
                              (variable.isDeclared ? isInteger(place) : variable.column->extent.whole);
        }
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
        if (const std::vector<Expression> sides = law.sides();
            sides.size() == 2 && std::ranges::all_of(sides, &Expression::isColumn) &&
            !all.variables.at(law.key[0].column).type.empty())
            return element(law);
        const std::vector<Expression> tests = solverTests(law, all, result_, miniZincLawDialect());
        return law.type == Law::Type::Tests
                   ? inIntegers_(tests[0])
                   : fmt::format("forall([\n    {}])", inIntegers_.joined(tests, ",\n    "));
    }

    bool isWhole(std::size_t column) const { return isWhole_.at(column); }

    LawVariables all;

private:
    std::optional<Printed> own(bool isInFloats, const Expression& part, const Printer& print) const {
        // A product of integers would soon pass the largest one.
        const auto needsFloats = [](const Expression& each) {
            return each.is(Operation::Multiply) || each.is(Operation::Call) || each.is(Operation::Choice);
        };
        if (part.is(Operation::Compare) && !isInFloats && part.has(needsFloats))
            return Printed{inFloats_(part), Rank::Compare};
        const bool isTest =
            part.is(Operation::Among) || part.is(Operation::Blank) || part.is(Operation::Known);
        if (!part.isColumn() && !isTest)
            return std::nullopt;
        const Variable& variable = all.variables.at((isTest ? part.left() : part).column);
        if (part.isColumn())
            return Printed{isInFloats && isWhole(part.column) ? fmt::format("int2float({})", variable.name)
                                                              : variable.name};
        if (part.is(Operation::Among))
            return among(part, variable, print);
        return part.is(Operation::Blank) ? Printed{variable.blank}
                                         : Printed{"not " + variable.blank, Rank::Not};
    }

    static Printed among(const Expression& test, const Variable& variable, const Printer& print) {
        std::vector<std::string> values;
        for (const Expression& label : std::span(test.operands).subspan(1))
            if (const auto member = memberOf(variable, label.name, print))
                values.push_back(*member);
        if (values.size() == 1)
            return {fmt::format("{} = {}", variable.name, values[0]), Rank::Compare};
        return {fmt::format(fmt::runtime(variable.type.empty() ? "exists(each in [{1}])({0} = each)"
                                                               : "{0} in {{{1}}}"),
                            variable.name, fmt::join(values, ", ")),
                Rank::Compare};
    }

    /// A key that is not listed leaves the value as it is.
    std::string element(const Law& lookup) const {
        const Variable& key = all.variables.at(lookup.key[0].column);
        const Variable& value = all.variables.at(lookup.value.column);
        std::map<std::string, std::string> values;
        for (std::size_t first = 0; first < lookup.entries.size(); first += 2)
            values[lookup.entries[first]] =
                memberOf(value, lookup.entries[first + 1], inIntegers_).value_or(value.name);
        std::vector<std::string> cells;
        for (const auto& [label, member] : key.members)
            cells.push_back(
                fmt::format("\n    {}: {}", member, values.contains(label) ? values.at(label) : value.name));
        std::string unlessBlank;
        for (const Variable* side : {&key, &value})
            unlessBlank += side->blank.empty() ? "" : side->blank + " \\/ ";
        return fmt::format("{}{} = [{}][{}]", unlessBlank, value.name, fmt::join(cells, ","), key.name);
    }

    const Result& result_;
    std::map<std::size_t, bool> isWhole_;
    Printer inIntegers_{
        miniZincLawDialect(), std::bind_front(&MiniZincLawWriter::own, this, false),
        [](double number) { return std::abs(number) > 1e9 ? floatText(number) : numberText(number); }};
    Printer inFloats_{miniZincLawDialect(), std::bind_front(&MiniZincLawWriter::own, this, true), floatText};
};

} // namespace

bool fitsMiniZinc(const Law& law) {
    return law.indexed || fitsSolver(law, miniZincLawDialect());
}

MiniZincLaws::MiniZincLaws(const Result& result, Names names,
                           const std::function<bool(std::size_t)>& isInteger) {
    const MiniZincLawWriter writer(result, names, isInteger);
    for (const auto& [index, variable] : writer.all.variables) {
        columns.insert(index);
        declarations += writer.declaration(index);
        for (const std::string& name : {variable.isDeclared ? "" : variable.name, variable.blank})
            variables.insert(variables.end(), name.empty() ? 0 : 1, name);
        if (!variable.isDeclared && !writer.isWhole(index))
            floats.push_back(variable.name);
        if (!variable.type.empty())
            labels.push_back(variable.name);
    }
    for (const auto& [finding, law] : writer.all.laws)
        if (fitsMiniZinc(law))
            constraints +=
                fmt::format("% {}\nconstraint {};\n", commentOn(*finding, result), writer.keeps(law));
    if (constraints.find("one_over(") != std::string::npos)
        preamble += "function var float: one_over(var float: x) :: promise_total =\n"
                    "    let { var -1e9..1e9: y; constraint (x = 0 /\\ y = 0) \\/ x*y = 1; } in y;\n\n";
    // With two inequalities in place of the rest, Gecode loses a value on its bound to rounding.
    if (constraints.find("floor_of(") != std::string::npos)
        preamble +=
            "function var float: floor_of(var float: x) :: promise_total =\n"
            "    let { var floor(max(lb(x), -2e9))..ceil(min(ub(x), 2e9)): k; var -1e-9..1 - 2e-9: rest;\n"
            "          constraint x = k + rest; } in int2float(k);\n\n";
}

} // namespace fenceline
