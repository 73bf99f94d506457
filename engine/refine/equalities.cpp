#include "engine/refine/equalities.h"

#include "engine/base/random.h"
#include "engine/measure/exact.h"
#include "engine/model/number.h"
#include "engine/refine/edges.h"
#include "engine/refine/equality_judge.h"
#include "engine/refine/simple_numbers.h"

#include <utility>

namespace fenceline {
namespace {

using Columns = std::vector<std::size_t>;

void setAsideExceptions(const Form& form, RowSet& rows) {
    const EqualityJudge judge(rows);
    const double centre = judge.median(form);
    const double allowance = judge.allowance(form, 0.25).value_or(infinity);
    std::vector<std::size_t> exceptions;
    rows.points().scanOutside(form, {centre - allowance / 2, centre + allowance / 2},
                              [&](std::size_t row, double value) {
                                  if (std::abs(value - centre) > allowance)
                                      exceptions.push_back(row);
                              });
    if (!rows.keepsAll())
        rows.setAside(exceptions);
}

/// Tries each open column against those before it, and closes the ones that they determine.
void sweep(const Eigen::MatrixXd& values, Precision precision, RowSet& rows, Columns& open,
           std::vector<Form>& forms) {
    const Regression regression(values, rows);
    const Eigen::Index count = values.rows(); // Setting rows aside replaces the cells.
    Columns before;
    for (const std::size_t column : Columns(open)) {
        const std::optional<Form> relation = regression.relation(before, column, precision);
        if (const std::optional<Form> form =
                relation ? EqualityJudge(rows).write(*relation, precision) : std::nullopt;
            form && std::ranges::count(*form, column, &Term::column) > 0) {
            setAsideExceptions(*form, rows);
            forms.push_back(*form);
            std::erase(open, column);
        } else if (regression.isIndependent(before, column)) {
            before.push_back(column);
        }
        // With as many columns as rows, anything fits.
        if (2 * std::ssize(before) > count)
            before.erase(before.begin());
    }
}

/// The combination of two forms in which the column cancels.
Form cancelled(const Form& form, const Form& other, std::size_t column, std::size_t width) {
    std::vector<double> first(width);
    std::vector<double> second(width);
    for (const Term& term : form)
        first[term.column] = term.coefficient;
    for (const Term& term : other)
        second[term.column] = term.coefficient;
    const double factor = first[column] / second[column];
    for (std::size_t index = 0; index < width; ++index) {
        const double difference = first[index] - factor * second[index];
        first[index] = std::abs(difference) > 1e-9 * std::abs(first[index]) ? difference : 0;
    }
    return formOf(first);
}

void shorten(std::vector<Form>& forms, const RowSet& rows) {
    const EqualityJudge judge(rows);
    const auto precisionOf = [&](const Form& form) {
        return judge.allowance(form, 0) ? Precision::Exact : Precision::Rounded;
    };
    const auto shorterWith = [&](const Form& form, const Form& other) -> std::optional<Form> {
        for (const Term& term : other)
            if (const Form combined = cancelled(form, other, term.column, rows.points().width());
                combined.size() > 1 && combined.size() < form.size())
                return judge.write(combined, precisionOf(form));
        return std::nullopt;
    };
    for (bool changed = true; std::exchange(changed, false);)
        for (Form& form : forms)
            for (const Form& other : forms)
                if (const auto shorter = shorterWith(form, other); shorter && shorter->size() < form.size()) {
                    form = *shorter;
                    changed = true;
                }
}

/// Each equality takes out its widest column: the total rather than a part, so that the parts' rules stay
/// short.
Equalities eliminate(std::vector<Form> forms, const Eigen::VectorXd& deviations) {
    Equalities equalities{forms, Columns(deviations.size())};
    Columns& columns = equalities.freeColumns;
    std::iota(columns.begin(), columns.end(), 0);
    for (auto form = forms.begin(); form != forms.end(); ++form) {
        if (form->empty())
            continue;
        const auto isAgainstTheRest = [&](const Term& term) {
            return std::ranges::count_if(*form, [&](const Term& each) {
                       return (each.coefficient > 0) == (term.coefficient > 0);
                   }) == 1;
        };
        const std::size_t widest = std::ranges::max(*form, {}, [&](const Term& term) {
                                       return std::pair(isAgainstTheRest(term),
                                                        std::abs(term.coefficient) * deviations[term.column]);
                                   }).column;
        std::erase(columns, widest);
        equalities.derivedColumns.emplace(equalities.derivedColumns.begin(), widest, *form);
        for (auto later = form + 1; later != forms.end(); ++later)
            *later = cancelled(*later, *form, widest, deviations.size());
    }
    return equalities;
}

} // namespace

Equalities findEqualities(RowSet& rows, Random& random) {
    std::vector<Form> forms;
    Columns open;
    const Eigen::VectorXd deviations = rows.cells().deviations();
    for (std::size_t column = 0; column < rows.points().width(); ++column) {
        const Form alone{{column, 1}};
        if (deviations[column] > 0 || rows.top(alone, 1)[0].height > -rows.top(negated(alone), 1)[0].height)
            open.push_back(column);
        else
            forms.push_back(alone);
    }
    for (const Precision precision : {Precision::Exact, Precision::Rounded}) {
        sweep(rows.cells().values, precision, rows, open, forms);
        // One bad cell hides an equality from least squares, but some handful of rows will be free of them.
        for (int attempt = 0; attempt < 6 && !rows.keepsAll(); ++attempt) {
            const std::size_t count = rows.cells().rows.size();
            const std::size_t handful = std::min(2 * open.size() + 12, count / 2);
            if (handful >= 8)
                sweep(rows.cells().values(random.choose(handful, count), Eigen::all), precision, rows, open,
                      forms);
        }
    }
    shorten(forms, rows);
    return eliminate(forms, deviations);
}

Constraint equalityOf(const Form& form, const RowSet& rows) {
    const double high = rows.top(form, 1)[0].height;
    const double low = -rows.top(negated(form), 1)[0].height;
    const double error = roundingError(form, rows.points().extents());
    if (form.size() == 1 && low == high)
        return {form, low, high};
    if (high - low <= 32 * error) {
        const double value = roundestBetween(low - 2 * error, high + 2 * error);
        return upright({form, value, value});
    }
    // Rounding that the rows have not shown yet may still come, unless several lie at the very end.
    const auto end = [&](const Form& side) {
        const std::vector<RankedRow> top = rows.top(side, 9);
        const bool isReached = top.size() > 3 && top[3].height >= top[0].height - 2 * error;
        const double unseen = std::min(8 * meanGap(top, 8), (rows.roundingBand(form) - (high - low)) / 2);
        const double least = top[0].height - error + (isReached ? 0 : std::max(unseen, 0.0));
        return roundestBetween(least, least + error + (high - low) / 5);
    };
    return upright({form, -end(negated(form)), end(form)});
}

} // namespace fenceline
