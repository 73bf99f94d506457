#pragma once

#include "engine/model/form.h"

#include <Eigen/Core>

// The loops in which discovery spends its time, on the processor's widest vector instructions.

namespace fenceline {

struct RankedRow {
    double height = 0;
    std::size_t row = 0;
};

/// rows * normal
Eigen::VectorXd heightsOf(const Eigen::MatrixXd& rows, const Eigen::VectorXd& normal);
Eigen::VectorXf heightsOf(const Eigen::MatrixXf& rows, const Eigen::VectorXd& normal);

/// At most `count` of the rows where that is largest and above the floor, highest first. A floor that few
/// rows pass makes it quick.
std::vector<RankedRow> highestRows(const Eigen::MatrixXd& rows, const Eigen::VectorXd& normal,
                                   std::size_t count, double floor = -infinity);
std::vector<RankedRow> highestRows(const Eigen::MatrixXf& rows, const Eigen::VectorXd& normal,
                                   std::size_t count, double floor = -infinity);

/// The same, of heights in random order, which may have NaN.
std::vector<RankedRow> highestOf(const Eigen::VectorXd& heights, std::size_t count);

/// Gathers the highest of the rows that it is offered.
class Podium {
public:
    Podium(std::size_t places, double floor) : places_(places), floor_(floor) {
        rows_.reserve(2 * places + 8);
    }

    /// No row that is this low can get a place any more.
    double floor() const { return floor_; }
    void offer(double height, std::size_t row) {
        if (height > floor_)
            rows_.push_back({height, row});
        if (rows_.size() >= 2 * places_ + 8)
            trim();
    }
    /// Highest first.
    std::vector<RankedRow> ranking() &&;

private:
    void trim();

    std::size_t places_;
    double floor_;
    std::vector<RankedRow> rows_;
};

std::vector<double> heightsOf(std::span<const RankedRow> ranking);
Eigen::MatrixXd rowsAt(std::span<const RankedRow> ranking, const Eigen::MatrixXd& rows);

} // namespace fenceline
