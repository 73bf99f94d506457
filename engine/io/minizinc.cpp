#include "engine/geometry/domain.h"
#include "engine/io/export.h"
#include "engine/io/identifiers.h"
#include "engine/io/infix.h"
#include "engine/io/minizinc_laws.h"
#include "engine/model/number.h"

#include <fmt/format.h>

namespace fenceline {
namespace {

/// Gecode's integers stop here.
constexpr double largestInteger = 2147483646;

/// Whole numbers stay whole, which keeps a constraint on integers an integer constraint.
std::string literal(double value) {
    return std::abs(value) <= largestInteger ? numberText(value) : floatText(value);
}

// Gecode has no power of a float, and refuses a sum with an exp or ln whose bounds MiniZinc cannot work out.
constexpr std::string_view sigmoid = "1/(1 + max(0.0, min(exp(-({2})), 1e100)))";
constexpr Notation::Patterns plain{"{0}*{0}", "{0}*{1}",   "sin({2})", "exp({2})",
                                   "ln({2})", "sqrt({2})", "1/{0}",    sigmoid};
// It works out none from an integer variable or from a sum, nor for a quotient across a pole. A product of
// integers would pass the largest one.
constexpr Notation::Patterns guarded{"1.0*{0}*{0}",
                                     "1.0*{0}*{1}",
                                     "sin({2})",
                                     "max(0.0, min(exp({2}), 1e100))",
                                     "max(-1e3, min(ln({2}), 1e3))",
                                     "sqrt({2})",
                                     "({2})/max(1.0*({2})*({2}), 1e-100)",
                                     sigmoid};

/// Gecode writes a solution such as 2e-06 as "2e-06.0", which MiniZinc cannot read. Solutions lie on bounds.
bool isMisprinted(double bound) {
    return std::isfinite(bound) && std::abs(shortestDecimal(bound).digits) < 10 &&
           (decade(bound) < -4 || decade(bound) >= 15);
}

std::string domainEnd(double value, double outward) {
    return floatText(isMisprinted(value) ? roundToDigits(value + outward * 1e-9 * std::abs(value), 12)
                                         : value);
}

class Writer {
public:
    explicit Writer(const Result& result)
        : result_(result), names_(identifiers(result.columns)), used_(usedColumns(result.constraints())),
          domains_(domains(result.constraints(), result.extents)) {}

    std::string model() {
        const Clauses clauses(result_,
                              [this](const Finding& finding) { return Clauses::Texts{constraint(finding)}; });
        std::string constraints = fmt::format("{}", fmt::join(clauses.common, ""));
        if (!clauses.alternatives.empty())
            constraints += fmt::format("constraint\n    {};\n",
                                       fmt::join(clauses.eachAlternative("({})", " /\\\n     "), "\n \\/ "));
        std::string text = fmt::format("% {}\n", provenance(result_));
        if (floats().size() > (result_.objective ? 0 : 5))
            text += fmt::format(
                "% Gecode may be slow {}. Use a solver for linear programs, such as HiGHS or COIN-BC.\n",
                result_.objective ? "to optimise over floats" : "with this many float variables");
        text += leftOutComments(result_, isAboutOneRow, "%") + '\n' + laws_.preamble;
        if (usesTolerance_)
            text += "% Lets a point that lies on a bound pass despite floating-point rounding.\n"
                    "float: tolerance = 1e-9;\n\n";
        std::string idle;
        for (std::size_t column = 0; column < names_.size(); ++column)
            (uses(column) ? text : idle) += variable(column);
        if (!idle.empty())
            idle = "\n% No constraint uses these columns, so their domains are arbitrary.\n" + idle;
        return text + laws_.declarations + '\n' + laws_.constraints + constraints + idle + '\n' + search();
    }

private:
    bool uses(std::size_t column) const { return std::ranges::binary_search(used_, column); }

    bool isInteger(std::size_t column) const {
        const Domain& domain = domains_[column];
        return result_.extents[column].whole && std::max(-domain.low, domain.high) < largestInteger;
    }

    bool needsGuards() const {
        Form terms = result_.objective ? result_.objective->form : Form();
        for (const Finding& finding : result_.findings)
            terms.insert(terms.end(), finding.constraint.form.begin(), finding.constraint.form.end());
        std::erase_if(terms, [](const Term& term) { return !term.curve; });
        const auto isOfSum = [](const Term& term) {
            const auto& [primitive, first, second] = *term.curve;
            const bool mayRunOff = primitive == Primitive::Exp || primitive == Primitive::Log ||
                                   primitive == Primitive::Reciprocal;
            return !isLinear(first.form) || !isLinear(second.form) ||
                   (mayRunOff && (first.form.size() > 1 || first.offset != 0));
        };
        return std::ranges::any_of(terms, isOfSum) ||
               std::ranges::any_of(columnsOf(terms),
                                   [this](std::size_t column) { return isInteger(column); });
    }

    /// No part of the sum, nor any sum inside its curves, is larger.
    double reach(const Form& form) const {
        double size = 0;
        for (const Term& term : form)
            size += term.curve ? reach(term.curve->first.form) + reach(term.curve->second.form)
                               : std::abs(term.coefficient) *
                                     std::max(-domains_[term.column].low, domains_[term.column].high);
        return size;
    }

    /// A sum that may pass the largest integer is made of floats, which are exact to 15 digits.
    const Notation& notationFor(const Form& form, double constant = 0) const {
        return reach(form) + std::abs(constant) > largestInteger ? inFloats_ : notation_;
    }

    Notation inFloats() const {
        Notation notation = notation_;
        for (std::size_t column = 0; column < names_.size(); ++column)
            if (isInteger(column))
                notation.names[column] = "int2float(" + names_[column] + ')';
        return notation;
    }

    std::string variable(std::size_t column) const {
        const Domain& domain = domains_[column];
        std::vector<std::string> remarks;
        if (const std::string meaning = meaningOf(names_[column], result_.columns[column]); !meaning.empty())
            remarks.push_back(meaning);
        if (domain.cutsRegion && uses(column))
            remarks.emplace_back(
                !domain.isProven
                    ? "too many columns are linked to it to find its ends, so this domain may cut the region"
                : isLinear_ ? "the constraints leave it open, so this domain cuts the region"
                            : "no straight bound closes it, so this domain may cut the region");
        const std::string range =
            isInteger(column) ? fmt::format("{}..{}", numberText(std::ceil(domain.low)),
                                            numberText(std::floor(domain.high)))
                              : fmt::format("{}..{}", domainEnd(domain.low, -1), domainEnd(domain.high, 1));
        return fmt::format("var {}: {};{}{}\n", range, names_[column], remarks.empty() ? "" : "  % ",
                           fmt::join(remarks, ": "));
    }

    std::string slack(const Constraint& constraint) {
        const double room = allowance(constraint, result_.extents);
        for (const double bound : {constraint.lower, constraint.upper})
            if (room == 0 && isMisprinted(bound))
                return floatText(decimal(1, decade(bound) - 12));
        if (room == 0)
            return "";
        if (constraint.tolerance > room / 2)
            return floatText(room);
        usesTolerance_ = true;
        const int shift = decade(room) + 9;
        return shift >= -5 && shift <= 0 ? "tolerance" : fmt::format("1e{}*tolerance", shift);
    }

    std::string constraint(const Finding& finding) {
        const std::vector<std::string> parts = infixComparisons(
            finding.constraint, notationFor(finding.constraint.form), slack(finding.constraint));
        if (finding.constraint.region > 0)
            return fmt::format("{}", fmt::join(parts, " /\\ "));
        return fmt::format("constraint {};  % {}\n", fmt::join(parts, " /\\ "), kindAndRemarks(finding));
    }

    std::vector<std::string> floats() const {
        std::vector<std::string> names = laws_.floats;
        for (std::size_t column = 0; column < names_.size(); ++column)
            if (!isInteger(column))
                names.push_back(names_[column]);
        return names;
    }

    /// Gecode's default search gives up on a handful of floats.
    std::string search() const {
        std::string goal = "satisfy";
        if (const std::optional<Objective>& objective = result_.objective)
            goal =
                (objective->maximises ? "maximize " : "minimize ") +
                notationFor(objective->form, objective->constant).sum(objective->form, objective->constant);
        if (floats().empty())
            return fmt::format("solve {};\n", goal);
        const std::string numbers = fmt::format("float_search([{}], 1e-6, anti_first_fail, indomain_split)",
                                                fmt::join(floats(), ", "));
        // The labels settle many of the numbers.
        if (laws_.labels.empty())
            return fmt::format("solve :: {} {};\n", numbers, goal);
        return fmt::format(
            "solve :: seq_search([\n    int_search([{}], first_fail, indomain_min),\n    {}]) {};\n",
            fmt::join(laws_.labels, ", "), numbers, goal);
    }

    const Result& result_;
    std::vector<std::string> names_;
    std::vector<std::size_t> used_;
    std::vector<Domain> domains_;
    Notation notation_{names_, literal, needsGuards() ? guarded : plain};
    Notation inFloats_ = inFloats();
    bool isLinear_ = areLinear(result_.constraints());
    bool usesTolerance_ = false;
    MiniZincLaws laws_{result_, [this](std::size_t column) { return isInteger(column); }};
};

} // namespace

std::string miniZincText(const Result& result) {
    return Writer(result).model();
}

} // namespace fenceline
