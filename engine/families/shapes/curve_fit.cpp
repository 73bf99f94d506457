#include "engine/families/shapes/curve_fit.h"

#include "engine/data/row_list.h"
#include "engine/geometry/linear_algebra.h"
#include "engine/geometry/seat.h"
#include "engine/measure/price.h"
#include "engine/measure/thresholds.h"

#include <numeric>

namespace fenceline {

CurveFitter::CurveFitter(std::vector<Form> features, const CurveGround& ground)
    : features_(std::move(features)), ground_(ground), cells_(lifted(ground.rows)),
      frame_(cells_, firstRows(features_.size())) {
    if (!frame_.isSolid())
        return;
    rows_ = frame_.place(cells_);
    background_ = frame_.place(lifted(ground.background));
}

PointSet CurveFitter::lifted(const PointSet& cells) const {
    PointSet lift{{}, cells.rows};
    for (const Form& feature : features_)
        lift.columns.push_back(cells.heights(feature));
    return lift;
}

Eigen::VectorXd CurveFitter::normalFor(const Eigen::VectorXd& heights) const {
    return rows_.transpose() * (heights.array() - heights.mean()).matrix() / rows_.rows();
}

Eigen::MatrixXd CurveFitter::borderOf(const Eigen::VectorXd& normal) const {
    const Eigen::Index count = std::min(
        rows_.rows() / 2, std::max(Eigen::Index{threshold::rowsForColumn} * rows_.cols(), rows_.rows() / 10));
    return rowsAt(highestRows(rows_, normal, count), rows_);
}

Eigen::VectorXd CurveFitter::faceCentre(const Eigen::VectorXd& normal) const {
    // The volume that a curve encloses changes with the mean of the features over its face, where rows are or
    // not.
    const Eigen::MatrixXd border = borderOf(normal);
    const double depth = (1 - (border * normal).minCoeff()) * 0.7;
    const Eigen::VectorXd heights = heightsOf(background_, normal);
    std::vector<Eigen::Index> near(heights.size() + 1);
    Eigen::Index count = 0;
    for (Eigen::Index place = 0; place < heights.size();
         ++place) { // Without a branch, which would often miss.
        near[count] = place;
        count += std::abs(heights[place] - 1) < depth ? 1 : 0;
    }
    Eigen::VectorXd sum = border.colwise().mean();
    for (Eigen::Index feature = 0; feature < sum.size(); ++feature)
        sum[feature] = std::accumulate(
            near.begin(), near.begin() + count, sum[feature],
            [&](double total, Eigen::Index place) { return total + background_(place, feature); });
    return sum / static_cast<double>(count + 1);
}

CurveFit CurveFitter::fit(const Eigen::VectorXd& heights, bool roams) const {
    return isUsable() && heights.allFinite() ? settle(normalFor(heights), roams) : CurveFit();
}

CurveFit CurveFitter::fitToward(Eigen::Index place) const {
    if (!isUsable() || !background_.row(place).allFinite())
        return {};
    const Eigen::VectorXd target = background_.row(place);
    return settle(PlaneFitter(rows_, frame_.basis(frame_.columns()), target).seat(target), true);
}

CurveFit CurveFitter::settle(Eigen::VectorXd normal, bool roams) const {
    // Least squares through the border rows takes on their curvature, and so finds more rows along the same
    // edge.
    for (int round = 0; roams && round < 4 && normal.allFinite(); ++round) {
        const Eigen::MatrixXd border = borderOf(normal);
        const Eigen::MatrixXd inverse = inverseOfTriangle(triangleOf(border));
        normal = inverse * (inverse.transpose() * border.colwise().sum().transpose());
    }
    if (!normal.allFinite() || normal.isZero())
        return {};
    PlaneFitter fitter(rows_, frame_.basis(frame_.columns()), normal);
    Eigen::VectorXd best;
    Eigen::Index fewest = background_.rows() + 1;
    Eigen::VectorXd target = faceCentre(normal / heightsOf(rows_, normal).maxCoeff());
    for (int round = 0; round < (roams ? 4 : 6); ++round) {
        normal = fitter.seat(target);
        if (!normal.allFinite())
            break;
        if (const Eigen::Index kept = (heightsOf(background_, normal).array() <= 1).count(); kept < fewest) {
            fewest = kept;
            best = normal;
        }
        target += (faceCentre(normal) - target) / (1.5 + round / 2.0);
    }
    if (best.size() == 0)
        return {};

    const HalfSpace plane = frame_.halfSpace(best, frame_.columns());
    CurveFit found{features_,
                   std::vector<double>(features_.size()),
                   {{}, plane.limit},
                   gainOf(1 - static_cast<double>(fewest + 1) / static_cast<double>(background_.rows() + 1),
                          ground_.rowCount)};
    for (const Term& term : plane.form) {
        found.weights[term.column] = term.coefficient;
        found.side.form = plus(std::move(found.side.form), features_[term.column], term.coefficient);
    }
    return found;
}

CurveFit refit(const CurveFit& fit, std::vector<Form> features, const CurveGround& ground) {
    return CurveFitter(std::move(features), ground).fit(ground.rows.heights(fit.side.form), false);
}

} // namespace fenceline
