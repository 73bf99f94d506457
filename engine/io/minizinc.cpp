#include "engine/geometry/domain.h"
#include "engine/io/export.h"
#include "engine/io/identifiers.h"
#include "engine/io/infix.h"
#include "engine/model/number.h"

#include <fmt/format.h>

namespace fenceline {
namespace {

/// Gecode's integers stop here.
constexpr double largestInteger = 2147483646;

std::string floatText(double value) {
    const std::string text = numberText(value);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

/// Whole numbers stay whole, which keeps a constraint on integers an integer constraint.
std::string literal(double value) {
    return std::abs(value) <= largestInteger ? numberText(value) : floatText(value);
}

// Gecode has no power of a float, and refuses a sum with an exp or ln whose bounds MiniZinc cannot work out.
constexpr std::string_view sigmoid = "1/(1 + max(0.0, min(exp(-({2})), 1e100)))";
constexpr Notation::Patterns onFloats{"{0}*{0}", "{0}*{1}",   "sin({2})", "exp({2})",
                                      "ln({2})", "sqrt({2})", "1/{0}",    sigmoid};
// It works out none from an integer variable, and a product of those would pass the largest integer.
constexpr Notation::Patterns onIntegers{"1.0*{0}*{0}",
                                        "1.0*{0}*{1}",
                                        "sin({2})",
                                        "max(0.0, min(exp({2}), 1e100))",
                                        "max(-1e3, min(ln({2}), 1e3))",
                                        "sqrt({2})",
                                        "1/{0}",
                                        sigmoid};

class Writer {
public:
    explicit Writer(const Result& result)
        : result_(result), names_(identifiers(result.columns)),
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
        text += '\n';
        if (usesTolerance_)
            text += "% Lets a point that lies on a bound pass despite floating-point rounding.\n"
                    "float: tolerance = 1e-9;\n\n";
        std::string idle;
        for (std::size_t column = 0; column < names_.size(); ++column)
            (result_.uses(column) ? text : idle) += variable(column);
        if (!idle.empty())
            idle = "\n% No constraint uses these columns, so their domains are arbitrary.\n" + idle;
        return text + '\n' + constraints + idle + '\n' + search();
    }

private:
    bool isInteger(std::size_t column) const {
        const Domain& domain = domains_[column];
        return result_.extents[column].whole && std::max(-domain.low, domain.high) < largestInteger;
    }

    bool hasIntegerInCurve() const {
        Form terms = result_.objective ? result_.objective->form : Form();
        for (const Finding& finding : result_.findings)
            terms.insert(terms.end(), finding.constraint.form.begin(), finding.constraint.form.end());
        std::erase_if(terms, [](const Term& term) { return !term.curve; });
        return std::ranges::any_of(columnsOf(terms),
                                   [this](std::size_t column) { return isInteger(column); });
    }

    std::string variable(std::size_t column) const {
        const Domain& domain = domains_[column];
        std::vector<std::string> remarks;
        if (const std::string meaning = meaningOf(names_[column], result_.columns[column]); !meaning.empty())
            remarks.push_back(meaning);
        if (domain.cutsRegion && result_.uses(column))
            remarks.emplace_back(areLinear(result_.constraints())
                                     ? "the constraints leave it open, so this domain cuts the region"
                                     : "no straight bound closes it, so this domain may cut the region");
        const std::string range = isInteger(column)
                                      ? fmt::format("{}..{}", numberText(std::ceil(domain.low)),
                                                    numberText(std::floor(domain.high)))
                                      : fmt::format("{}..{}", floatText(domain.low), floatText(domain.high));
        return fmt::format("var {}: {};{}{}\n", range, names_[column], remarks.empty() ? "" : "  % ",
                           fmt::join(remarks, ": "));
    }

    std::string slack(const Constraint& constraint) {
        const double room = allowance(constraint, result_.extents);
        if (room == 0)
            return "";
        if (constraint.tolerance > room / 2)
            return floatText(room);
        usesTolerance_ = true;
        const int shift = decade(room) + 9;
        return shift >= -5 && shift <= 0 ? "tolerance" : fmt::format("1e{}*tolerance", shift);
    }

    std::string constraint(const Finding& finding) {
        const std::vector<std::string> parts =
            infixComparisons(finding.constraint, notation_, slack(finding.constraint));
        if (finding.constraint.region > 0)
            return fmt::format("{}", fmt::join(parts, " /\\ "));
        return fmt::format("constraint {};  % {}\n", fmt::join(parts, " /\\ "), name(finding.kind));
    }

    std::vector<std::string> floats() const {
        std::vector<std::string> names;
        for (std::size_t column = 0; column < names_.size(); ++column)
            if (!isInteger(column))
                names.push_back(names_[column]);
        return names;
    }

    /// Gecode's default search gives up on a handful of floats.
    std::string search() const {
        std::string goal = "satisfy";
        if (const std::optional<Objective>& objective = result_.objective)
            goal = (objective->maximises ? "maximize " : "minimize ") +
                   notation_.sum(objective->form, objective->constant);
        if (floats().empty())
            return fmt::format("solve {};\n", goal);
        return fmt::format("solve :: float_search([{}], 1e-6, anti_first_fail, indomain_split) {};\n",
                           fmt::join(floats(), ", "), goal);
    }

    const Result& result_;
    std::vector<std::string> names_;
    std::vector<Domain> domains_;
    Notation notation_{names_, literal, hasIntegerInCurve() ? onIntegers : onFloats};
    bool usesTolerance_ = false;
};

} // namespace

std::string miniZincText(const Result& result) {
    return Writer(result).model();
}

} // namespace fenceline
