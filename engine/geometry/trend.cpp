#include "engine/geometry/trend.h"

#include "engine/base/random.h"
#include "engine/geometry/linear_algebra.h"
#include "engine/measure/effort.h"
#include "engine/measure/thresholds.h"

namespace fenceline {
namespace {

/// The squares, the coordinates, and the products of two if they are few.
Eigen::MatrixXd termsOf(const Eigen::MatrixXf& places) {
    const Eigen::Index width = places.cols();
    const Eigen::Index multiplied =
        width <= static_cast<Eigen::Index>(effort::mostMultipliedColumns) ? width : 0;
    Eigen::MatrixXd terms(places.rows(), 2 * width + multiplied * (multiplied - 1) / 2);
    terms.leftCols(2 * width) << places.array().square().cast<double>(), places.cast<double>();
    for (Eigen::Index first = 0, term = 2 * width; first < multiplied; ++first)
        for (Eigen::Index second = 0; second < first; ++second)
            terms.col(term++) = places.col(first).cwiseProduct(places.col(second)).cast<double>();
    return terms;
}

} // namespace

Trend::Trend(const Eigen::MatrixXf& rows, const Eigen::MatrixXf& probes) {
    const Eigen::MatrixXd terms = termsOf(probes);
    const Eigen::RowVectorXd wanted = termsOf(rows).colwise().mean();
    weights_.setZero(terms.cols());
    // Newton's way to the most likely weights, at which the probes have the rows' means.
    for (int round = 0; round < effort::roundsOfTrend && probes.rows() > terms.cols(); ++round) {
        const Eigen::ArrayXd logarithms = terms * weights_;
        Eigen::VectorXd shares = (logarithms - logarithms.maxCoeff()).exp();
        shares /= shares.sum();
        const Eigen::RowVectorXd means = shares.transpose() * terms;
        const Eigen::MatrixXd weighted = shares.cwiseSqrt().asDiagonal() * (terms.rowwise() - means);
        Eigen::MatrixXd squares = weighted.transpose() * weighted;
        squares.diagonal().array() += threshold::leastVarianceOfTrend;
        const Eigen::MatrixXd root = inverseOfTriangle(rootOf(squares));
        const Eigen::VectorXd step = root.transpose() * (wanted - means).transpose();
        weights_ += root * step / std::max(step.norm(), 1.0);
        peak_ = (terms * weights_).maxCoeff();
    }
}

Eigen::MatrixXf Trend::followedBy(const Eigen::MatrixXf& places) const {
    Eigen::ArrayXd copies = ((termsOf(places) * weights_).array() - peak_).min(0).exp();
    copies *= static_cast<double>(places.rows()) / copies.sum();
    // Any first part of them must be a fair sample.
    const std::vector<std::size_t> order = Random(0).choose(places.rows(), places.rows());
    Eigen::MatrixXf drawn = places;
    double due = 0;
    for (Eigen::Index place = 0, count = 0; place < places.rows(); ++place)
        for (due += copies[place]; static_cast<double>(count) < due && count < places.rows(); ++count)
            drawn.row(static_cast<Eigen::Index>(order[count])) = places.row(place);
    return drawn;
}

} // namespace fenceline
