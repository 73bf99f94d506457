#include "engine/geometry/frame.h"

#include "engine/geometry/linear_algebra.h"

namespace fenceline {

Frame::Frame(const PointSet& rows, Columns freeColumns, const Columns& dependentColumns)
    : columns_(std::move(freeColumns)), all_(columns_), tableWidth_(rows.columns.size()) {
    all_.insert(all_.end(), dependentColumns.begin(), dependentColumns.end());
    const auto varies = [&](std::size_t column) { return deviationOf(rows.columns[column]) > 0; };
    if (columns_.empty() || rows.size() < 4 * columns_.size() + 4 || !std::ranges::all_of(columns_, varies))
        return;
    Eigen::MatrixXd centred = rows.matrix(all_);
    centre_ = centred.colwise().mean();
    centred = (centred.rowwise() - centre_) / std::sqrt(rows.size());
    directions_ = triangleOf(centred).topRows(width());
    fromSlope_ = directions_.leftCols(width()).colwise().normalized();
    isSolid_ = (fromSlope_.diagonal().array().abs() > 1e-12).all();
    whitening_ = inverseOfTriangle(directions_.leftCols(width()));
}

Eigen::Index Frame::placeOf(std::size_t column) const {
    return std::ranges::find(all_, column) - all_.begin();
}

Eigen::MatrixXd Frame::place(const PointSet& points) const {
    Eigen::MatrixXd centred = points.matrix(columns_);
    centred.rowwise() -= centre_.head(width());
    return centred * whitening_;
}

PointSet Frame::pointsAt(const Eigen::MatrixXf& places) const {
    PointSet points{std::vector<Eigen::VectorXd>(tableWidth_), std::vector<std::size_t>(places.rows())};
    for (Eigen::Index index = 0; index < directions_.cols(); ++index) {
        Eigen::VectorXd& cells = points.columns[all_[index]];
        cells.setConstant(places.rows(), centre_[index]);
        for (Eigen::Index axis = 0; axis < std::min(index + 1, width()); ++axis)
            cells += directions_(axis, index) * places.col(axis).cast<double>();
    }
    return points;
}

Eigen::VectorXd Frame::direction(const Form& form) const {
    Eigen::VectorXd sum = Eigen::VectorXd::Zero(width());
    for (const Term& term : form)
        sum += term.coefficient * directions_.col(placeOf(term.column));
    return sum;
}

Eigen::VectorXd Frame::normal(const HalfSpace& side) const {
    double distance = side.limit;
    for (const Term& term : side.form)
        distance -= term.coefficient * centre(term.column);
    return direction(side.form) / distance;
}

HalfSpace Frame::halfSpace(const Eigen::VectorXd& normal, std::span<const std::size_t> support) const {
    const Eigen::VectorXd coefficients = whitening_ * normal;
    HalfSpace side{{}, 1};
    for (Eigen::Index index = 0; index < width(); ++index)
        if (coefficients[index] != 0 && std::ranges::count(support, columns_[index]) > 0) {
            side.form.push_back({columns_[index], coefficients[index]});
            side.limit += coefficients[index] * centre_[index];
        }
    std::ranges::sort(side.form, {}, &Term::column);
    return side;
}

Eigen::MatrixXd Frame::basis(std::span<const std::size_t> support) const {
    if (support.size() == columns_.size())
        return Eigen::MatrixXd::Identity(width(), width());
    Eigen::MatrixXd used(width(), support.size());
    for (Eigen::Index index = 0; index < used.cols(); ++index)
        used.col(index) = directions_.col(placeOf(support[index]));
    return orthonormal(used);
}

std::vector<Term> Frame::weights(const Eigen::VectorXd& normal) const {
    const Eigen::VectorXd coefficients = whitening_ * normal;
    std::vector<Term> all;
    for (Eigen::Index index = 0; index < width(); ++index)
        all.push_back({columns_[index], std::abs(coefficients[index]) * directions_.col(index).norm()});
    std::ranges::stable_sort(all, std::greater(), &Term::coefficient);
    return all;
}

} // namespace fenceline
