#include "engine/families/shapes/equalities.h"
#include "engine/families/tables/families.h"
#include "engine/families/tables/formula_fit.h"
#include "engine/measure/exceptions.h"

namespace fenceline {
namespace {

constexpr std::size_t mostRows = 512;
constexpr std::size_t mostSummedColumns = 128;

/// The term that all the others add up to, if there is one.
const Term* totalIn(const Form& form) {
    const auto isTotal = [&](const Term& term) {
        return std::ranges::count(form, -term.coefficient, &Term::coefficient) + 1 == std::ssize(form);
    };
    const auto total = std::ranges::find_if(form, isTotal);
    return total == form.end() || form.size() < 3 ? nullptr : &*total;
}

/// Only if its parts are often blank where it is not.
std::optional<LawCandidate> totalOf(const ShapeCandidate& equality, std::span<const Profile* const> numbers,
                                    const LawEvidence& evidence) {
    const Term* total = totalIn(equality.form);
    if (!total)
        return std::nullopt;
    const Profile& target = *numbers[total->column];
    std::vector<Expression> parts;
    std::size_t blanks = 0;
    for (const Term& term : equality.form) {
        const Profile& part = *numbers[term.column];
        if (&term != total)
            parts.push_back(part.expression());
        for (std::size_t place = 0; place < evidence.size(); ++place)
            blanks += part.levels[place] == 0 && target.levels[place] != 0 ? 1 : 0;
    }
    if (blanks <= mostSlips(target.filled()))
        return std::nullopt;
    std::ranges::sort(parts, {}, &Expression::column);
    std::optional<FormulaFit> fit = fitFormula(target, Expression::of(Operation::Total, parts), evidence);
    if (!fit || 2 * fit->exceptions.size() >= blanks)
        return std::nullopt;
    fit->candidate.price = equality.price;
    return fit->candidate;
}

} // namespace

std::vector<LawCandidate> proposeTotals(const LawEvidence& evidence) {
    const std::vector<const Profile*> numbers = evidence.where(
        [](const Profile& each) { return each.isNumber() && each.distinct() > 0; }, mostSummedColumns);
    const auto isGappy = [](const Profile* each) { return each->counts[0] > 0; };
    if (numbers.size() < 3 || std::ranges::none_of(numbers, isGappy))
        return {};
    // With its blanks as zeros, a total is one of the equalities.
    std::vector<Column> filled;
    for (const Profile* profile : numbers) {
        Column& column = filled.emplace_back();
        for (const double cell : std::span(profile->cells).first(std::min(mostRows, evidence.size())))
            column.values.push_back(std::isnan(cell) ? 0 : cell);
    }
    const Evidence rows(Points::everyRow(std::make_shared<const Table>(makeTable(std::move(filled))),
                                         firstRows(numbers.size())),
                        false, {}, 0);
    std::vector<LawCandidate> candidates;
    for (const ShapeCandidate& equality : proposeEqualities(rows, Relations(rows)))
        if (std::optional<LawCandidate> total = totalOf(equality, numbers, evidence))
            candidates.push_back(std::move(*total));
    return candidates;
}

} // namespace fenceline
