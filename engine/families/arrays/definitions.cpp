#include "engine/families/arrays/families.h"
#include "engine/families/arrays/fitting.h"
#include "engine/measure/thresholds.h"

#include <fmt/ranges.h>

namespace fenceline {
namespace {

/// The fit takes time as the cube of this.
constexpr std::size_t mostWeights = 400;
/// Solutions beyond the numbers that are fitted, which all have to agree.
constexpr std::size_t fewestSpare = 8;

Eigen::MatrixXd matrixOf(const Solutions& solutions, const RowList& columns) {
    return matrixOf(solutions.blocks, solutions.count, elementsOf(columns));
}

/// One for each column, and then a constant. Where cells have a fixed sum, some weights are free: those are
/// 0.
Eigen::VectorXd weightsOf(Eigen::MatrixXd cells, const Eigen::VectorXd& totals) {
    cells.conservativeResize(Eigen::NoChange, cells.cols() + 1);
    cells.rightCols(1).setOnes();
    Eigen::MatrixXd system(cells.cols(), cells.cols() + 1);
    system << cells.transpose() * cells, cells.transpose() * totals;
    const Eigen::VectorXd sizes = system.diagonal();
    Eigen::VectorXd isUsed = Eigen::VectorXd::Zero(cells.cols());
    for (Eigen::Index pivot = 0; pivot < cells.cols(); ++pivot) {
        if (system(pivot, pivot) <= threshold::noVariance * sizes[pivot])
            continue;
        isUsed[pivot] = 1;
        const Eigen::RowVectorXd unit = system.row(pivot) / system(pivot, pivot);
        system -= Eigen::VectorXd(system.col(pivot)) * unit;
        system.row(pivot) = unit;
    }
    return system.rightCols(1).cwiseProduct(isUsed).array().round() + 0.0;
}

std::optional<Template> weightedSum(const Cell& total, std::span<const Array> arrays,
                                    const Solutions& solutions) {
    RowList columns;
    for (const Array& array : arrays)
        std::ranges::copy(array.columns, std::back_inserter(columns));
    if (std::ranges::any_of(arrays, &Array::hasLabels) || columns.size() > mostWeights ||
        columns.size() + fewestSpare > solutions.count)
        return {};
    const Eigen::VectorXd weights =
        weightsOf(matrixOf(solutions, columns), matrixOf(solutions, {total.column}));
    Template form;
    Expressions sums;
    const double* next = weights.data();
    for (const Array& array : arrays) {
        const std::vector<double> own(next, next + array.columns.size());
        next += own.size();
        const std::string name = arrays.size() == 1 ? "weight" : fmt::format("weight{}", sums.size() + 1);
        const bool isEven = std::ranges::count(own, own[0]) == std::ssize(own);
        const Expression factor =
            isEven ? Expression::ofNumber(own[0]) : parameterAt(name, overCells(array).places());
        if (!isEven || own[0] != 0)
            sums.push_back(loop(Operation::Sum, overCells(array).outer,
                                factor.number == 1 ? cellOf(array) : factor * cellOf(array)));
        if (!isEven)
            form.parameters[name] = {array.shape, own};
    }
    if (sums.empty() || !(weights.cwiseAbs().maxCoeff() <= largestCell))
        return {};
    return form.stating(equal(plainColumn(total.name), shifted(Expression::of(Operation::Add, sums), *next)),
                        total.name + " is a weighted sum of the cells");
}

/// Each cell has a cost for each value, as each city has a distance to the next.
std::optional<Template> costOfValues(const Cell& total, const Array& array, const Solutions& solutions) {
    const std::size_t most = std::min(mostWeights, solutions.count - std::min(solutions.count, fewestSpare));
    if (array.hasLabels || array.shape.size() > 1 ||
        (array.extent.span() + 1) * static_cast<double>(array.columns.size()) > static_cast<double>(most))
        return {};
    const Template each = everyValue(overCells(array), array);
    const Expression hasValue = equal(cellOf(array), indexNamed('v'));
    const SharedRule holds = solutions.grounded({loop(Operation::Sum, each.outer, hasValue)});
    const Eigen::VectorXd weights =
        weightsOf(matrixOf(solutions.blocks, solutions.count, holds->slices[0].test.operands),
                  matrixOf(solutions, {total.column}));
    if (!(weights.cwiseAbs().maxCoeff() <= largestCell))
        return {};
    const Expression costs = loop(Operation::Sum, each.outer, parameterAt("cost", each.places()) * hasValue);
    return Template{
        .parameters = {{"cost",
                        {{each.axes[0].size, each.axes[1].size}, {weights.begin(), weights.end() - 1}}}}}
        .stating(equal(plainColumn(total.name), shifted(costs, weights.tail(1)[0])),
                 fmt::format("{} is a sum of costs for the values of {}", total.name, array.name));
}

std::optional<Template> latestEnd(const Cell& end, const Array& array, const Solutions& solutions) {
    const Eigen::MatrixXd slack =
        (-matrixOf(solutions, array.columns)).colwise() + matrixOf(solutions, {end.column}).col(0);
    const Eigen::VectorXd lengths = slack.colwise().minCoeff();
    if (array.hasLabels || 2 * array.columns.size() + fewestSpare > solutions.count ||
        lengths.cwiseAbs().maxCoeff() > largestCell)
        return {};
    const Template cells = overCells(array);
    Template form;
    if ((lengths.array() != lengths[0]).any())
        form.parameters["length"] = {array.shape, {lengths.begin(), lengths.end()}};
    const Expression each = form.parameters.empty() ? shifted(cellOf(array), lengths[0])
                                                    : cellOf(array) + parameterAt("length", cells.places());
    return form.stating(equal(plainColumn(end.name), loop(Operation::Most, cells.outer, each)),
                        fmt::format("{} is the latest end in {}", end.name, array.name));
}

} // namespace

std::vector<Template> definitionsOf(const Cell& plain, const Solutions& solutions) {
    std::vector<Template> all;
    const auto add = [&](std::optional<Template> form) {
        if (form)
            all.push_back(std::move(*form));
    };
    for (const Array& array :
         solutions.arrays.size() > 1 ? std::span(solutions.arrays) : std::span<const Array>())
        add(weightedSum(plain, {&array, 1}, solutions));
    add(weightedSum(plain, solutions.arrays, solutions));
    for (const Array& array : solutions.arrays) {
        add(latestEnd(plain, array, solutions));
        add(costOfValues(plain, array, solutions));
    }
    return all;
}

} // namespace fenceline
