#include "engine/base/error.h"
#include "engine/io/export.h"
#include "engine/io/identifiers.h"
#include "engine/io/infix.h"
#include "engine/model/number.h"

#include <fmt/format.h>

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
            test = fmt::format("(assert {}) ; {}\n", test, name(finding.kind));
    return tests;
}

} // namespace

std::string smtLibText(const Result& result) {
    std::vector<std::string> names = identifiers(result.columns);
    const bool isStraight = result.isStraight();
    const bool hasWholes = std::ranges::any_of(result.extents, &Extent::whole);
    std::string text = fmt::format("; {}\n(set-logic QF_{}{})\n", provenance(result), isStraight ? 'L' : 'N',
                                   hasWholes ? "IRA" : "RA");
    for (std::size_t column = 0; column < names.size(); ++column) {
        const bool isInteger = result.extents[column].whole;
        const std::string meaning = meaningOf(names[column], result.columns[column]);
        text += fmt::format("(declare-const {} {}){}\n", names[column], isInteger ? "Int" : "Real",
                            meaning.empty() ? "" : " ; " + meaning);
        if (isInteger)
            names[column] = fmt::format("(to_real {})", names[column]);
    }
    const Clauses clauses(result, [&](const Finding& finding) { return assertions(finding, names); });
    text += fmt::format("{}", fmt::join(clauses.common, ""));
    if (!clauses.alternatives.empty())
        text += fmt::format("(assert (or false\n  {}))\n",
                            fmt::join(clauses.eachAlternative("(and true {})", "\n       "), "\n  "));
    return text + (result.objective ? goal(*result.objective, names) + "(check-sat)\n(get-objectives)\n"
                                    : "(check-sat)\n");
}

} // namespace fenceline
