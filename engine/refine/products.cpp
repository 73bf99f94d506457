#include "engine/refine/products.h"

#include "engine/measure/exact.h"
#include "engine/model/number.h"

namespace fenceline {
namespace {

struct Triple {
    std::size_t first = 0;
    std::size_t second = 0;
    std::size_t result = 0;
};

class Judge {
public:
    Judge(const RowSet& rows, Triple triple) : rows_(rows), triple_(triple) {}

    Form form(double factor) const {
        const Argument first{{{triple_.first, 1}}};
        const Curve curve = triple_.first == triple_.second
                                ? Curve{Primitive::Square, first}
                                : Curve{Primitive::Product, first, {{{triple_.second, 1}}}};
        return {{triple_.result, -factor}, curvedTerm(curve)};
    }

    /// The roundest factor that nearly all of the first rows keep.
    std::optional<double> factor() const {
        const std::span<const std::size_t> some =
            std::span(rows_.cells().rows).first(std::min<std::size_t>(60, rows_.cells().rows.size()));
        std::vector<double> ratios;
        for (const std::size_t row : some)
            if (const double ratio =
                    cell(triple_.first, row) * cell(triple_.second, row) / cell(triple_.result, row);
                std::isnormal(ratio))
                ratios.push_back(ratio);
        if (2 * ratios.size() < some.size())
            return std::nullopt;
        std::ranges::sort(ratios);
        const double middle = ratios[ratios.size() / 2];
        // Coarse cells would let anything pass for equal.
        if (ratios[ratios.size() * 3 / 4] - ratios[ratios.size() / 4] > 0.01 * std::abs(middle))
            return std::nullopt;
        for (int digits = 1; digits <= 12; ++digits) {
            const double rounded = roundToDigits(middle, digits);
            if (20 * std::ranges::count_if(some, [&](std::size_t row) { return breaks(rounded, row); }) <=
                std::ssize(some))
                return rounded;
        }
        return std::nullopt;
    }

    bool breaks(double factor, std::size_t row) const {
        const double first = cell(triple_.first, row);
        const double second = cell(triple_.second, row);
        const double rounding = std::abs(first) * rows_.grain(triple_.second) +
                                std::abs(second) * rows_.grain(triple_.first) +
                                std::abs(factor) * rows_.grain(triple_.result);
        return std::abs(first * second - factor * cell(triple_.result, row)) >
               rounding + 1e-14 * std::abs(first * second);
    }

private:
    double cell(std::size_t column, std::size_t row) const { return rows_.points().column(column)[row]; }

    const RowSet& rows_;
    Triple triple_;
};

std::optional<Form> productIn(RowSet& rows, Triple triple) {
    const Judge judge(rows, triple);
    const std::optional<double> factor = judge.factor();
    if (!factor)
        return std::nullopt;
    std::vector<std::size_t> exceptions;
    for (std::size_t row = 0; row < rows.points().rows(); ++row)
        if (rows.counts(row) && judge.breaks(*factor, row))
            exceptions.push_back(row);
    if (exceptions.size() > (rows.keepsAll() ? 0 : rows.count() / 30))
        return std::nullopt;
    rows.setAside(exceptions);
    return judge.form(*factor);
}

/// A factor that hardly varies would make a product of any straight relation.
std::vector<std::size_t> varyingColumns(const RowSet& rows) {
    std::vector<std::size_t> varying;
    for (std::size_t column = 0; column < rows.points().width() && rows.count() >= 12; ++column) {
        const Eigen::VectorXd cells = rows.cells().values.col(column);
        if (quantile(cells, 0.75) - quantile(cells, 0.25) > 0.05 * std::abs(quantile(cells, 0.5)))
            varying.push_back(column);
    }
    return varying;
}

} // namespace

std::vector<Constraint> findProducts(RowSet& rows, const Options& options,
                                     std::vector<std::size_t>& freeColumns) {
    const std::vector<std::size_t> varying = varyingColumns(rows);
    std::vector<Constraint> found;
    for (const std::size_t first : varying)
        for (const std::size_t second : varying) {
            if (first > second || !options.allows(first == second ? Primitive::Square : Primitive::Product))
                continue;
            for (const std::size_t result : varying) {
                if (result == first || result == second)
                    continue;
                if (const std::optional<Form> form = productIn(rows, {first, second, result})) {
                    found.push_back({*form, 0, 0});
                    std::erase(freeColumns, result);
                }
            }
        }
    return found;
}

} // namespace fenceline
