#include "engine/model/form.h"

#include <algorithm>
#include <cmath>

namespace fenceline {
namespace {

/// Curves are worked out for so many rows at a time, which stay in the nearest cache.
using Block = std::array<double, 256>;

/// Returns the column itself if the argument is no more, and otherwise the block.
const double* valuesOf(const Argument& argument, std::span<const double* const> columns, std::size_t firstRow,
                       std::span<double> block) {
    if (argument.isOneTerm() && !argument.form[0].curve)
        return columns[argument.form[0].column] + firstRow;
    evaluate(argument.form, columns, firstRow, block);
    if (const double offset = argument.offset; offset != 0)
        for (double& value : block)
            value += offset;
    return block.data();
}

void putCurve(const Curve& curve, std::span<const double* const> columns, std::size_t firstRow,
              std::span<double> values) {
    const double* first = valuesOf(curve.first, columns, firstRow, values);
    if (curve.primitive > Primitive::Product) {
        std::transform(first, first + values.size(), values.begin(),
                       [primitive = curve.primitive](double value) { return apply(primitive, value, 0); });
        return;
    }
    Block other;
    const double* second = curve.primitive == Primitive::Square
                               ? first
                               : valuesOf(curve.second, columns, firstRow, {other.data(), values.size()});
    std::transform(first, first + values.size(), second, values.begin(), std::multiplies());
}

} // namespace

bool Term::isLike(const Term& other) const {
    return column == other.column &&
           (curve == other.curve || (curve && other.curve && *curve == *other.curve));
}

Term curvedTerm(Curve curve, double coefficient) {
    return {Term::noColumn, coefficient, std::make_shared<const Curve>(std::move(curve))};
}

bool isPartial(Primitive primitive) {
    return primitive == Primitive::Log || primitive == Primitive::Sqrt || primitive == Primitive::Reciprocal;
}

Form formOf(std::span<const double> coefficients) {
    Form form;
    for (std::size_t column = 0; column < coefficients.size(); ++column)
        if (coefficients[column] != 0)
            form.push_back({column, coefficients[column]});
    return form;
}

Form negated(Form form) {
    for (Term& term : form)
        term.coefficient = -term.coefficient;
    return form;
}

Form plus(Form form, const Form& other, double factor) {
    for (const Term& term : other) {
        const auto like = std::ranges::find_if(form, [&](const Term& each) { return each.isLike(term); });
        if (like == form.end())
            form.push_back({term.column, factor * term.coefficient, term.curve});
        else
            like->coefficient += factor * term.coefficient;
    }
    std::erase_if(form, [](const Term& term) { return term.coefficient == 0; });
    if (!std::ranges::is_sorted(form, {}, &Term::column))
        std::ranges::stable_sort(form, {}, &Term::column);
    return form;
}

bool isLinear(const Form& form) {
    return form.empty() || !form.back().curve;
}

std::vector<std::size_t> columnsOf(const Form& form) {
    std::vector<std::size_t> columns;
    withColumns(form, [&](std::size_t column) { return columns.emplace_back(column); });
    std::ranges::sort(columns);
    columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
    return columns;
}

Form withColumns(Form form, const std::function<std::size_t(std::size_t)>& renumber) {
    for (Term& term : form) {
        if (!term.curve) {
            term.column = renumber(term.column);
            continue;
        }
        Curve curve = *term.curve;
        for (Argument* argument : {&curve.first, &curve.second})
            argument->form = withColumns(std::move(argument->form), renumber);
        term = curvedTerm(std::move(curve), term.coefficient);
    }
    std::ranges::stable_sort(form, {}, &Term::column);
    return form;
}

double apply(Primitive primitive, double first, double second) {
    switch (primitive) {
    case Primitive::Square: return first * first;
    case Primitive::Product: return first * second;
    case Primitive::Sin: return std::sin(first);
    case Primitive::Exp: return std::exp(first);
    case Primitive::Log: return first > 0 ? std::log(first) : NAN;
    case Primitive::Sqrt: return std::sqrt(first);
    case Primitive::Reciprocal: return first != 0 ? 1 / first : NAN;
    case Primitive::Sigmoid: break;
    }
    return 1 / (1 + std::exp(-first));
}

double valueAt(const Form& form, std::span<const double> point) {
    const auto valueOf = [point](const Argument& argument) {
        return valueAt(argument.form, point) + argument.offset;
    };
    double sum = 0;
    for (const auto& [column, coefficient, curve] : form)
        sum += coefficient * (curve ? apply(curve->primitive, valueOf(curve->first), valueOf(curve->second))
                                    : point[column]);
    return sum;
}

void evaluate(const Form& form, std::span<const double* const> columns, std::size_t firstRow,
              std::span<double> values) {
    if (form.empty())
        std::ranges::fill(values, 0);
    Block bent;
    for (const Term& term : form) {
        const std::size_t stretch = term.curve ? bent.size() : values.size();
        for (std::size_t start = 0; start < values.size(); start += stretch) {
            const std::span some = values.subspan(start, std::min(stretch, values.size() - start));
            if (term.curve)
                putCurve(*term.curve, columns, firstRow + start, {bent.data(), some.size()});
            const double* cells = term.curve ? bent.data() : columns[term.column] + firstRow;
            const double coefficient = term.coefficient;
            const bool isFirst = &term == form.data();
            for (std::size_t offset = 0; offset < some.size(); ++offset)
                some[offset] = (isFirst ? 0 : some[offset]) + coefficient * cells[offset];
        }
    }
}

} // namespace fenceline
