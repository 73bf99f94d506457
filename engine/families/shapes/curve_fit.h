#pragma once

#include "engine/geometry/frame.h"

namespace fenceline {

/// What curves are fitted to and judged by.
struct CurveGround {
    PointSet rows;
    PointSet background;  ///< Points spread evenly over the region that a curve is to cut.
    std::size_t rowCount; ///< The rows that `rows` stand for.
};

/// A weighted sum of features that just encloses the rows.
struct CurveFit {
    std::vector<Form> features;
    std::vector<double> weights;
    HalfSpace side;
    double gain = -infinity; ///< In nats.
};

/// With its features as columns, a curve is a plane, and is seated on the rows like one.
class CurveFitter {
public:
    CurveFitter(std::vector<Form> features, const CurveGround& ground);

    /// False if a feature is not defined in some row, or follows from the others.
    bool isUsable() const { return rows_.rows() > 0; }

    /// The best curve near the one that has these heights in the rows. With `roams`, it may follow the edge
    /// far from there.
    CurveFit fit(const Eigen::VectorXd& heights, bool roams) const;
    /// The same, from the curve that cuts deepest toward this point of the background.
    CurveFit fitToward(Eigen::Index place) const;

private:
    PointSet lifted(const PointSet& cells) const;
    Eigen::VectorXd normalFor(const Eigen::VectorXd& heights) const;
    Eigen::MatrixXd borderOf(const Eigen::VectorXd& normal) const;
    Eigen::VectorXd faceCentre(const Eigen::VectorXd& normal) const;
    CurveFit settle(Eigen::VectorXd normal, bool roams) const;

    std::vector<Form> features_;
    const CurveGround& ground_;
    PointSet cells_;
    Frame frame_;
    Eigen::MatrixXd rows_;
    Eigen::MatrixXd background_;
};

/// The best curve on other features that is near this one.
CurveFit refit(const CurveFit& fit, std::vector<Form> features, const CurveGround& ground);

} // namespace fenceline
