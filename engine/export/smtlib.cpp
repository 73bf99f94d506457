#include "engine/base/error.h"
#include "engine/export/export.h"
#include "engine/export/infix.h"
#include "engine/export/logic.h"
#include "engine/model/number.h"
#include "engine/solve/array_variables.h"
#include "engine/solve/identifiers.h"
#include "engine/solve/law_variables.h"

#include <fmt/ranges.h>

namespace fenceline {
namespace {

/// The language has neither exponents nor negative literals.
std::string real(double value) {
    const Decimal exact = shortestDecimal(std::abs(value));
    std::string digits = std::to_string(exact.digits);
    if (exact.exponent >= 0) {
        digits += std::string(exact.exponent, '0') + ".0";
    } else {
        const std::size_t decimals = -exact.exponent;
        digits = fmt::format("{:0>{}}", digits, decimals + 1);
        digits.insert(digits.size() - decimals, ".");
    }
    return value < 0 ? fmt::format("(- {})", digits) : digits;
}

std::string sum(const Form& form, Names names, double constant = 0);

std::string basis(const Term& term, Names names) {
    if (!term.curve)
        return names[term.column];
    const auto of = [names](const Argument& argument) { return sum(argument.form, names, argument.offset); };
    const auto& [primitive, first, second] = *term.curve;
    if (primitive == Primitive::Reciprocal)
        return fmt::format("(/ 1.0 {})", of(first));
    if (primitive > Primitive::Product)
        throw Error("SMT-LIB has no {}. Choose MiniZinc, or do without that primitive.",
                    primitiveNames[static_cast<std::size_t>(primitive)]);
    return fmt::format("(* {} {})", of(first), of(primitive == Primitive::Square ? first : second));
}

std::string sum(const Form& form, Names names, double constant) {
    std::vector<std::string> terms;
    for (const Term& term : form)
        terms.push_back(term.coefficient == 1
                            ? basis(term, names)
                            : fmt::format("(* {} {})", real(term.coefficient), basis(term, names)));
    if (constant != 0)
        terms.push_back(real(constant));
    return terms.size() == 1 ? terms[0] : fmt::format("(+ {})", fmt::join(terms, " "));
}

/// Division by 0 has some value in SMT-LIB, where here it breaks the constraint.
void addDivisorGuards(const Form& form, Names names, std::vector<std::string>& guards) {
    for (const Term& term : form) {
        if (!term.curve)
            continue;
        const auto& [primitive, first, second] = *term.curve;
        if (primitive == Primitive::Reciprocal)
            guards.push_back(fmt::format("(distinct {} 0.0)", sum(first.form, names, first.offset)));
        addDivisorGuards(first.form, names, guards);
        addDivisorGuards(second.form, names, guards);
    }
}

std::string goal(const Objective& objective, Names names) {

    return fmt::format("; The objective needs an optimising solver, such as Z3.\n({} {})\n",
                       objective.maximises ? "maximize" : "minimize",
                       sum(objective.form, names, objective.constant));
}

Clauses::Texts assertions(const Finding& finding, Names names) {
    const Constraint& constraint = finding.constraint;
    const auto bound = [&](char widening, double value) {
        return constraint.tolerance == 0
                   ? real(value)
                   : fmt::format("({} {} {})", widening, real(value), real(constraint.tolerance));
    };
    std::vector<std::string> chain;
    if (constraint.lower > -infinity)
        chain.push_back(bound('-', constraint.lower));
    chain.push_back(sum(constraint.form, names));
    const bool isExactEquality = constraint.isEquality() && constraint.tolerance == 0;
    if (constraint.upper < infinity && !isExactEquality)
        chain.push_back(bound('+', constraint.upper));
    Clauses::Texts tests{fmt::format("({} {})", isExactEquality ? "=" : "<=", fmt::join(chain, " "))};
    addDivisorGuards(constraint.form, names, tests);
    if (constraint.region == 0)
        for (std::string& test : tests)
            test = fmt::format("(assert {}) ; {}\n", test, kindAndRemarks(finding));
    return tests;
}

std::string valueOf(const Expression& expression, const LawVariables& all) {
    if (expression.isColumn()) {
        const LawVariables::Variable& variable = all.variables.at(expression.column);
        return variable.isDeclared && variable.column->extent.whole
                   ? fmt::format("(to_real {})", variable.name)
                   : variable.name;
    }
    const bool isProduct = expression.type == Expression::Type::Product;
    Logic::Texts operands;
    for (const Expression& operand : expression.operands) {
        const std::string value = valueOf(operand, all);
        if (expression.type == Expression::Type::Total)
            operands.push_back(fmt::format("(ite {} 0.0 {})", all.variables.at(operand.column).blank, value));
        else
            operands.push_back(operand.isInverse ? fmt::format("({} {})", isProduct ? "/ 1.0" : "-", value)
                                                 : value);
    }
    if (operands.size() < 2)
        return operands.empty() ? real(expression.number) : operands[0];
    return fmt::format("({} {})", isProduct ? '*' : '+', fmt::join(operands, " "));
}

Logic logicOf(const LawVariables& all, const Result& result) {
    Logic logic = solverLogic(all, result, "(not {})");
    logic.value = [&all](const Expression& expression) { return valueOf(expression, all); };
    logic.all = {"(and ", " ", ")"};
    logic.implication = "(=> {} {})";
    logic.comparison = logic.operation = "({1} {0} {2})";
    logic.choice = "(ite {} {} {})";
    logic.group = "{}";
    logic.absolute = "(let ((x {})) (ite (< x 0.0) (- x) x))";
    logic.rounded = "(to_real (to_int (+ {} 0.5)))";
    logic.isAmong = [&all, plain = logic](const Test& test) {
        std::string text = "(or false";
        for (const std::string& label : test.labels)
            if (const auto literal = literalOf(all.variables.at(test.left.column), label, plain))
                text += fmt::format(" (= {} {})", plain.value(test.left), *literal);
        return text + ')';
    };
    return logic;
}

std::string lookupText(const Law& lookup, const Logic& logic) {
    std::string text = "(and true";
    for (std::size_t first = 0; first < lookup.entries.size(); first += lookup.key.size() + 1) {
        Law entry = Law::of({Test::among(lookup.value, {lookup.entries[first + lookup.key.size()]})});
        for (std::size_t part = 0; part < lookup.key.size(); ++part)
            entry.conditions.push_back(Test::among(lookup.key[part], {lookup.entries[first + part]}));
        text += "\n  " + logic.keeps(entry);
    }
    return text + ')';
}

std::string lawsText(const Result& result) {
    const LawVariables all(result);
    std::string text = leftOutComments(result, fitsSmtLib, ";");
    for (const auto& [index, variable] : all.variables) {
        if (!variable.type.empty())
            text += fmt::format("(declare-datatype {} (({})))\n", variable.type,
                                fmt::join(variable.memberNames(), ") ("));
        if (!variable.isDeclared)
            text +=
                fmt::format("(declare-const {} {}) ; {}{}\n", variable.name,
                            variable.type.empty() ? "Real" : variable.type, quotedName(variable.column->name),
                            variable.type.empty() ? ", in days since 1970" : "");
        if (!variable.blank.empty())
            text += fmt::format("(declare-const {} Bool)\n", variable.blank);
    }
    const Logic logic = logicOf(all, result);
    for (const auto& [finding, law] : all.laws)
        text += fmt::format("; {}\n(assert {})\n", commentOn(*finding, result),
                            law.type == Law::Type::Lookup ? lookupText(law, logic) : logic.keeps(law));
    return text;
}

std::string arraysText(const Result& result) {
    const ArrayVariables all(result);
    std::string text = all.legend(";");
    for (const ArrayVariables::Declared& each : all.arrays)
        for (const std::size_t column : each.array.columns)
            text += fmt::format("(declare-const {} Int) ; {}\n", all.names.at(column),
                                (*result.table)[column].name);
    const LawVariables none(result);
    Logic logic = logicOf(none, result);
    logic.isKnown = [](std::size_t /*column*/) { return std::string(); };
    logic.labelIn = [&](std::size_t column) { return all.names.at(column); };
    logic.label = [&](const std::string& label) { return numberText(all.numberOf(label)); };
    logic.value = [&](const Expression& leaf) {
        return leaf.isColumn() ? fmt::format("(to_real {})", all.names.at(leaf.column)) : real(leaf.number);
    };
    for (const Finding* finding : all.rules)
        if (canExpand(*finding->law))
            text +=
                fmt::format("; {}\n(assert {})\n", commentOn(*finding, result), logic.keeps(*finding->law));
    return text;
}

} // namespace

bool fitsSmtLib(const Law& law) {
    return isAboutOneRow(law) && canExpand(law);
}

std::string smtLibText(const Result& result) {
    std::vector<std::string> names = identifiers(result.columns);
    const bool isStraight = result.isStraight();
    const bool hasWholes = std::ranges::any_of(result.extents, &Extent::whole);
    const std::string theory = fmt::format("QF_{}{}", isStraight ? 'L' : 'N', hasWholes ? "IRA" : "RA");
    std::string text =
        fmt::format("; {}\n(set-logic {})\n", provenance(result), result.laws.empty() ? theory : "ALL");
    for (std::size_t column = 0; column < names.size(); ++column) {
        const bool isInteger = result.extents[column].whole;
        const std::string meaning = meaningOf(names[column], result.columns[column]);
        text += fmt::format("(declare-const {} {}){}\n", names[column], isInteger ? "Int" : "Real",
                            meaning.empty() ? "" : " ; " + meaning);
        if (isInteger)
            names[column] = fmt::format("(to_real {})", names[column]);
    }
    const Clauses clauses(result, [&](const Finding& finding) { return assertions(finding, names); });
    text += fmt::format("{}{}{}", lawsText(result), arraysText(result), fmt::join(clauses.common, ""));
    if (!clauses.alternatives.empty())
        text += fmt::format("(assert (or false\n  {}))\n",
                            fmt::join(clauses.eachAlternative("(and true {})", "\n       "), "\n  "));
    return text + (result.goal.objective
                       ? goal(*result.goal.objective, names) + "(check-sat)\n(get-objectives)\n"
                       : "(check-sat)\n");
}

} // namespace fenceline
