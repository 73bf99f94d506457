#include "engine/families/arrays/families.h"
#include "engine/families/arrays/fitting.h"
#include "engine/families/arrays/lists.h"

#include <fmt/ranges.h>

namespace fenceline {
namespace {

/// The fit takes time as the cube of this.
constexpr std::size_t mostWeights = 400;
/// Solutions beyond the numbers that are fitted, which all have to agree.
constexpr std::size_t fewestSpare = 8;

std::string placesOf(const Array& array) {
    std::vector<std::string> places;
    for (const Template::Axis& axis : overCells(array).axes)
        places.push_back(axis.place());
    return fmt::format("{}", fmt::join(places, ","));
}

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
        if (system(pivot, pivot) <= 1e-9 * sizes[pivot])
            continue;
        isUsed[pivot] = 1;
        const Eigen::RowVectorXd unit = system.row(pivot) / system(pivot, pivot);
        system -= Eigen::VectorXd(system.col(pivot)) * unit;
        system.row(pivot) = unit;
    }
    return system.rightCols(1).cwiseProduct(isUsed).array().round() + 0.0;
}

Template weightedSum(const Cell& total, std::span<const Array> arrays, const Solutions& solutions) {
    RowList columns;
    for (const Array& array : arrays)
        std::ranges::copy(array.columns, std::back_inserter(columns));
    if (std::ranges::any_of(arrays, &Array::hasLabels) || columns.size() > mostWeights ||
        columns.size() + fewestSpare > solutions.count)
        return {};
    const Eigen::VectorXd weights =
        weightsOf(matrixOf(solutions, columns), matrixOf(solutions, {total.column}));
    Template form;
    std::vector<std::string> sums;
    const double* next = weights.data();
    for (const Array& array : arrays) {
        const std::vector<double> own(next, next + array.columns.size());
        next += own.size();
        const std::string name = arrays.size() == 1 ? "weight" : fmt::format("weight{}", sums.size() + 1);
        const bool isEven = std::ranges::count(own, own[0]) == std::ssize(own);
        const std::string factor =
            isEven ? fmt::format("({:.0f})*", own[0]) : fmt::format("{}[{}]*", name, placesOf(array));
        if (!isEven || own[0] != 0)
            sums.push_back(fmt::format("sum({})({}{})", overCells(array).outer,
                                       isEven && own[0] == 1 ? "" : factor, cellOf(array)));
        form.parameters =
            listed(form.parameters, isEven ? "" : name + " = " + parameterText({array.shape, own}));
    }
    if (sums.empty() || !(weights.cwiseAbs().maxCoeff() <= largestCell))
        return {};
    return form.stating(shifted(fmt::format("{} = {}", inQuotes(total.name), fmt::join(sums, " + ")),
                                static_cast<int>(*next)),
                        total.name + " is a weighted sum of the cells");
}

/// Each cell has a cost for each value, as each city has a distance to the next.
Template costOfValues(const Cell& total, const Array& array, const Solutions& solutions) {
    const double values = array.extent.span() + 1;
    if (array.hasLabels || array.shape.size() > 1 ||
        values * static_cast<double>(array.columns.size()) >
            static_cast<double>(
                std::min(mostWeights, solutions.count - std::min(solutions.count, fewestSpare))))
        return {};
    const Template each = everyValue(overCells(array), array);
    const SharedRule holds = solutions.rule(fmt::format("sum({})({} = v)", each.outer, cellOf(array)));
    const Eigen::VectorXd weights =
        weightsOf(matrixOf(solutions.blocks, solutions.count, holds->slices[0].test.operands),
                  matrixOf(solutions, {total.column}));
    if (!(weights.cwiseAbs().maxCoeff() <= largestCell))
        return {};
    return Template{.parameters = "cost = " + parameterText({{each.axes[0].size, each.axes[1].size},
                                                             {weights.begin(), weights.end() - 1}})}
        .stating(shifted(fmt::format("{} = sum({})(cost[{},{}]*({} = v))", inQuotes(total.name), each.outer,
                                     each.axes[0].place(), each.axes[1].place(), cellOf(array)),
                         static_cast<int>(weights.tail(1)[0])),
                 fmt::format("{} is a sum of costs for the values of {}", total.name, array.name));
}

Template latestEnd(const Cell& end, const Array& array, const Solutions& solutions) {
    const Eigen::MatrixXd room =
        (-matrixOf(solutions, array.columns)).colwise() + matrixOf(solutions, {end.column}).col(0);
    const Eigen::VectorXd lengths = room.colwise().minCoeff();
    if (array.hasLabels || 2 * array.columns.size() + fewestSpare > solutions.count ||
        lengths.cwiseAbs().maxCoeff() > largestCell)
        return {};
    const bool isEven = (lengths.array() == lengths[0]).all();
    return Template{.parameters =
                        isEven ? ""
                               : "length = " + parameterText({array.shape, {lengths.begin(), lengths.end()}})}
        .stating(fmt::format("{} = max({})({})", inQuotes(end.name), overCells(array).outer,
                             isEven ? shifted(cellOf(array), static_cast<int>(lengths[0]))
                                    : fmt::format("{} + length[{}]", cellOf(array), placesOf(array))),
                 fmt::format("{} is the latest end in {}", end.name, array.name));
}

} // namespace

std::vector<Claim> definitions(const Solutions& solutions) {
    std::vector<Claim> claims;
    for (const Cell& cell : solutions.plain) {
        const Eigen::MatrixXd values = matrixOf(solutions, {cell.column});
        if (values.minCoeff() == values.maxCoeff())
            continue;
        std::vector<Template> forms{weightedSum(cell, solutions.arrays, solutions)};
        for (const Array& array : solutions.arrays) {
            if (solutions.arrays.size() > 1)
                forms.insert(forms.begin(), weightedSum(cell, {&array, 1}, solutions));
            forms.push_back(latestEnd(cell, array, solutions));
            forms.push_back(costOfValues(cell, array, solutions));
        }
        for (const Template& form : forms)
            if (const Claim claim = form.body.empty() ? Claim() : listedClaim(form, solutions);
                claim.rule && solutions.breaking(*claim.rule, 0) == 0) {
                claims.push_back(claim);
                break;
            }
    }
    return claims;
}

} // namespace fenceline
