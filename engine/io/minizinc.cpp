#include "engine/geometry/domain.h"
#include "engine/io/export.h"
#include "engine/io/identifiers.h"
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

class Writer {
public:
    explicit Writer(const Result& result)
        : result_(result), names_(identifiers(result.columns)),
          domains_(domains(result.constraints(), result.extents)) {}

    std::string model() {
        std::string constraints;
        for (const Finding& finding : result_.findings)
            constraints += constraint(finding);
        std::string text =
            fmt::format("% {} learned by Fenceline from {}.\n\n",
                        counted(result_.findings.size(), "constraint"), counted(result_.rows, "row"));
        if (usesTolerance_)
            text += "% Lets a point that lies on a bound pass despite floating-point rounding.\n"
                    "float: tolerance = 1e-12;\n\n";
        for (std::size_t column = 0; column < names_.size(); ++column)
            text += variable(column);
        return text + '\n' + constraints + '\n' + search();
    }

private:
    bool isInteger(std::size_t column) const {
        const Domain& domain = domains_[column];
        return result_.extents[column].whole && std::max(-domain.low, domain.high) < largestInteger;
    }

    std::string variable(std::size_t column) const {
        const Domain& domain = domains_[column];
        std::vector<std::string> remarks;
        if (names_[column] != "v_" + result_.columns[column])
            remarks.push_back(quotedName(result_.columns[column]));
        if (domain.cutsRegion)
            remarks.emplace_back("the constraints leave it open, so this domain cuts the region");
        const std::string range = isInteger(column)
                                      ? fmt::format("{}..{}", numberText(std::ceil(domain.low)),
                                                    numberText(std::floor(domain.high)))
                                      : fmt::format("{}..{}", floatText(domain.low), floatText(domain.high));
        return fmt::format("var {}: {};{}{}\n", range, names_[column], remarks.empty() ? "" : "  % ",
                           fmt::join(remarks, ": "));
    }

    std::string sum(const Form& form) const {
        return sumText(form, [&](double size, std::size_t column) {
            return size == 1 ? names_[column] : literal(size) + "*" + names_[column];
        });
    }

    /// What the constraint may be missed by, as MiniZinc text; empty where its arithmetic is exact.
    std::string allowance(const Constraint& constraint) {
        double size = 0;
        bool onIntegers = true;
        bool onlyCompares = std::ranges::all_of(comparisons(constraint), [](const Comparison& each) {
            return each.left.size() == 1 && each.right.size() <= 1;
        });
        for (const auto& [column, coefficient] : constraint.form) {
            size += std::abs(coefficient) * result_.extents[column].magnitude();
            onIntegers = onIntegers && isInteger(column) && isWhole(coefficient);
            onlyCompares = onlyCompares && std::abs(coefficient) == 1;
        }
        const bool isExact = onIntegers || onlyCompares;
        if (constraint.tolerance > size * 1e-14)
            return literal(roundToDigits(constraint.tolerance + size * 1e-14, 14));
        if (isExact && constraint.tolerance == 0)
            return "";
        usesTolerance_ = true;
        return size >= 1e-2 && size <= 300 ? "tolerance" : fmt::format("1e{}*tolerance", decade(size) - 1);
    }

    std::string constraint(const Finding& finding) {
        const std::string slack = allowance(finding.constraint);
        std::vector<std::string> parts;
        for (const Comparison& each : comparisons(finding.constraint)) {
            const std::string left = sum(each.left);
            const std::string right = each.right.empty() ? literal(each.constant) : sum(each.right);
            if (slack.empty())
                parts.push_back(fmt::format("{} {} {}", left, each.relation, right));
            if (!slack.empty() && each.relation != "<=")
                parts.push_back(fmt::format("{} >= {} - {}", left, right, slack));
            if (!slack.empty() && each.relation != ">=")
                parts.push_back(fmt::format("{} <= {} + {}", left, right, slack));
        }
        return fmt::format("constraint {};  % {}\n", fmt::join(parts, " /\\ "), name(finding.kind));
    }

    /// Gecode's default search gives up on a handful of floats.
    std::string search() const {
        std::vector<std::string> floats;
        for (std::size_t column = 0; column < names_.size(); ++column)
            if (!isInteger(column))
                floats.push_back(names_[column]);
        if (floats.empty())
            return "solve satisfy;\n";
        return fmt::format("solve :: float_search([{}], 1e-6, anti_first_fail, indomain_split) satisfy;\n",
                           fmt::join(floats, ", "));
    }

    const Result& result_;
    std::vector<std::string> names_;
    std::vector<Domain> domains_;
    bool usesTolerance_ = false;
};

} // namespace

std::string miniZincText(const Result& result) {
    return Writer(result).model();
}

} // namespace fenceline
