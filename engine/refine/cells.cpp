#include "engine/refine/cells.h"

#include <algorithm>
#include <cmath>

namespace fenceline {

double quantile(Eigen::VectorXd values, double share) {
    const auto place =
        values.begin() +
        std::min(values.size() - 1, static_cast<Eigen::Index>(share * static_cast<double>(values.size())));
    std::nth_element(values.begin(), place, values.end());
    return *place;
}

Eigen::VectorXd Cells::heights(const Form& form) const {
    std::vector<const double*> columns(values.cols());
    for (Eigen::Index column = 0; column < values.cols(); ++column)
        columns[column] = values.col(column).data();
    Eigen::VectorXd sum(values.rows());
    evaluate(form, columns, 0, {sum.data(), static_cast<std::size_t>(sum.size())});
    return sum;
}

Eigen::VectorXd Cells::deviations() const {
    const Eigen::MatrixXd shifted = values.rowwise() - values.row(0); // Makes a constant column exactly 0.
    return (shifted.rowwise() - shifted.colwise().mean()).colwise().norm() / std::sqrt(values.rows());
}

Cells Cells::without(const std::vector<bool>& dropped) const {
    Cells kept;
    std::vector<std::size_t> places;
    for (std::size_t place = 0; place < rows.size(); ++place) {
        if (dropped[place])
            continue;
        places.push_back(place);
        kept.rows.push_back(rows[place]);
    }
    kept.values = values(places, Eigen::all);
    return kept;
}

} // namespace fenceline
