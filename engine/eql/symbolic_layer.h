#pragma once

#include "engine/eql/training_rows.h"
#include "engine/geometry/curve_fit.h"
#include "engine/geometry/frame.h"

namespace fenceline {

/// What a head weighs: its team's columns, and the units that it has gained. With those as further columns a
/// curve is a plane, so one kind of head learns both.
class SymbolicLayer {
public:
    /// The columns alone. The rows must have all of the frame's cells.
    SymbolicLayer(const Points& points, PointSet rows, std::shared_ptr<const Frame> frame,
                  Direction direction);
    /// Those of a plain layer, and these units, which are one term each. Null if a unit follows from the
    /// others.
    static std::shared_ptr<SymbolicLayer> with(const SymbolicLayer& plain, const Features& units);

    bool isPlain() const { return units_.empty(); }
    const Frame& frame() const { return *frame_; }
    const std::shared_ptr<const TrainingRows>& training() const { return training_; }
    const PointSet& cells() const { return *cells_; }
    /// In the frame.
    const Eigen::MatrixXf& allRows() const { return allRows_; }
    /// The same, with those that are left out moved to the centre.
    const Eigen::MatrixXf& rows() const { return rows_; }
    void leaveOut(Eigen::Index row) { rows_.row(row).setZero(); }
    void leaveOutOnly(const Mask& rows);

    Eigen::MatrixXd place(PointSet points) const { return frame_->place(lifted(std::move(points))); }
    /// On the table's columns. The support is of the frame's.
    HalfSpace sideOf(const Eigen::VectorXd& normal, std::span<const std::size_t> support) const;
    /// Nothing unless the layer has the side's terms, and the side has the centre inside.
    std::optional<Eigen::VectorXd> normalOf(HalfSpace side) const;

private:
    PointSet lifted(PointSet points) const;
    void placeRows(const Points& points, Direction direction);

    std::shared_ptr<const PointSet> cells_;
    Features units_;
    std::shared_ptr<const Frame> frame_;
    std::shared_ptr<const TrainingRows> training_;
    Eigen::MatrixXf allRows_;
    Eigen::MatrixXf rows_;
};

} // namespace fenceline
