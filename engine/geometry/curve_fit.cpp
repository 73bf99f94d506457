#include "engine/geometry/curve_fit.h"

#include "engine/geometry/linear_algebra.h"
#include "engine/geometry/seat.h"
#include "engine/measure/effort.h"
#include "engine/measure/exceptions.h"
#include "engine/measure/tail.h"
#include "engine/measure/thresholds.h"

namespace fenceline {
namespace {

/// The nearest, and every so many of the others. Returns how many points each stands for, or else 0.
Eigen::ArrayXd thinned(const Eigen::VectorXd& heights, double limit, std::size_t near) {
    const auto count = static_cast<std::size_t>(heights.size());
    if (count <= 2 * near)
        return Eigen::ArrayXd::Ones(heights.size());
    const Eigen::ArrayXd distances =
        heights.array().isNaN().select(infinity, (heights.array() - limit).abs());
    const double reach =
        quantile(distances.head(std::min<Eigen::Index>(heights.size(), effort::rowsAtAnEdge * 4)),
                 static_cast<double>(near) / static_cast<double>(count));
    const auto stride = static_cast<Eigen::Index>(2 * (count - near) / near);
    Eigen::ArrayXd shares = (distances <= reach).cast<double>();
    for (Eigen::Index place = 0; place < shares.size(); place += stride)
        shares[place] = shares[place] > 0 ? 1 : static_cast<double>(stride);
    return shares;
}

Eigen::VectorXd centreOf(std::span<const RankedRow> face, const Eigen::MatrixXd& probes) {
    Eigen::VectorXd sum = Eigen::VectorXd::Zero(probes.cols());
    for (Eigen::Index feature = 0; feature < sum.size(); ++feature)
        for (const RankedRow& probe : face)
            sum[feature] += probes(static_cast<Eigen::Index>(probe.row), feature);
    return sum / static_cast<double>(face.size());
}

Mask maskOf(std::span<const RankedRow> places, const PointSet& points) {
    Mask isAmong = Mask::Constant(std::ssize(points.rows), false);
    for (const RankedRow& each : places)
        isAmong[static_cast<Eigen::Index>(each.row)] = true;
    return isAmong;
}

} // namespace

CurveGround::CurveGround(PointSet enclosed, PointSet spread, std::size_t allRows)
    : rows(std::move(enclosed)), probes(std::move(spread)),
      weights(Eigen::ArrayXd::Ones(std::ssize(probes.rows))), rowCount(allRows) {}

CurveGround CurveGround::around(const HalfSpace& side, std::size_t nearRows, std::size_t nearProbes) const {
    const Eigen::ArrayXd shares = thinned(probes.heights(side.form), side.limit, nearProbes);
    CurveGround near(rows.where(thinned(rows.heights(side.form), side.limit, nearRows) > 0),
                     probes.where(shares > 0), rowCount);
    for (Eigen::Index place = 0, kept = 0; place < shares.size(); ++place)
        if (shares[place] > 0)
            near.weights[kept++] = shares[place] * weights[place];
    return near;
}

double CurveGround::gainOf(const Eigen::VectorXd& heights, double limit) const {
    return static_cast<double>(rowCount) *
           std::log((weights.sum() + 1) / (weightUpTo(heights, limit, weights) + 1));
}

std::vector<RankedRow> faceAmong(const Eigen::VectorXd& heights, double limit) {
    return highestOf(-(heights.array() - limit).abs(),
                     std::min<std::size_t>(effort::probesOnFace, heights.size() / threshold::rowsInGap + 1));
}

PointSet pointsAt(std::span<const RankedRow> places, const PointSet& points) {
    return points.where(maskOf(places, points));
}

CurveFitter::CurveFitter(const CurveGround& ground, const CurveFit& start) : ground_(ground) {
    Eigen::VectorXd heights = Eigen::VectorXd::Zero(std::ssize(ground.probes.rows));
    for (std::size_t place = 0; place < start.features.size(); ++place) {
        const Form& feature = start.features[place];
        known_.push_back({feature, ground.rows.heights(feature), ground.probes.heights(feature)});
        heights += start.weights[place] * known_.back().inProbes;
    }
    face_ = faceAmong(heights, start.side.limit);
}

CurveFit CurveFitter::fit(Features features, int rounds) const {
    const Eigen::Index width = std::ssize(features);
    if (face_.empty() || width == 0 || ground_.rows.size() < threshold::rowsForColumn * (features.size() + 1))
        return {};
    Eigen::MatrixXd rows(ground_.rows.size(), width);
    Eigen::MatrixXd probes(ground_.probes.size(), width);
    Eigen::VectorXd means(width);
    for (Eigen::Index place = 0; place < width; ++place) {
        if (const auto known = std::ranges::find(known_, features[place], &Values::feature);
            known != known_.end()) {
            rows.col(place) = known->inRows;
            probes.col(place) = known->inProbes;
        } else {
            ground_.rows.putHeights(features[place], rows.col(place).data());
            ground_.probes.putHeights(features[place], probes.col(place).data());
        }
        means[place] = rows.col(place).mean();
        rows.col(place).array() -= means[place];
    }
    const Eigen::Index some = std::min<Eigen::Index>(rows.rows(), effort::rowsOnBorder + 4 * width);
    const Eigen::MatrixXd triangle = triangleOf(rows.topRows(some)) / std::sqrt(some);
    if (!means.allFinite() || !(triangle.diagonal().array().abs() >
                                threshold::solverTolerance * triangle.colwise().norm().transpose().array())
                                   .all())
        return {};

    Eigen::VectorXd target = centreOf(face_, probes) - means;
    PlaneFitter fitter(rows, inverseOfTriangle(triangle), target);
    CurveFit best;
    for (int round = 0; round < rounds && target.allFinite(); ++round) {
        const Eigen::VectorXd normal = fitter.seat(target);
        const Eigen::VectorXd heights = heightsOf(probes, normal);
        const double limit = 1 + normal.dot(means);
        if (const double gain = ground_.gainOf(heights, limit); std::isfinite(limit) && gain > best.gain)
            best = {{}, {normal.begin(), normal.end()}, {{}, limit}, gain};
        // The volume changes with the mean of the features over the face. Half a step keeps it from swinging.
        if (round + 1 < rounds)
            target += (centreOf(faceAmong(heights, limit), probes) - means - target) / std::min(round + 1, 2);
    }
    for (std::size_t place = 0; place < best.weights.size(); ++place)
        best.side.form = plus(std::move(best.side.form), features[place], best.weights[place]);
    best.features = best.weights.empty() ? Features() : std::move(features);
    return best;
}

CurveFit refit(const CurveFit& fit, Features features, const CurveGround& ground) {
    return CurveFitter(ground, fit).fit(std::move(features), effort::roundsOfFit);
}

CurveFit curveOf(const HalfSpace& side) {
    CurveFit curve{.side = side};
    for (const Term& term : side.form) {
        curve.features.push_back({{term.column, 1, term.curve}});
        curve.weights.push_back(term.coefficient);
    }
    return curve;
}

double edgeBehindStrays(const Eigen::VectorXd& heights) {
    return findStrays(heightsOf(highestOf(heights, tailLength(heights.size()))), 0, heights.size(),
                      Fill::Even)
        .edge;
}

CurveFit pastStrays(CurveFit fit, CurveGround& ground) {
    const PointSet all = ground.rows;
    CurveFit inner = fit;
    bool hasHidden = false;
    for (bool goesOn = std::isfinite(fit.gain); goesOn;) {
        const std::vector<RankedRow> resting =
            highestOf(ground.rows.heights(inner.side.form), inner.features.size());
        ground.rows = ground.rows.where(!maskOf(resting, ground.rows));
        CurveFit next = refit(inner, inner.features, ground);
        const double perRow = static_cast<double>(ground.rowCount) / static_cast<double>(all.size());
        goesOn = next.gain - inner.gain >
                     perRow * (static_cast<double>(inner.features.size()) + priceOfPicking(1, all.size())) &&
                 all.size() - ground.rows.size() < 2 * mostExceptions(all.size());
        hasHidden = hasHidden || goesOn;
        inner = std::isfinite(next.gain) ? std::move(next) : std::move(inner);
    }
    ground.rows = all;
    if (!hasHidden)
        return fit;
    const Eigen::VectorXd heights = all.heights(inner.side.form);
    ground.rows = all.where(heights.array() <= edgeBehindStrays(heights));
    return ground.rows.size() < all.size() ? refit(inner, inner.features, ground) : fit;
}

std::vector<RankedRow> emptySpots(const CurveGround& ground, const Columns& columns, std::size_t count) {
    Eigen::MatrixXd rows = ground.rows.first(effort::rowsForLevels).matrix(columns);
    Eigen::MatrixXd probes = ground.probes.first(effort::pointsForHoles).matrix(columns);
    for (Eigen::Index column = 0; column < rows.cols(); ++column) {
        const double deviation = deviationOf(rows.col(column));
        rows.col(column) /= deviation;
        probes.col(column) /= deviation;
    }
    Eigen::VectorXd squares = squaresToNearest(probes, rows);
    std::vector<RankedRow> spots;
    while (spots.size() < std::min<std::size_t>(count, squares.size())) {
        Eigen::Index place = 0;
        const double square = squares.maxCoeff(&place);
        spots.push_back({square, static_cast<std::size_t>(place)});
        squares = squares.cwiseMin((probes.rowwise() - probes.row(place)).rowwise().squaredNorm() /
                                   threshold::spotsApart);
    }
    return spots;
}

} // namespace fenceline
