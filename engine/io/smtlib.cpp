#include "engine/io/export.h"
#include "engine/io/identifiers.h"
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

std::string sum(const Form& form, Names names) {
    std::vector<std::string> terms;
    for (const auto& [column, coefficient] : form)
        terms.push_back(coefficient == 1 ? names[column]
                                         : fmt::format("(* {} {})", real(coefficient), names[column]));
    return terms.size() == 1 ? terms[0] : fmt::format("(+ {})", fmt::join(terms, " "));
}

std::string goal(const Objective& objective, Names names) {
    const std::string terms = sum(objective.form, names);
    return fmt::format("; The objective needs an optimising solver, such as Z3.\n({} {})\n",
                       objective.maximises ? "maximize" : "minimize",
                       objective.constant == 0 ? terms
                                               : fmt::format("(+ {} {})", terms, real(objective.constant)));
}

std::string assertion(const Finding& finding, Names names) {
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
    return fmt::format("(assert ({} {})) ; {}\n", isExactEquality ? "=" : "<=", fmt::join(chain, " "),
                       name(finding.kind));
}

} // namespace

std::string smtLibText(const Result& result) {
    std::vector<std::string> names = identifiers(result.columns);
    const bool hasWholes = std::ranges::any_of(result.extents, &Extent::whole);
    std::string text =
        fmt::format("; {}\n(set-logic {})\n", provenance(result), hasWholes ? "QF_LIRA" : "QF_LRA");
    for (std::size_t column = 0; column < names.size(); ++column) {
        const bool isInteger = result.extents[column].whole;
        const std::string meaning = meaningOf(names[column], result.columns[column]);
        text += fmt::format("(declare-const {} {}){}\n", names[column], isInteger ? "Int" : "Real",
                            meaning.empty() ? "" : " ; " + meaning);
        if (isInteger)
            names[column] = fmt::format("(to_real {})", names[column]);
    }
    for (const Finding& finding : result.findings)
        text += assertion(finding, names);
    return text + (result.objective ? goal(*result.objective, names) + "(check-sat)\n(get-objectives)\n"
                                    : "(check-sat)\n");
}

} // namespace fenceline
