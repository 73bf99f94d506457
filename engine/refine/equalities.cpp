#include "engine/refine/equalities.h"

#include "engine/geometry/linear_algebra.h"
#include "engine/model/exact.h"
#include "engine/model/number.h"
#include "engine/random.h"
#include "engine/refine/edges.h"
#include "engine/refine/simple_numbers.h"

#include <utility>

namespace fenceline {
namespace {

using Columns = std::vector<std::size_t>;

enum class Precision : std::uint8_t { Exact, Rounded };

/// Least squares between the columns of some rows.
class Regression {
public:
    Regression(const Eigen::MatrixXd& values, const RowSet& rows)
        : rows_(rows), count_(static_cast<double>(values.rows())) {
        const Eigen::MatrixXd shifted = values.rowwise() - values.row(0);
        triangle_ = triangleOf((shifted.rowwise() - shifted.colwise().mean()) / std::sqrt(count_));
    }

    /// Whether the column adds a direction to these others.
    bool isIndependent(Columns others, std::size_t column) const {
        others.push_back(column);
        const double residual =
            std::abs(triangleOf(triangle_(Eigen::all, others)).bottomRightCorner(1, 1)(0, 0));
        return residual > 1e-12 * triangle_.col(column).norm();
    }

    /// The shortest form with this column and some of the others that varies no more than rounding would.
    std::optional<Form> relation(Columns others, std::size_t column, Precision precision) const {
        while (!others.empty()) {
            const auto size = std::ssize(others);
            others.push_back(column);
            const Eigen::MatrixXd triangle = triangleOf(triangle_(Eigen::all, others));
            others.pop_back();
            const Eigen::MatrixXd inverse = inverseOfTriangle(triangle.topLeftCorner(size, size));
            const Eigen::VectorXd slopes = inverse * triangle.col(size).head(size);
            std::vector<double> coefficients(triangle_.cols());
            for (std::size_t index = 0; index < others.size(); ++index)
                coefficients[others[index]] = slopes[index];
            coefficients[column] = -1;
            const Form form = formOf(coefficients);
            const double residual = std::abs(triangle(size, size));
            const double error = 16 * roundingError(form, rows_.points().extents());
            if (!slopes.allFinite() ||
                residual > (precision == Precision::Exact ? error : rows_.roundingBand(form) / 2))
                return std::nullopt;

            Eigen::Index weakest = 0;
            const double lost = (slopes.array().abs() / inverse.rowwise().norm().array()).minCoeff(&weakest);
            const double chance = residual * std::sqrt(16 / (count_ - static_cast<double>(size)));
            if (lost > chance + error)
                return form;
            others.erase(others.begin() + weakest);
        }
        return std::nullopt;
    }

private:
    const RowSet& rows_;
    double count_;
    Eigen::MatrixXd triangle_;
};

/// Decides whether a form is an equality of the rows.
class Judge {
public:
    explicit Judge(const RowSet& rows) : rows_(rows), deviations_(rows.cells().deviations()) {}

    /// The plainest writing of the relation that holds, exactly if any does.
    std::optional<Form> write(const Form& relation, Precision precision) const {
        if (std::optional<Form> exact = writeWithin(relation, 0, 0); exact || precision == Precision::Exact)
            return exact;
        return writeWithin(relation, 0.25, 0.02);
    }

    /// How far from its median the form may be in a row that is no exception.
    std::optional<double> allowance(const Form& form, double coarsest) const {
        const Eigen::ArrayXd off = (rows_.cells().heights(form).array() - median(form)).abs();
        const double exact = 16 * roundingError(form, rows_.points().extents());
        const double rounded = rows_.roundingBand(form) * 0.75;
        const bool mayBeRounded = rounded < coarsest * spread(form);
        if (off.maxCoeff() <= exact)
            return exact;
        if (mayBeRounded && off.maxCoeff() <= rounded)
            return rounded;
        if (rows_.keepsAll() ||
            std::ranges::count_if(form, [&](const Term& term) { return varies(term.column); }) < 2)
            return std::nullopt;
        const auto exceptions = off.size() / 30 + (off.size() >= 20 ? 1 : 0);
        if ((off > exact).count() <= exceptions)
            return exact;
        // Stray cells miss by far; a relation that is merely close has rows just past the band.
        if (mayBeRounded && (off > rounded).count() <= exceptions &&
            (off > rounded).count() == (off > 3 * rounded).count())
            return rounded;
        return std::nullopt;
    }

    double median(const Form& form) const { return quantile(rows_.cells().heights(form), 0.5); }

private:
    /// Rounding may blur whole and decimal writings by these shares of their spread.
    std::optional<Form> writeWithin(const Form& relation, double wholeBlur, double decimalBlur) const {
        const auto& extents = rows_.points().extents();
        const auto isAsNarrow = [&](const Form& form) {
            return wholeBlur == 0 || blur(form) <= 1.3 * blur(relation);
        };
        for (const Writing& writing : wholeWritings(relation, extents, 12))
            if (holds(writing.form, writing.cost, wholeBlur) && isAsNarrow(writing.form))
                return writing.form;

        const auto accepts = [&](const Form& form) {
            return holds(form, 8 * static_cast<double>(relation.size() - 1), decimalBlur) && isAsNarrow(form);
        };
        const auto digits = [](const Form& form) {
            int count = 0;
            for (const Term& term : form)
                count += decade(term.coefficient) - lastDigit(term.coefficient);
            return count;
        };
        // vat = 0.19*net is shorter than net = 5.263*vat.
        std::optional<Form> best;
        for (const Term& unit : relation.size() <= 4 ? relation : Form{weightiest(relation, extents)})
            if (const Form form = decimalWriting(relation, unit, extents, accepts);
                accepts(form) && (!best || digits(form) < digits(*best)))
                best = form;
        return best;
    }

    double blur(const Form& form) const {
        const Eigen::VectorXd heights = rows_.cells().heights(form);
        return (quantile(heights, 0.95) - quantile(heights, 0.05)) / spread(form);
    }

    bool holds(const Form& form, double cost, double coarsest) const {
        const auto terms = static_cast<double>(form.size());
        const double spare = static_cast<double>(rows_.cells().rows.size()) - terms;
        const double evidence = spare * std::log1p(spread(form) * terms / rows_.roundingBand(form));
        return form.size() > 1 &&
               evidence > cost + terms * std::log(static_cast<double>(deviations_.size())) + 2 &&
               allowance(form, coarsest);
    }

    double spread(const Form& form) const {
        double most = 0;
        for (const Term& term : form)
            most = std::max(most, std::abs(term.coefficient) * deviations_[term.column]);
        return most;
    }

    /// A column that is nearly always one value would be "equal" to any other such column.
    bool varies(std::size_t column) const {
        const auto values = rows_.cells().values.col(column).array();
        return 5 * (values != median({{column, 1}})).count() > values.size();
    }

    const RowSet& rows_;
    Eigen::VectorXd deviations_;
};

void setAsideExceptions(const Form& form, RowSet& rows) {
    const Judge judge(rows);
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
                relation ? Judge(rows).write(*relation, precision) : std::nullopt;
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
    const Judge judge(rows);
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
