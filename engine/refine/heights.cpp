#include "engine/refine/heights.h"

#include "engine/data/band.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/refine/heights.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fenceline::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<double> doubles;

/// Returns the largest height, and writes them all unless `heights` is null.
double multiplyKernel(const double* cells, std::size_t rows, const double* normal, std::size_t width,
                      double* heights) {
    const std::size_t lanes = hn::Lanes(doubles);
    auto top = hn::Set(doubles, -infinity);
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
        top = hn::Max(top, hn::Max(hn::Max(a, b), hn::Max(c, d)));
        if (heights == nullptr)
            continue;
        hn::StoreU(a, doubles, heights + row);
        hn::StoreU(b, doubles, heights + row + lanes);
        hn::StoreU(c, doubles, heights + row + 2 * lanes);
        hn::StoreU(d, doubles, heights + row + 3 * lanes);
    }
    double highest = hn::GetLane(hn::MaxOfLanes(doubles, top));
    for (; row < rows; ++row) {
        double height = 0;
        for (std::size_t column = 0; column < width; ++column)
            height += normal[column] * cells[column * rows + row];
        highest = std::max(highest, height);
        if (heights != nullptr)
            heights[row] = height;
    }
    return highest;
}

} // namespace fenceline::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fenceline {

HWY_EXPORT(multiplyKernel);

Eigen::VectorXd heightsOf(const Eigen::MatrixXd& rows, const Eigen::VectorXd& normal) {
    Eigen::VectorXd heights(rows.rows());
    HWY_DYNAMIC_DISPATCH(multiplyKernel)
    (rows.data(), rows.rows(), normal.data(), rows.cols(), heights.data());
    return heights;
}

double highestOf(const Eigen::MatrixXd& rows, const Eigen::VectorXd& normal) {
    return HWY_DYNAMIC_DISPATCH(multiplyKernel)(rows.data(), rows.rows(), normal.data(), rows.cols(),
                                                nullptr);
}

std::vector<Eigen::Index> highestAbove(const Eigen::VectorXd& heights, double floor, Eigen::Index count) {
    using Ranked = std::pair<double, Eigen::Index>;
    std::vector<Ranked> best;
    best.reserve(2 * count);
    const auto trim = [&] {
        std::ranges::nth_element(best, best.begin() + count - 1, std::greater(), &Ranked::first);
        best.resize(count);
        floor = best.back().first;
    };
    const std::span<const double> all(heights.data(), heights.size());
    for (std::size_t place = 0; (place = firstOutside(all, place, {.high = floor})) < all.size(); ++place) {
        if (all[place] > floor)
            best.emplace_back(all[place], place);
        if (std::ssize(best) == 2 * count)
            trim();
    }
    if (std::ssize(best) > count)
        trim();
    std::vector<Eigen::Index> places(best.size());
    std::ranges::transform(best, places.begin(), &Ranked::second);
    return places;
}

} // namespace fenceline
#endif
