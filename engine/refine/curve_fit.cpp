#include "engine/refine/curve_fit.h"

#include "engine/data/row_list.h"
#include "engine/geometry/linear_algebra.h"
#include "engine/refine/heights.h"
#include "engine/refine/seat.h"

#include <numeric>

namespace fenceline {

Lift::Lift(std::vector<Form> features, const Evidence& evidence)
    : features_(std::move(features)), evidence_(evidence), cells_(lifted(evidence.rows)),
      frame_(cells_, firstRows(features_.size())) {
    if (!frame_.isSolid() || !cells_.values.allFinite())
        return;
    rows_ = frame_.place(cells_);
    room_ = frame_.place(lifted(evidence.room));
}

Cells Lift::lifted(const Cells& cells) const {
    Cells columns{Eigen::MatrixXd(cells.values.rows(), features_.size()), cells.rows};
    for (std::size_t index = 0; index < features_.size(); ++index)
        columns.values.col(index) = cells.heights(features_[index]);
    return columns;
}

Eigen::VectorXd Lift::normalFor(const Eigen::VectorXd& heights) const {
    return rows_.transpose() * (heights.array() - heights.mean()).matrix() / rows_.rows();
}

Eigen::MatrixXd Lift::borderOf(const Eigen::VectorXd& normal) const {
    const Eigen::Index count = std::min(rows_.rows() / 2, std::max(4 * rows_.cols(), rows_.rows() / 10));
    return rows_(highestAbove(heightsOf(rows_, normal), -infinity, count), Eigen::all);
}

Eigen::VectorXd Lift::faceCentre(const Eigen::VectorXd& normal) const {
    // The volume that a curve encloses changes with the mean of the features over its face, where rows are or
    // not.
    const Eigen::MatrixXd border = borderOf(normal);
    const double depth = (1 - (border * normal).minCoeff()) * 0.7;
    const Eigen::VectorXd heights = heightsOf(room_, normal);
    std::vector<Eigen::Index> near(heights.size() + 1);
    Eigen::Index count = 0;
    for (Eigen::Index place = 0; place < heights.size();
         ++place) { // Without a branch, which would often miss.
        near[count] = place;
        count += std::abs(heights[place] - 1) < depth ? 1 : 0;
    }
    Eigen::VectorXd sum = border.colwise().mean();
    for (Eigen::Index feature = 0; feature < sum.size(); ++feature)
        sum[feature] =
            std::accumulate(near.begin(), near.begin() + count, sum[feature],
                            [&](double total, Eigen::Index place) { return total + room_(place, feature); });
    return sum / static_cast<double>(count + 1);
}

CurveFit Lift::fit(const Eigen::VectorXd& heights, bool roams) const {
    return isUsable() && heights.allFinite() ? settle(normalFor(heights), roams) : CurveFit();
}

CurveFit Lift::fitToward(Eigen::Index place) const {
    if (!isUsable() || !room_.row(place).allFinite())
        return {};
    const Eigen::VectorXd target = room_.row(place);
    return settle(Seater(rows_, frame_.basis(frame_.columns()), target).seat(target), true);
}

CurveFit Lift::settle(Eigen::VectorXd normal, bool roams) const {
    // Least squares through the border rows takes on their curvature, and so finds more rows along the same
    // edge.
    for (int round = 0; roams && round < 4 && normal.allFinite(); ++round) {
        const Eigen::MatrixXd border = borderOf(normal);
        const Eigen::MatrixXd inverse = inverseOfTriangle(triangleOf(border));
        normal = inverse * (inverse.transpose() * border.colwise().sum().transpose());
    }
    if (!normal.allFinite() || normal.isZero())
        return {};
    Seater seater(rows_, frame_.basis(frame_.columns()), normal);
    Eigen::VectorXd best;
    Eigen::Index fewest = room_.rows() + 1;
    Eigen::VectorXd target = faceCentre(normal / highestOf(rows_, normal));
    for (int round = 0; round < (roams ? 4 : 6); ++round) {
        normal = seater.seat(target);
        if (!normal.allFinite())
            break;
        if (const Eigen::Index kept = (heightsOf(room_, normal).array() <= 1).count(); kept < fewest) {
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
                   gainOf(1 - static_cast<double>(fewest + 1) / static_cast<double>(room_.rows() + 1),
                          evidence_.rowCount)};
    for (const Term& term : plane.form) {
        found.weights[term.column] = term.coefficient;
        found.side.form = plus(std::move(found.side.form), features_[term.column], term.coefficient);
    }
    return found;
}

std::vector<Miss> Lift::misses(const Eigen::VectorXd& heights) const {
    const Eigen::VectorXd normal = normalFor(heights);
    const Eigen::VectorXd target = borderOf(normal).colwise().mean();
    std::vector<Miss> all;
    for (const auto& [row, beyond] :
         Seater(rows_, frame_.basis(frame_.columns()), normal).leaveEachOut(target))
        all.push_back({evidence_.rows.rows[row], beyond * (heights.maxCoeff() - heights.mean())});
    return all;
}

CurveFit refit(const CurveFit& fit, std::vector<Form> features, const Evidence& evidence) {
    return Lift(std::move(features), evidence).fit(evidence.rows.heights(fit.side.form), false);
}

double edgeDensity(const CurveFit& fit, const Evidence& evidence) {
    const auto rows = static_cast<double>(evidence.rows.rows.size());
    const double found = std::min(100.0, rows / 6);
    const double floor = quantile(evidence.rows.heights(fit.side.form),
                                  1 - (found + static_cast<double>(fit.features.size())) / rows);
    const Eigen::ArrayXd heights = evidence.room.heights(fit.side.form);
    const auto inside = static_cast<double>((heights <= fit.side.limit).count());
    const double expected = rows * (1 - static_cast<double>((heights <= floor).count()) / inside);
    return std::min(1.0, (found + 1.2 * std::sqrt(found)) / expected);
}

} // namespace fenceline
