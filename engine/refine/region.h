#pragma once

#include "engine/refine/frame.h"
#include "engine/result.h"

namespace fenceline {

/// normal . z <= 1 in a frame, resting on the rows.
struct Plane {
    Eigen::VectorXd normal;
    std::vector<std::size_t> support; ///< The table's columns that it uses, in order.
    Origin origin = Origin::GapSearch;
    std::size_t id = SIZE_MAX;

    bool isRange() const { return origin == Origin::ColumnRange; }
};

/// A polytope around the rows, and a way to measure how its volume would change.
///
/// It keeps rays from the centre through evenly spread samples. A plane shortens the rays that it meets
/// first, and volume goes as the mean of length to the power of the width, so every ray informs every
/// estimate.
class Region {
public:
    /// A plane may only pay once its neighbours have made room, so it is let in on trial at this share of its
    /// price.
    static constexpr double trialShare = 0.6;
    /// The region along each ray, with one plane left out or none.
    struct Backdrop {
        Eigen::ArrayXd nearness; ///< The reciprocal of each ray's length.
        double volume = 0;
    };
    /// What a plane would do against a backdrop.
    struct Cut {
        double gain = 0;        ///< In nats.
        double share = 0;       ///< Of the remaining volume, in the cone under the plane's face.
        Eigen::VectorXd centre; ///< Of that face.
    };

    /// Starts from the planes, which must enclose the rows on all sides.
    Region(Eigen::MatrixXd rows, std::vector<Plane> planes, Random& random);

    const Eigen::MatrixXd& rows() const { return rows_; }
    const Eigen::MatrixXd& rays() const { return rays_; }
    const std::vector<Plane>& planes() const { return planes_; }
    double price(const Plane& plane) const;

    Backdrop whole() const;
    Backdrop without(std::size_t index) const;
    Cut cut(const Eigen::VectorXd& normal, const Backdrop& backdrop) const;
    /// The same, for a caller who needs no more than the gain.
    double gain(const Eigen::VectorXd& normal, const Backdrop& backdrop) const;

    /// Whether the region would reach far out without this plane, through a crack that the rays may all miss.
    bool opensWithout(std::size_t index) const;

    /// How dense the rows are in the outer part of the region, where 1 is as dense as on average.
    double edgeDensity() const;

    void add(Plane plane);
    void replace(std::size_t index, Plane plane);
    void remove(std::size_t index);
    /// Draws new rays through the region as it now is.
    void resample(Random& random);
    /// Whether the region has shrunk so far that few of the rays still speak for it.
    bool needsResampling() const { return whole().volume < 0.6 * static_cast<double>(rays_.rows()); }

    /// See unevenness(). It is measured when the rays are drawn.
    double unevenness() const { return unevenness_; }

private:
    double volumeAlong(double nearness) const;
    /// To a plane of these heights. It hands over each ray that the plane shortens, with what is left of it.
    double volumeLost(const Eigen::VectorXd& heights, const Backdrop& backdrop, const auto& visit) const;
    Backdrop backdropOf(Eigen::ArrayXd nearness) const;
    void rank(std::size_t index);
    void rankAll();

    Eigen::MatrixXd rows_;
    std::vector<Plane> planes_;
    Eigen::MatrixXd rays_;
    double unevenness_ = 0;
    std::vector<Eigen::VectorXd> heights_; ///< For each plane, along each ray.
    Eigen::ArrayXd nearest_;
    Eigen::ArrayXd runnerUp_;
};

/// The plane in this direction that just encloses the rows.
Eigen::VectorXd tightened(const Eigen::VectorXd& direction, const Eigen::MatrixXd& rows);

} // namespace fenceline
