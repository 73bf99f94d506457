#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace fenceline {

/// Rows in the layout that the kernels read: floats, column after column, each padded with zeros.
class Batch {
public:
    Batch(std::size_t rows, std::size_t width)
        : rows_(rows), width_(width), stride_((rows + block - 1) / block * block), cells_(stride_ * width) {}

    static constexpr std::size_t block = 32;

    std::size_t rows() const { return rows_; }
    std::size_t width() const { return width_; }
    std::size_t stride() const { return stride_; }
    float* column(std::size_t index) { return cells_.data() + index * stride_; }
    const float* column(std::size_t index) const { return cells_.data() + index * stride_; }

private:
    std::size_t rows_;
    std::size_t width_;
    std::size_t stride_;
    std::vector<float> cells_;
};

/// slope . x + offset
struct Affine {
    std::vector<double> slope;
    double offset = 0;
};

/// Sums over the rows with the largest errors e. Rows tied for the last place share it.
struct Border {
    double sum = 0;               ///< Of e.
    double squares = 0;           ///< Of e * e.
    std::vector<double> products; ///< Of e * x, for each column.
    double largest = 0;
    std::size_t anchor = 0; ///< The row with the largest error.
    float depth = 0;        ///< From the largest error down to the last place; the next search starts here.
};

/// Updates `border` for the `count` rows where `error` is largest.
void measureBorder(const Batch& batch, const Affine& error, std::size_t count, Border& border);

} // namespace fenceline
