#include "engine/base/error.h"
#include "engine/export/dialects.h"
#include "engine/export/export.h"
#include "engine/export/infix.h"
#include "engine/export/solver_laws.h"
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

std::string goal(const Objective& objective, const Notation& notation) {
    return fmt::format("; The objective needs an optimising solver, such as Z3.\n({} {})\n",
                       objective.maximises ? "maximize" : "minimize",
                       notation.sum(objective.form, objective.constant));
}

Clauses::Texts assertions(const Finding& finding, const Notation& notation) {
    const Constraint& constraint = finding.constraint;
    const auto bound = [&](char widening, double value) {
        return constraint.tolerance == 0
                   ? real(value)
                   : fmt::format("({} {} {})", widening, real(value), real(constraint.tolerance));
    };
    std::vector<std::string> chain;
    if (constraint.lower > -infinity)
        chain.push_back(bound('-', constraint.lower));
    chain.push_back(notation.sum(constraint.form));
    const bool isExactEquality = constraint.isEquality() && constraint.tolerance == 0;
    if (constraint.upper < infinity && !isExactEquality)
        chain.push_back(bound('+', constraint.upper));
    Clauses::Texts tests{fmt::format("({} {})", isExactEquality ? "=" : "<=", fmt::join(chain, " "))};
    // Division by 0 has some value in SMT-LIB, where here it breaks the constraint.
    std::ranges::move(notation.guards(constraint.form), std::back_inserter(tests));
    if (constraint.region == 0)
        for (std::string& test : tests)
            test = fmt::format("(assert {}) ; {}\n", test, kindAndRemarks(finding));
    return tests;
}

std::optional<Printed> variablePart(const LawVariables& all, const Expression& part, const Printer& print) {
    const bool isTest = part.is(Operation::Among) || part.is(Operation::Blank) || part.is(Operation::Known);
    if (!part.isColumn() && !isTest)
        return std::nullopt;
    const LawVariables::Variable& variable = all.variables.at((isTest ? part.left() : part).column);
    if (part.isColumn())
        return Printed{variable.isDeclared && variable.column->extent.whole
                           ? fmt::format("(to_real {})", variable.name)
                           : variable.name};
    if (!part.is(Operation::Among))
        return Printed{part.is(Operation::Blank) ? variable.blank : fmt::format("(not {})", variable.blank)};
    std::string text = "(or false";
    for (const Expression& label : std::span(part.operands).subspan(1))
        if (const auto member = memberOf(variable, label.name, print))
            text += fmt::format(" (= {} {})", print(part.left()), *member);
    return Printed{text + ')'};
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
    const Printer print{smtLibDialect(), std::bind_front(variablePart, std::cref(all)), real};
    for (const auto& [finding, law] : all.laws)
        if (fitsSmtLib(law)) {
            text += fmt::format("; {}\n", commentOn(*finding, result));
            for (const Expression& test : solverTests(law, all, result, smtLibDialect()))
                text += fmt::format("(assert {})\n", print(test));
        }
    return text;
}

std::string arraysText(const Result& result) {
    const ArrayVariables all(result);
    std::string text = all.legend(";");
    for (const ArrayVariables::Declared& each : all.arrays)
        for (const std::size_t column : each.array.columns)
            text += fmt::format("(declare-const {} Int) ; {}\n", all.names.at(column),
                                (*result.table)[column].name);
    const auto cells = [&](const Expression& part, const Printer& /*print*/) -> std::optional<Printed> {
        if (part.is(Operation::Label))
            return Printed{real(all.numberOf(part.name))};
        return part.isColumn()
                   ? std::optional(Printed{fmt::format("(to_real {})", all.names.at(part.column))})
                   : std::nullopt;
    };
    // The labels of all arrays are numbers of one kind.
    const Dialect dialect =
        amended({{"same", {"(= {} {})"}}, {"different", {"(distinct {} {})"}}}, smtLibDialect());
    Lowering lowering(dialect, nullptr, [](std::size_t /*column*/) { return false; });
    for (const Finding* finding : all.rules)
        if (fitsSmtLib(*finding->law))
            text += fmt::format("; {}\n(assert {})\n", commentOn(*finding, result),
                                Printer{dialect, cells, real}(lowering.keeps(*finding->law)));
    return text;
}

} // namespace

bool fitsSmtLib(const Law& law) {
    return law.indexed ? canSay(law, smtLibDialect()) : fitsSolver(law, smtLibDialect());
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
    const Notation notation{&smtLibDialect(), names, real};
    const Clauses clauses(result, [&](const Finding& finding) { return assertions(finding, notation); });
    text += fmt::format("{}{}{}", lawsText(result), arraysText(result), fmt::join(clauses.common, ""));
    if (!clauses.alternatives.empty())
        text += fmt::format("(assert (or false\n  {}))\n",
                            fmt::join(clauses.eachAlternative("(and true {})", "\n       "), "\n  "));
    return text + (result.goal.objective
                       ? goal(*result.goal.objective, notation) + "(check-sat)\n(get-objectives)\n"
                       : "(check-sat)\n");
}

} // namespace fenceline
