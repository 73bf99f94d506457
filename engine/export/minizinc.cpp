#include "engine/export/dialects.h"
#include "engine/export/export.h"
#include "engine/export/infix.h"
#include "engine/export/minizinc_arrays.h"
#include "engine/export/minizinc_laws.h"
#include "engine/export/minizinc_names.h"
#include "engine/geometry/domain.h"
#include "engine/model/number.h"
#include "engine/model/power_product.h"
#include "engine/solve/identifiers.h"

#include <fmt/ranges.h>
#include <utility>

namespace fenceline {
namespace {

/// Gecode's integers stop here.
constexpr double largestInteger = 2147483646;

/// Whole numbers stay whole, which keeps a constraint on integers an integer constraint.
std::string literal(double value) {
    return std::abs(value) <= largestInteger ? numberText(value) : floatText(value);
}

/// Gecode writes a solution such as 2e-06 as "2e-06.0", which MiniZinc cannot read. Solutions lie on bounds.
bool isMisprinted(double bound) {
    return std::isfinite(bound) && std::abs(shortestDecimal(bound).digits) < 10 &&
           (decade(bound) < -4 || decade(bound) >= 15);
}

std::string domainEnd(double value, double outward) {
    return floatText(isMisprinted(value) ? roundToDigits(value + outward * 1e-9 * std::abs(value), 12)
                                         : value);
}

/// Only show2d says where the indices start.
std::string shown(const std::string& value, const std::vector<int>& firsts = {}) {
    const std::size_t axes = firsts.size();
    if (axes == 2 || std::ranges::count(firsts, 1) == std::ssize(firsts))
        return fmt::format("show{}({})", axes < 2 ? "" : fmt::format("{}d", axes), value);
    std::string sets;
    for (std::size_t axis = 1; axis <= axes; ++axis)
        sets += fmt::format("\\(index_set{}({})), ", axes == 1 ? "" : fmt::format("_{}of3", axis), value);
    return fmt::format(R"x("array{}d({}\({}))")x", axes, sets, value);
}

class MiniZincWriter {
public:
    enum class Use : std::uint8_t { Whole, Apart, Drawing };

    MiniZincWriter(const Result& result, Use use) : result_(result), use_(use) {}

    std::string model() {
        const Clauses clauses(result_, [this](const Finding& finding) { return constraint(finding); });
        std::string constraints = fmt::format("{}", fmt::join(clauses.common, ""));
        if (!clauses.alternatives.empty())
            constraints += fmt::format("constraint\n    {};\n",
                                       fmt::join(clauses.eachAlternative("({})", " /\\\n     "), "\n \\/ "));
        std::string text = fmt::format("% {}\n", provenance(result_));
        if (floats().size() > (result_.goal.objective ? 0 : 5))
            text += fmt::format(
                "% Gecode may be slow {}. Use a solver for linear programs, such as HiGHS or COIN-BC.\n",
                result_.goal.objective ? "to optimise over floats" : "with this many float variables");
        text += leftOutComments(result_, fitsMiniZinc, "%") + '\n' + arrays_.includes + laws_.preamble;
        if (usesTolerance_)
            text += "% Lets a point that lies on a bound pass despite floating-point rounding.\n"
                    "float: tolerance = 1e-9;\n\n";
        for (const Array& array : numberArrays_)
            text += declaration(array);
        std::string idle;
        for (std::size_t column = 0; column < names_.size(); ++column)
            if (!isCell(column) && (uses(column) || use_ != Use::Drawing))
                (uses(column) ? text : idle) += variable(column);
        if (!idle.empty())
            idle = "\n% No constraint uses these columns, so their domains are arbitrary.\n" + idle;
        text += laws_.declarations + arrays_.declarations + '\n' + arrays_.constraints + laws_.constraints +
                constraints + idle;
        return text + (text.ends_with("\n\n") ? "" : "\n") +
               (use_ == Use::Drawing ? drawing() : search() + output());
    }

    const std::string& data() const { return data_.assignments; }

private:
    bool uses(std::size_t column) const {
        return std::ranges::binary_search(used_, column) ||
               (column < result_.positions.size() && (arrays_.all.names.contains(result_.positions[column]) ||
                                                      laws_.columns.contains(result_.positions[column])));
    }
    bool isCell(std::size_t column) const { return names_[column].ends_with(']'); }

    bool isInteger(std::size_t column) const {
        const Domain& domain = domains_[column];
        return result_.extents[column].whole && std::max(-domain.low, domain.high) < largestInteger;
    }

    /// A condition or a blend that settles a column stays in sight as a constraint.
    static bool isRange(const Finding& finding) {
        const Constraint& constraint = finding.constraint;
        return finding.kind != Kind::Supposed && (finding.kind != Kind::Blend || !constraint.isEquality()) &&
               constraint.region == 0 && constraint.tolerance == 0 && constraint.form.size() == 1 &&
               isLinear(constraint.form) && constraint.form[0].coefficient == 1;
    }

    /// A column's range is its domain.
    std::vector<Domain> tightDomains() const {
        std::vector<Domain> all = domains(result_.constraints(), result_.extents);
        for (const Finding& finding : result_.findings)
            if (const Constraint& range = finding.constraint; isRange(finding)) {
                Domain& domain = all[range.form[0].column];
                domain.low = std::max(domain.low, range.lower);
                domain.high = std::min(domain.high, range.upper);
            }
        return all;
    }

    std::string nameOf(const Array& array) const {
        return names_[array.columns[0]].substr(0, names_[array.columns[0]].find('['));
    }

    bool needsGuards() const {
        Form terms = result_.goal.objective ? result_.goal.objective->form : Form();
        for (const Finding& finding : result_.findings)
            terms.insert(terms.end(), finding.constraint.form.begin(), finding.constraint.form.end());
        std::erase_if(terms, [](const Term& term) { return !term.curve; });
        // The domains keep such a factor from 0.
        const auto isSafe = [this](const Factor& factor) {
            const Form& base = factor.base.form;
            const auto spansZero = [&](const Extent& extent) { return extent.min <= 0 && extent.max >= 0; };
            return base.size() == 1 && isLinear(base) &&
                   (factor.exponent > 0 ||
                    (factor.base.offset == 0 && !spansZero(result_.extents[base[0].column])));
        };
        const auto isOfSum = [&](const Term& term) {
            if (std::ranges::all_of(factorsOf(term), isSafe))
                return false;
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

    /// A curve, or a sum that may pass the largest integer, is made of floats, which are exact to 15 digits.
    const Notation& notationFor(const Form& form, double constant = 0) const {
        return !isLinear(form) || reach(form) + std::abs(constant) > largestInteger ? inFloats_ : notation_;
    }

    Notation inFloats() const {
        Notation notation = notation_;
        for (std::size_t column = 0; column < names_.size(); ++column)
            if (isInteger(column))
                notation.names[column] = "int2float(" + names_[column] + ')';
        return notation;
    }

    std::string variable(std::size_t column) {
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
        for (const Finding& finding : result_.findings)
            if (isRange(finding) && finding.constraint.form[0].column == column &&
                !fenceline::remarks(finding).empty())
                remarks.push_back(fenceline::remarks(finding));
        return variable("var", names_[column], domain, isInteger(column)) +
               fmt::format("{}{}\n", remarks.empty() ? "" : "  % ", fmt::join(remarks, ": "));
    }

    std::string variable(std::string_view kind, const std::string& name, const Domain& domain,
                         bool isWholeNumber) {
        std::string text;
        std::array ends{isWholeNumber ? numberText(std::ceil(domain.low)) : domainEnd(domain.low, -1),
                        isWholeNumber ? numberText(std::floor(domain.high)) : domainEnd(domain.high, 1)};
        for (std::size_t side = 0; side < ends.size() && data_.isApart; ++side) {
            const std::string end = (side == 0 ? "least" : "most") + name.substr(1);
            text += data_.declare(isWholeNumber ? "int" : "float", end, std::exchange(ends.at(side), end));
        }
        return text + fmt::format("{} {}..{}: {};", kind, ends[0], ends[1], name);
    }

    /// Its cells' own ranges are constraints.
    std::string declaration(const Array& array) {
        Domain all{infinity, -infinity};
        for (const std::size_t column : array.columns)
            all = {std::min(all.low, domains_[column].low), std::max(all.high, domains_[column].high),
                   all.cutsRegion || domains_[column].cutsRegion};
        std::vector<std::string> sets;
        for (std::size_t axis = 0; axis < array.shape.size(); ++axis)
            sets.push_back(fmt::format("{}..{}", array.firsts[axis], array.last(axis)));
        return variable(fmt::format("array[{}] of var", fmt::join(sets, ", ")), nameOf(array), all,
                        isInteger(array.columns[0])) +
               (all.cutsRegion ? "  % this domain may cut the region\n" : "\n");
    }

    std::string slack(const Constraint& constraint) {
        const double leeway = allowance(constraint, result_.extents);
        for (const double bound : {constraint.lower, constraint.upper})
            if (leeway == 0 && isMisprinted(bound))
                return floatText(decimal(1, decade(bound) - 12));
        if (leeway == 0)
            return "";
        if (constraint.tolerance > leeway / 2)
            return floatText(leeway);
        usesTolerance_ = true;
        const int shift = decade(leeway) + 9;
        return shift >= -5 && shift <= 0 ? "tolerance" : fmt::format("1e{}*tolerance", shift);
    }

    Clauses::Texts constraint(const Finding& finding) {
        const Constraint& constraint = finding.constraint;
        if (isRange(finding) && !isCell(constraint.form[0].column))
            return {};
        std::string parameters;
        const auto limit = [&](const Comparison& side) {
            std::string value = literal(side.constant);
            if (!data_.isApart || constraint.region > 0)
                return value;
            std::string name = fmt::format("limit{}", ++limits_);
            parameters +=
                data_.declare(value.find_first_of(".e") == std::string::npos ? "int" : "float", name, value);
            return name;
        };
        const std::vector<std::string> parts =
            infixComparisons(constraint, notationFor(constraint.form), slack(constraint), limit);
        if (constraint.region > 0)
            return {fmt::format("{}", fmt::join(parts, " /\\ "))};
        return {fmt::format("{}constraint {};  % {}\n", parameters, fmt::join(parts, " /\\ "),
                            kindAndRemarks(finding))};
    }

    std::string objective() const {
        const Objective goal = result_.goal.objective.value_or(Objective());
        return notationFor(goal.form, goal.constant).sum(goal.form, goal.constant);
    }

    std::vector<std::string> floats() const {
        std::vector<std::string> names = laws_.floats;
        for (std::size_t column = 0; column < names_.size(); ++column)
            if (!isInteger(column))
                names.push_back(names_[column]);
        return names;
    }

    /// Of the arrays and these integers. MiniZinc keeps labels and numbers in lists of their own.
    std::vector<std::string> cellSearches(const std::vector<std::string>& others) const {
        std::array<std::vector<std::string>, 2> lists;
        for (const ArrayVariables::Declared& each : arrays_.all.arrays)
            lists.at(each.array.hasLabels ? 0 : 1).push_back(fmt::format("array1d({})", each.name));
        if (!others.empty())
            lists[1].push_back(fmt::format("[{}]", fmt::join(others, ", ")));
        std::vector<std::string> searches;
        for (const std::vector<std::string>& cells : lists)
            if (!cells.empty())
                searches.push_back(
                    fmt::format("int_search({}, dom_w_deg, indomain_random)", fmt::join(cells, " ++ ")));
        return searches;
    }

    /// Gecode's default search gives up on a handful of floats, and thrashes on a roster.
    std::string search() const {
        std::string goal = "satisfy";
        if (const std::optional<Objective>& objective = result_.goal.objective)
            goal = (objective->maximises ? "maximize " : "minimize ") + this->objective();
        std::vector<std::string> searches = cellSearches({});
        // The labels settle many of the numbers.
        for (const std::string& label : floats().empty() ? std::vector<std::string>() : laws_.labels)
            searches.push_back(fmt::format("int_search([{}], first_fail, indomain_min)", label));
        if (!floats().empty())
            searches.push_back(fmt::format("float_search([{}], 1e-6, anti_first_fail, indomain_split)",
                                           fmt::join(floats(), ", ")));
        if (searches.size() > 1)
            return fmt::format("solve :: seq_search([\n    {}]) {};\n", fmt::join(searches, ",\n    "), goal);
        return fmt::format("solve {}{};\n", searches.empty() ? "" : ":: " + searches[0] + ' ', goal);
    }

    /// As assignments, which Fenceline reads back.
    std::string output() const {
        std::string items;
        const auto add = [&](const std::string& name, const std::string& value) {
            items += fmt::format("    \"{} = \", {}, \";\\n\",\n", name, value);
        };
        for (const ArrayVariables::Declared& each : arrays_.all.arrays)
            add(each.name, shown(each.name, each.array.firsts));
        for (const Array& array : numberArrays_)
            add(nameOf(array), shown(nameOf(array), array.firsts));
        for (std::size_t column = 0; column < names_.size(); ++column)
            if (!isCell(column))
                add(names_[column], shown(names_[column]));
        for (const std::string& name : laws_.variables)
            add(name, shown(name));
        if (result_.goal.objective)
            add("_objective", shown(objective()));
        return fmt::format("\noutput [\n{}];\n", items);
    }

    std::string drawing() const {
        std::map<std::size_t, std::string> cells;
        std::vector<std::string> plain;
        for (std::size_t place = 0; place < names_.size(); ++place)
            if (arrays_.all.names.contains(result_.positions[place]))
                cells[result_.positions[place]] = plain.emplace_back(names_[place]);
        for (const auto& [array, name, labels, domain] : arrays_.all.arrays)
            for (std::size_t place = 0; place < array.columns.size(); ++place)
                cells[array.columns[place]] =
                    fmt::format(fmt::runtime(array.hasLabels ? "number_of[{}]" : "{}"),
                                CellName{name, array.cellAt(place).indices}.text());
        std::string list;
        for (const auto& [column, cell] : cells)
            list += cell + ", ";
        return fmt::format(
            "{}solve :: seq_search([{}]) :: restart_luby(100) satisfy;\n"
            "output [join(\" \", [show(cell) | cell in [{}]])];\n",
            arrays_.all.labels.empty()
                ? ""
                : "array[Label] of int: number_of = array1d(Label, [n | n in 1..card(Label)]);\n",
            fmt::join(cellSearches(plain), ", "), list);
    }

    const Result& result_;
    Use use_;
    MiniZincData data_{use_ == Use::Apart};
    std::vector<std::size_t> used_ = usedColumns(result_.constraints());
    std::vector<Domain> domains_ = tightDomains();
    std::vector<Array> numberArrays_ =
        use_ == Use::Drawing ? std::vector<Array>()
                             : arraysOfNumbers(result_, std::bind_front(&MiniZincWriter::isInteger, this));
    std::vector<std::string> names_ = variableNames(result_, numberArrays_);
    Notation notation_{&miniZincCurveDialect(needsGuards()), names_, literal};
    Notation inFloats_ = inFloats();
    bool isLinear_ = areLinear(result_.constraints());
    bool usesTolerance_ = false;
    std::size_t limits_ = 0;
    MiniZincArrays arrays_{result_, names_, data_};
    MiniZincLaws laws_{result_, names_, std::bind_front(&MiniZincWriter::isInteger, this)};
};

} // namespace

std::string miniZincText(const Result& result) {
    return MiniZincWriter(result, MiniZincWriter::Use::Whole).model();
}

std::string miniZincModelText(const Result& result) {
    return MiniZincWriter(result, MiniZincWriter::Use::Apart).model();
}

std::string miniZincDataText(const Result& result) {
    MiniZincWriter writer(result, MiniZincWriter::Use::Apart);
    writer.model();
    return fmt::format("% {}\n{}", provenance(result), writer.data());
}

std::string miniZincDrawing(const Result& result) {
    Result arrays = result;
    std::erase_if(arrays.laws, [](const Finding& finding) { return finding.law->overArrays() == nullptr; });
    std::erase_if(arrays.findings, [&, tied = ArrayVariables(arrays).names](const Finding& finding) {
        return finding.constraint.region > 0 ||
               !std::ranges::all_of(columnsOf(finding.constraint.form), [&](std::size_t place) {
                   return tied.contains(result.positions[place]);
               });
    });
    return MiniZincWriter(arrays, MiniZincWriter::Use::Drawing).model();
}

} // namespace fenceline
