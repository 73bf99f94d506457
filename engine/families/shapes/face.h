#pragma once

#include "engine/geometry/frame.h"
#include "engine/judge/shapes/shape_candidate.h"

namespace fenceline {

/// One face of a region, in a frame. Moving its plane changes the region's volume as it moves the face's
/// centre, so every way to state the plane can be priced without a new count of probes.
class Face {
public:
    /// The centre lies on the plane of about this normal, and the cone under the face has this share of the
    /// region. The frame, the rows and the extents must outlive it.
    Face(const Frame& frame, const Eigen::MatrixXd& rows, std::span<const Extent> extents,
         Eigen::VectorXd normal, const Eigen::VectorXd& centre, double share);

    /// Rests the plane on the rows, on as many of the weightiest columns as pay, up to the most. Returns
    /// false if that leaves fewer than two, or another plane.
    bool rest(std::size_t most = SIZE_MAX);
    /// What the tightest plane on all columns gains, in nats. It compares with that on other rows.
    double gain() const;
    HalfSpace rested() const { return frame_.halfSpace(tightest_, support_); }
    /// Then its form, with whole coefficients if the rows make them credible, and otherwise with the fewest
    /// decimals that lose nothing.
    ShapeCandidate written() const;

private:
    Eigen::VectorXd seat(const Columns& support) const;
    double price(std::size_t terms) const { return priceOfPlane(terms, frame_.width(), rows_.rows()); }
    /// In nats, of enclosing the rows with this form and not the tightest. Infinite past `bearable`.
    double loss(const Form& form, double bearable) const;
    /// The tightest plane leans on the few rows that chance put outermost. The mean of the planes seated all
    /// over the face is nearer the truth.
    Eigen::VectorXd steadyNormal() const;
    /// That the rows end at a round number along it, in nats.
    double roundness(const Form& form) const;

    const Frame& frame_;
    const Eigen::MatrixXd& rows_;
    std::span<const Extent> extents_;
    Eigen::VectorXd normal_;
    Eigen::VectorXd centre_;
    double depth_; ///< The rows that would lie between the face and the centre, were they as dense as on
                   ///< average.
    Eigen::MatrixXd border_;
    Eigen::VectorXd tightest_;
    Columns support_;
};

} // namespace fenceline
