#include "engine/refine/heights.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/refine/heights.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fenceline::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<double> doubles;

void multiplyKernel(const double* cells, std::size_t rows, const double* normal, std::size_t width,
                    double* heights) {
    const std::size_t lanes = hn::Lanes(doubles);
    std::size_t row = 0;
    for (; row + 4 * lanes <= rows; row += 4 * lanes) {
        auto a = hn::Zero(doubles);
        auto b = a;
        auto c = a;
        auto d = a;
        for (std::size_t column = 0; column < width; ++column) {
            const auto factor = hn::Set(doubles, normal[column]);
            const double* first = cells + column * rows + row;
            a = hn::MulAdd(factor, hn::LoadU(doubles, first), a);
            b = hn::MulAdd(factor, hn::LoadU(doubles, first + lanes), b);
            c = hn::MulAdd(factor, hn::LoadU(doubles, first + 2 * lanes), c);
            d = hn::MulAdd(factor, hn::LoadU(doubles, first + 3 * lanes), d);
        }
        hn::StoreU(a, doubles, heights + row);
        hn::StoreU(b, doubles, heights + row + lanes);
        hn::StoreU(c, doubles, heights + row + 2 * lanes);
        hn::StoreU(d, doubles, heights + row + 3 * lanes);
    }
    for (; row < rows; ++row) {
        heights[row] = 0;
        for (std::size_t column = 0; column < width; ++column)
            heights[row] += normal[column] * cells[column * rows + row];
    }
}

/// The first place from `start` with a height above the floor, or `count`.
std::size_t skipKernel(const double* heights, std::size_t start, std::size_t count, double floor) {
    const std::size_t lanes = hn::Lanes(doubles);
    for (; start + lanes <= count; start += lanes)
        if (const auto above = hn::LoadU(doubles, heights + start) > hn::Set(doubles, floor);
            !hn::AllFalse(doubles, above))
            return start + hn::FindFirstTrue(doubles, above);
    while (start < count && !(heights[start] > floor))
        ++start;
    return start;
}

} // namespace fenceline::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fenceline {

HWY_EXPORT(multiplyKernel);
HWY_EXPORT(skipKernel);

Eigen::VectorXd heightsOf(const Eigen::MatrixXd& rows, const Eigen::VectorXd& normal) {
    Eigen::VectorXd heights(rows.rows());
    HWY_DYNAMIC_DISPATCH(multiplyKernel)
    (rows.data(), rows.rows(), normal.data(), rows.cols(), heights.data());
    return heights;
}

std::vector<Eigen::Index> highestAbove(const Eigen::VectorXd& heights, double floor, Eigen::Index count) {
    std::vector<Eigen::Index> places;
    const auto trim = [&] {
        std::ranges::nth_element(places, places.begin() + count - 1, std::greater(),
                                 [&](Eigen::Index place) { return heights[place]; });
        places.resize(count);
        floor = heights[places.back()];
    };
    const auto skip = [&](std::size_t start) {
        return HWY_DYNAMIC_DISPATCH(skipKernel)(heights.data(), start, heights.size(), floor);
    };
    const std::size_t size = heights.size();
    for (std::size_t place = skip(0); place < size; place = skip(place + 1)) {
        places.push_back(static_cast<Eigen::Index>(place));
        if (std::ssize(places) == 2 * count)
            trim();
    }
    if (std::ssize(places) > count)
        trim();
    return places;
}

} // namespace fenceline
#endif
