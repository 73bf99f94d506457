#pragma once

#include "engine/geometry/point_set.h"
#include "engine/geometry/top_rows.h"

// A curve is a weighted sum of features, such as x, y and x*y. With those as columns it is a plane, and is
// seated on the rows like one.

namespace fenceline {

using Features = std::vector<Form>;

/// What a curve must enclose, and what it may cut off.
struct CurveGround {
    /// The probes are spread evenly over the region that the other bounds leave.
    CurveGround(PointSet enclosed, PointSet spread, std::size_t allRows);

    /// As good for curves that run near this one, and quicker. It has so many of the nearest rows and probes,
    /// and a sample of the others.
    CurveGround around(const HalfSpace& side, std::size_t nearRows, std::size_t nearProbes) const;
    /// In nats, of refusing the probes whose heights are past the limit.
    double gainOf(const Eigen::VectorXd& heights, double limit) const;

    PointSet rows;
    PointSet probes;
    Eigen::ArrayXd weights; ///< How many probes each one stands for.
    std::size_t rowCount;   ///< How many rows all of these do.
};

/// A curve that just encloses the rows.
struct CurveFit {
    Features features;
    std::vector<double> weights;
    HalfSpace side;
    double gain =
        -infinity; ///< In nats. It stays so if a feature is not defined, or follows from the others.
};

/// The places of the probes that are nearest to the limit, on either side.
std::vector<RankedRow> faceAmong(const Eigen::VectorXd& heights, double limit);

PointSet pointsAt(std::span<const RankedRow> places, const PointSet& points);

/// Fits curves that start from one face.
class CurveFitter {
public:
    /// The face is that of this curve, whose features it keeps at hand. The ground must outlive it.
    CurveFitter(const CurveGround& ground, const CurveFit& start);
    /// The face is these of the probes.
    CurveFitter(const CurveGround& ground, std::vector<RankedRow> face)
        : ground_(ground), face_(std::move(face)) {}

    /// Seats a curve toward the centre of the face, and in each further round toward that of its own.
    CurveFit fit(Features features, int rounds) const;
    const std::vector<RankedRow>& face() const { return face_; }

private:
    struct Values {
        Form feature;
        Eigen::VectorXd inRows;
        Eigen::VectorXd inProbes;
    };

    const CurveGround& ground_;
    std::vector<RankedRow> face_;
    std::vector<Values> known_;
};

/// The best curve on these features that is near this one.
CurveFit refit(const CurveFit& fit, Features features, const CurveGround& ground);

/// Each of its terms is a feature. It has no gain yet.
CurveFit curveOf(const HalfSpace& side);

/// The highest of the heights that is no stray, for rows that fill their region evenly.
double edgeBehindStrays(const Eigen::VectorXd& heights);

/// A stray holds a curve out, so that it does not look like one. This fits the curve again without the rows
/// that it rests on, for as long as each of those hid more than an exception costs. The test for strays then
/// says which of them come back. The ground keeps the rows that are no strays.
CurveFit pastStrays(CurveFit fit, CurveGround& ground);

/// Probes that are far from all rows and from one another, the farthest first.
std::vector<RankedRow> emptySpots(const CurveGround& ground, const Columns& columns, std::size_t count);

} // namespace fenceline
