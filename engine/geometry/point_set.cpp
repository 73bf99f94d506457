#include "engine/geometry/point_set.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fenceline {

Eigen::VectorXd PointSet::heights(const Form& form) const {
    Eigen::VectorXd sum(size());
    putHeights(form, sum.data());
    return sum;
}

void PointSet::putHeights(const Form& form, double* heights) const {
    std::vector<const double*> cells(columns.size());
    std::ranges::transform(columns, cells.begin(), [](const Eigen::VectorXd& each) { return each.data(); });
    evaluate(form, cells, 0, {heights, size()});
}

Eigen::VectorXd PointSet::knownHeights(const Form& form) const {
    Eigen::VectorXd all = heights(form);
    if (std::isnan(all.sum()))
        all.conservativeResize(
            std::remove_if(all.begin(), all.end(), [](double each) { return std::isnan(each); }) -
            all.begin());
    return all;
}

Eigen::MatrixXd PointSet::matrix(std::span<const std::size_t> wanted) const {
    Eigen::MatrixXd cells(size(), wanted.size());
    for (Eigen::Index index = 0; index < cells.cols(); ++index)
        cells.col(index) = columns[wanted[index]];
    return cells;
}

PointSet PointSet::where(const Mask& mask, std::size_t most) const {
    PointSet kept{std::vector<Eigen::VectorXd>(columns.size())};
    std::vector<Eigen::Index> places(std::min<std::size_t>(mask.size(), most) + 1);
    std::size_t count = 0;
    for (Eigen::Index place = 0; place < mask.size() && count < most; ++place) { // A branch would often miss.
        places[count] = place;
        count += mask[place] ? 1 : 0;
    }
    places.resize(count);
    kept.rows.resize(count);
    std::ranges::transform(places, kept.rows.begin(), [this](Eigen::Index place) { return rows[place]; });
    for (std::size_t column = 0; column < columns.size(); ++column)
        if (columns[column].size() > 0)
            kept.columns[column] = columns[column](std::span<const Eigen::Index>(places));
    return kept;
}

PointSet PointSet::completeIn(std::span<const std::size_t> wanted) const {
    PointSet narrow{std::vector<Eigen::VectorXd>(columns.size()), rows};
    Mask isComplete = Mask::Constant(std::ssize(rows), true);
    for (const std::size_t column : wanted) {
        narrow.columns[column] = columns[column];
        if (std::isnan(columns[column].sum()))
            isComplete = isComplete && !columns[column].array().isNaN();
    }
    return isComplete.all() ? narrow : narrow.where(isComplete);
}

std::size_t countOf(const Mask& mask) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(mask.data());
    return std::accumulate(bytes, bytes + mask.size(), std::uint32_t{0});
}

double quantile(Eigen::VectorXd values, double share) {
    const auto place =
        values.begin() +
        std::min(values.size() - 1, static_cast<Eigen::Index>(share * static_cast<double>(values.size())));
    std::nth_element(values.begin(), place, values.end());
    return *place;
}

double centralSpread(const Eigen::VectorXd& values) {
    const Eigen::VectorXd some = values.head(std::min<Eigen::Index>(values.size(), 1000));
    return some.size() == 0 ? 0 : quantile(some, 0.95) - quantile(some, 0.05);
}

double deviationOf(const Eigen::VectorXd& values) {
    if (values.size() == 0)
        return 0;
    const auto shifted = values.array() - values[0]; // Makes that of a constant exactly 0.
    return std::sqrt((shifted - shifted.mean()).square().mean());
}

} // namespace fenceline
