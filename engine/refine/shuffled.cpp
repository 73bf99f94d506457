#include "engine/refine/shuffled.h"

#include "engine/base/random.h"

namespace fenceline {
namespace {

double shareAbove(const Cells& cells, const Form& form, double limit) {
    return static_cast<double>((cells.heights(form).array() > limit).count()) /
           static_cast<double>(cells.rows.size());
}

} // namespace

Shuffled::Shuffled(const RowSet& rows, const Equalities& equalities, Random& random) {
    const Cells& cells = rows.cells();
    constexpr Eigen::Index count = 8192;
    all_ = {Eigen::MatrixXd(count, cells.values.cols()), std::vector<std::size_t>(count)};
    for (Eigen::Index column = 0; column < cells.values.cols(); ++column) {
        std::vector<double> values(cells.values.col(column).begin(), cells.values.col(column).end());
        // On a coarse grid every point is a case that the rules must decide, however rare its values.
        if (rows.isCoarse()) {
            std::ranges::sort(values);
            values.erase(std::unique(values.begin(), values.end()), values.end());
        }
        for (double& cell : all_.values.col(column))
            cell = values[random.below(values.size())];
    }
    for (const auto& [column, form] : equalities.derivedColumns) {
        const double coefficient = std::ranges::find(form, column, &Term::column)->coefficient;
        all_.values.col(column).array() +=
            (cells.heights(form)[0] - all_.heights(form).array()) / coefficient;
    }
    rest_ = all_;
}

double Shuffled::refused(const Form& form, double limit) const {
    return shareAbove(all_, form, limit);
}

double Shuffled::refusedOfRest(const Form& form, double limit) const {
    return rest_.rows.size() < 100 ? 0 : shareAbove(rest_, form, limit);
}

void Shuffled::apply(const Form& form, double limit) {
    const Eigen::VectorXd heights = rest_.heights(form);
    std::vector<bool> isRefused(heights.size());
    std::transform(heights.begin(), heights.end(), isRefused.begin(),
                   [&](double height) { return height > limit; });
    rest_ = rest_.without(isRefused);
}

} // namespace fenceline
