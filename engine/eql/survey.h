#pragma once

#include "engine/geometry/frame.h"
#include "engine/geometry/probes.h"

namespace fenceline {

/// Probes in and around a region that curves may bound. No walk can follow a curve, so they are spread over a
/// larger polytope, and each is marked with the sides that refuse it. A copy is cheap enough for a trial.
class Survey {
public:
    struct Side : HalfSpace {
        double price = 0; ///< In nats.
    };

    Survey() = default;
    /// The region holds so many rows.
    Survey(PointSet probes, std::vector<Side> sides, std::size_t rows);

    /// Puts a side in this place, which may be the next free one. One without terms is none.
    void set(std::size_t place, Side side);
    /// Takes out the least profitable side, for as long as one is at a loss.
    void dropLosers();
    /// Puts a side in this place, and takes out those that it leaves at a loss. Among its own tangents it
    /// would seem the least profitable, so it goes last if at all.
    void favour(std::size_t place, Side side);

    const PointSet& probes() const { return *probes_; }
    const std::vector<Side>& sides() const { return sides_; }
    bool isGone(std::size_t side) const { return sides_[side].form.empty(); }
    const Mask& refusedBy(std::size_t side) const { return *refused_[side]; }
    Mask inside() const { return refusals_ == 0; }
    /// Those that no other side refuses.
    Mask leftTo(std::size_t side) const { return refusals_ == refusedBy(side).cast<std::uint8_t>(); }
    /// In nats, of what it alone refuses.
    double gainOf(std::size_t side) const;
    /// Of the rows in a shell along its inside, as a share of their mean density, moved toward 1 by a
    /// standard error. Unlike the gaps between the rows' heights, that does not depend on how a curve is
    /// written.
    double densityAlong(std::size_t side, const PointSet& rows) const;
    /// Of the sides and the rows together, in nats.
    double cost() const;

private:
    std::size_t countLeft(const Mask* by) const;
    void dropLosersBut(std::size_t spared);

    std::shared_ptr<const PointSet> probes_;
    std::vector<Side> sides_;
    std::size_t rows_ = 0;
    std::vector<std::shared_ptr<const Mask>> refused_;
    Eigen::ArrayX<std::uint8_t> refusals_; ///< A team has too few heads to overflow it.
};

/// Draws the probes of a survey.
class Surveyor {
public:
    /// The walls are normals that close the frame. The frame must outlive it.
    Surveyor(const Frame& frame, const Eigen::MatrixXf& rows, Eigen::MatrixXf walls, std::uint64_t seed);

    /// Within the walls, and a little way past the straight ones of the sides. It stops when about so many
    /// keep all sides, or at the most.
    PointSet draw(const std::vector<Survey::Side>& sides, std::size_t inside, std::size_t most);

    /// For rows that thin out. Even probes would pay any curve that hugs those.
    bool followsTrend = false;

private:
    const Frame* frame_;
    Eigen::MatrixXf rows_;
    Eigen::MatrixXf walls_;
    Probes probes_;
    bool hasWalked_ = false;
};

} // namespace fenceline
