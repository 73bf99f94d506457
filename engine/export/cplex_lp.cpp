#include "engine/base/error.h"
#include "engine/export/dialects.h"
#include "engine/export/export.h"
#include "engine/export/infix.h"
#include "engine/geometry/domain.h"
#include "engine/measure/interval.h"
#include "engine/solve/identifiers.h"
#include "engine/solve/linearised.h"

#include <fmt/ranges.h>

namespace fenceline {
namespace {

/// To two digits, and to 0 at least. Solvers let an indicator miss its value a little, so a give far beyond
/// the column's own size would loosen the bound.
double roundedUp(double give) {
    const int exponent = decade(give) - 1;
    return give > 0 ? decimal(std::floor(give / decimal(1, exponent)) + 1, exponent) : 0;
}

class LpWriter {
public:
    explicit LpWriter(const Result& result)
        : result_(result), notation_{&lpDialect(), identifiers(result.columns)},
          regions_(regionsOf(result.constraints())) {
        for (const std::size_t region : regions_)
            notation_.names.push_back(fmt::format("region{}", region));
        for (const Domain& domain :
             regions_.empty() ? std::vector<Domain>() : domains(result.constraints(), result.extents)) {
            box_.push_back({domain.low, domain.high});
            if (domain.cutsRegion)
                caveat_ = domain.isProven ? "\\ A region is open, so these bounds cut it.\n"
                                          : "\\ These bounds may cut a region.\n";
        }
        // GLPK's presolver drops a row on one column that is within a millionth of its bound.
        for (const Constraint& range : box_.empty() ? std::vector<Constraint>() : result.constraints())
            if (range.region == 0 && range.form.size() == 1 && range.form[0].coefficient == 1) {
                Extent& side = box_[range.form[0].column];
                side.min = std::max(side.min, range.lower - range.tolerance);
                side.max = std::min(side.max, range.upper + range.tolerance);
            }
        for (const Linearised::Variable& variable : added())
            notation_.names.push_back(variable.name);
    }

    std::string model(const std::string& comments) const {
        std::string text = fmt::format("\\ {}\n", provenance(result_)) + comments +
                           leftOutComments(result_, fitsLp, "\\") + arrays_.legend;
        for (std::size_t column = 0; column < result_.columns.size(); ++column)
            if (const std::string meaning = meaningOf(notation_.names[column], result_.columns[column]);
                !meaning.empty())
                text += fmt::format("\\ {} is {}\n", notation_.names[column], meaning);
        text += objective() + "Subject To\n";
        for (std::size_t index = 0; index < result_.findings.size(); ++index)
            text += rows(index);
        for (std::size_t number = 0; const auto& [finding, own] : arrays_.rules) {
            text += fmt::format("\\ {}\n",
                                excerpt(finding->gloss.empty() ? result_.textOf(*finding) : finding->gloss));
            for (const Constraint& row : own)
                text += fmt::format(" cells{}: {} {} {}\n", ++number, sum(row.form),
                                    row.isEquality() ? "=" : "<=", numberText(row.upper));
        }
        if (!regions_.empty())
            text += fmt::format(" one_region: {} = 1\n", fmt::join(indicators(), " + "));
        // GLPK takes no model without a row.
        if (result_.findings.empty() &&
            std::ranges::all_of(arrays_.rules, std::ranges::empty, &Linearised::Rule::rows))
            text += fmt::format(" nothing: 0 {} = 0\n", notation_.names[0]);
        return text + variables() + "End\n";
    }

private:
    /// Some readers take no line longer than 510 characters.
    std::string sum(const Form& form) const {
        std::string text = notation_.sum(form);
        for (std::size_t place = 0, terms = 0;
             (place = text.find_first_of("+-", place + 1)) != std::string::npos;)
            if (text[place - 1] == ' ' && ++terms % 4 == 0) {
                text.insert(place - 1, "\n  ");
                place += 3;
            }
        return text;
    }

    std::span<const std::string> indicators() const {
        return std::span(notation_.names).subspan(result_.columns.size(), regions_.size());
    }

    std::vector<Linearised::Variable> known() const {
        std::vector<Linearised::Variable> all = boxOf(result_);
        all.resize(result_.columns.size() + regions_.size());
        return all;
    }

    std::span<const Linearised::Variable> added() const {
        return std::span(arrays_.variables).subspan(result_.columns.size() + regions_.size());
    }

    std::string objective() const {
        const std::optional<Objective>& goal = result_.goal.objective;
        if (!goal)
            return fmt::format(
                "\\ Put your own objective in place of this empty one.\nMinimize\n objective: 0 {}\n",
                notation_.names[0]);
        // GLPK reads no constant in an objective.
        const std::string remark = goal->constant == 0 ? ""
                                                       : fmt::format("\\ Add {} to the objective's value.\n",
                                                                     numberText(goal->constant));
        return fmt::format("{}{}\n objective: {}\n", remark, goal->maximises ? "Maximize" : "Minimize",
                           sum(goal->form));
    }

    std::string rows(std::size_t index) const {
        const Finding& finding = result_.findings[index];
        const Constraint& constraint = finding.constraint;
        const auto row = [&](std::string_view suffix, std::string_view relation, double bound) {
            if (!std::isfinite(bound))
                return std::string();
            Form form = constraint.form;
            if (constraint.region > 0) {
                // Unless its region is chosen, the bound gives way to beyond all that the domains allow.
                const Extent reach = intervalOf(form, box_);
                const double give = roundedUp(relation == "<=" ? reach.max - bound : bound - reach.min) *
                                    (relation == "<=" ? 1 : -1);
                const std::size_t place = std::ranges::find(regions_, constraint.region) - regions_.begin();
                if (give != 0)
                    form.push_back({result_.columns.size() + place, give});
                bound = roundToDigits(bound + give, 15);
            }
            return fmt::format(" {}{}{}: {} {} {}\n", name(finding.kind), index + 1, suffix, sum(form),
                               relation, numberText(bound));
        };
        if (constraint.isEquality() && constraint.tolerance == 0 && constraint.region == 0)
            return row("", "=", constraint.upper);
        return row("_low", ">=", constraint.lower - constraint.tolerance) +
               row("_high", "<=", constraint.upper + constraint.tolerance);
    }

    /// Without bounds, the format would keep every variable at 0 or above.
    std::string variables() const {
        std::string text = caveat_ + "Bounds\n";
        std::string wholes;
        for (std::size_t column = 0; column < result_.columns.size(); ++column) {
            const std::string& name = notation_.names[column];
            const bool isWholeColumn = result_.extents[column].whole;
            if (box_.empty())
                text += fmt::format(" {} free\n", name);
            else
                text += fmt::format(
                    " {} <= {} <= {}\n",
                    numberText(isWholeColumn ? std::ceil(box_[column].min) : box_[column].min), name,
                    numberText(isWholeColumn ? std::floor(box_[column].max) : box_[column].max));
            wholes += isWholeColumn ? fmt::format(" {}\n", name) : "";
        }
        for (const auto& [name, low, high] : added()) {
            text += fmt::format(" {} <= {} <= {}\n", numberText(low), name, numberText(high));
            wholes += fmt::format(" {}\n", name);
        }
        return text + (wholes.empty() ? "" : "General\n" + wholes) +
               (regions_.empty() ? "" : fmt::format("Binary\n {}\n", fmt::join(indicators(), " ")));
    }

    const Result& result_;
    Notation
        notation_; ///< Its names are the columns', a binary indicator's for each region, and the arrays'.
    std::vector<std::size_t> regions_;
    Linearised arrays_{result_, known()};
    std::vector<Extent> box_;
    std::string caveat_;
};

} // namespace

bool fitsLp(const Law& law) {
    return law.overArrays() != nullptr && isLinearisable(*law.overArrays());
}

std::string lpText(const Result& result) {
    if (result.findings.empty() &&
        std::ranges::none_of(result.laws, [](const Finding& finding) { return fitsLp(*finding.law); }))
        throw Error("The LP format holds only bounds on numbers, and there is none. Choose MiniZinc or SQL.");
    if (!isLinear(result.goal.objective.value_or(Objective()).form))
        throw Error("The LP format cannot hold a curved objective. Choose MiniZinc.");
    std::string comments;
    for (const Finding& finding : result.findings)
        if (!isLinear(finding.constraint.form))
            comments +=
                fmt::format("\\ Left out, as this format has no curves: {}\n", commentOn(finding, result));
    const Result straight = result.straightened();
    return LpWriter(straight).model(comments);
}

} // namespace fenceline
