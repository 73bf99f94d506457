#pragma once

#include "engine/refine/frame.h"
#include "engine/refine/side.h"

namespace fenceline {

/// What curves are fitted to and judged by.
struct Evidence {
    Cells rows;
    Cells room;           ///< Points spread evenly over the region that a curve is to cut.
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
class Lift {
public:
    Lift(std::vector<Form> features, const Evidence& evidence);

    /// False if a feature is not defined in some row, or follows from the others.
    bool isUsable() const { return rows_.rows() > 0; }

    /// The best curve near the one that has these heights in the rows. With `roams`, it may follow the edge
    /// far from there.
    CurveFit fit(const Eigen::VectorXd& heights, bool roams) const;
    /// The same, from the curve that cuts deepest toward this point of the room.
    CurveFit fitToward(Eigen::Index place) const;
    /// Each row that the curve rests on, tried against the curve seated without it, in the heights' units.
    std::vector<Miss> misses(const Eigen::VectorXd& heights) const;

private:
    Cells lifted(const Cells& cells) const;
    Eigen::VectorXd normalFor(const Eigen::VectorXd& heights) const;
    Eigen::MatrixXd borderOf(const Eigen::VectorXd& normal) const;
    Eigen::VectorXd faceCentre(const Eigen::VectorXd& normal) const;
    CurveFit settle(Eigen::VectorXd normal, bool roams) const;

    std::vector<Form> features_;
    const Evidence& evidence_;
    Cells cells_;
    Frame frame_;
    Eigen::MatrixXd rows_;
    Eigen::MatrixXd room_;
};

/// The best curve on other features that is near this one.
CurveFit refit(const CurveFit& fit, std::vector<Form> features, const Evidence& evidence);

/// How dense the rows are just under the curve, where 1 is as dense as on average or denser.
double edgeDensity(const CurveFit& fit, const Evidence& evidence);

} // namespace fenceline
