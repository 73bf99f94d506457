#include "engine/eql/near_rows.h"

#include <Eigen/Core>

#include <algorithm>
#include <numeric>

namespace fenceline {

NearRows::NearRows(const Batch& all, const Affine& error, std::size_t count) : slope_(error.slope) {
    const auto rows = static_cast<Eigen::Index>(all.rows());
    Eigen::ArrayXf heights = Eigen::ArrayXf::Zero(rows);
    for (std::size_t column = 0; column < all.width(); ++column) {
        const Eigen::Map<const Eigen::ArrayXf> cells(all.column(column), rows);
        heights += static_cast<float>(slope_[column]) * cells;
        ranges_.emplace_back(cells.minCoeff(), cells.maxCoeff());
    }
    std::vector<float> sample;
    for (Eigen::Index row = 0; row < rows; row += std::max<Eigen::Index>(rows / 2048, 4))
        sample.push_back(heights[row]);
    const auto last =
        sample.begin() +
        static_cast<std::ptrdiff_t>(std::min(3 * count * sample.size() / all.rows() + 8, sample.size() - 1));
    std::ranges::nth_element(sample, last, std::greater());
    level_ = *last;

    const auto kept = static_cast<std::size_t>((heights > *last).count());
    places_.resize(kept + 1);
    for (std::uint32_t row = 0, next = 0; row < rows; ++row) { // Without a branch, which would often miss.
        places_[next] = row;
        next += heights[row] > *last ? 1 : 0;
    }
    places_.pop_back();
    batch_ = Batch(kept, all.width());
    for (std::size_t column = 0; column < all.width(); ++column)
        std::ranges::transform(places_, batch_.column(column),
                               [cells = all.column(column)](std::uint32_t row) { return cells[row]; });
}

double NearRows::boundOfRest(const Affine& error) const {
    // The new slope is a multiple of the old, along which the rest are low, plus a little that the ranges
    // bound.
    const double multiple =
        std::max(0.0, std::inner_product(slope_.begin(), slope_.end(), error.slope.begin(), 0.0) /
                          std::inner_product(slope_.begin(), slope_.end(), slope_.begin(), 1e-300));
    double bound = error.offset + multiple * level_;
    double size = std::abs(error.offset);
    for (std::size_t column = 0; column < slope_.size(); ++column) {
        const auto [low, high] = ranges_[column];
        const double turn = error.slope[column] - multiple * slope_[column];
        bound += std::max(turn * low, turn * high);
        size += std::abs(error.slope[column]) * std::max(-low, high);
    }
    return bound + 1e-5 * size; // The kernels work in floats.
}

bool NearRows::measure(const Affine& error, std::size_t count, Border& border) const {
    if (batch_.rows() <= count)
        return false;
    measureBorder(batch_, error, count, border);
    border.anchor = places_[border.anchor];
    return border.largest - border.depth > boundOfRest(error);
}

} // namespace fenceline
