#include "engine/refine/frame.h"

#include "engine/geometry/linear_algebra.h"

namespace fenceline {

Frame::Frame(const Cells& cells, std::vector<std::size_t> freeColumns)
    : columns_(std::move(freeColumns)), centre_(cells.values.colwise().mean()),
      deviations_(cells.deviations()(columns_)) {
    if (columns_.empty() || cells.rows.size() < 4 * columns_.size() + 4)
        return;
    const auto count = static_cast<double>(cells.rows.size());
    const Eigen::MatrixXd centred = cells.values.rowwise() - centre_;
    const Eigen::MatrixXd triangle = triangleOf(centred(Eigen::all, columns_) / std::sqrt(count));
    isSolid_ =
        deviations_.minCoeff() > 0 && (triangle.diagonal().array().abs() > 1e-12 * deviations_.array()).all();
    if (!isSolid_)
        return;
    whitening_ = inverseOfTriangle(triangle);
    directions_ = place(cells).transpose() * centred / count;
    directions_(Eigen::all, columns_) = triangle;
}

Eigen::MatrixXd Frame::place(const Cells& cells) const {
    const Eigen::MatrixXd centred = cells.values.rowwise() - centre_;
    return Eigen::MatrixXd(centred(Eigen::all, columns_)) * whitening_;
}

Eigen::VectorXd Frame::direction(const Form& form) const {
    Eigen::VectorXd sum = Eigen::VectorXd::Zero(directions_.rows());
    for (const Term& term : form)
        sum += term.coefficient * directions_.col(term.column);
    return sum;
}

HalfSpace Frame::halfSpace(const Eigen::VectorXd& normal, std::span<const std::size_t> support) const {
    const Eigen::VectorXd coefficients = whitening_ * normal;
    HalfSpace side{{}, 1};
    for (std::size_t index = 0; index < columns_.size(); ++index) {
        if (coefficients[index] == 0 || std::ranges::count(support, columns_[index]) == 0)
            continue;
        side.form.push_back({columns_[index], coefficients[index]});
        side.limit += coefficients[index] * centre_[columns_[index]];
    }
    return side;
}

Eigen::VectorXd Frame::weights(const Eigen::VectorXd& normal) const {
    return (whitening_ * normal).cwiseProduct(deviations_).cwiseAbs();
}

Eigen::MatrixXd Frame::basis(const std::vector<std::size_t>& support) const {
    if (support.size() == columns_.size())
        return Eigen::MatrixXd::Identity(directions_.rows(), directions_.rows());
    return orthonormal(directions_(Eigen::all, support));
}

Cells coreOf(const Cells& cells, const std::vector<std::size_t>& freeColumns) {
    // Strays widen the frame that is to reveal them, so it is made again without the first ones found.
    Cells core = cells;
    for (int round = 0; round < 2; ++round) {
        const Frame frame(core, freeColumns);
        if (!frame.isSolid())
            break;
        const Eigen::VectorXd radii = frame.place(cells).rowwise().norm();
        const double outer = quantile(radii, 0.96);
        const double fence = outer + 2 * (outer - quantile(radii, 0.75));
        std::vector<bool> isFar(cells.rows.size());
        std::transform(radii.begin(), radii.end(), isFar.begin(),
                       [&](double radius) { return radius > fence; });
        Cells inner = cells.without(isFar);
        if (inner.rows.size() == core.rows.size() || !Frame(inner, freeColumns).isSolid())
            break;
        core = std::move(inner);
    }
    return core;
}

} // namespace fenceline
