#include "engine/geometry/heights.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/geometry/heights.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fenceline::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <typename Real>
void multiply(const Eigen::MatrixX<Real>& matrix, const double* normal, Real* heights) {
    const hn::CappedTag<Real, 16> tag;
    const std::size_t lanes = hn::Lanes(tag);
    const auto rows = static_cast<std::size_t>(matrix.rows());
    const auto width = static_cast<std::size_t>(matrix.cols());
    const Real* cells = matrix.data();
    std::size_t row = 0;
    // The last block overlaps the one before.
    for (; row < rows && rows >= 4 * lanes; row += 4 * lanes) {
        row = std::min(row, rows - 4 * lanes);
        auto a = hn::Zero(tag);
        auto b = a;
        auto c = a;
        auto d = a;
        for (std::size_t column = 0; column < width; ++column) {
            const auto factor = hn::Set(tag, static_cast<Real>(normal[column]));
            const Real* first = cells + column * rows + row;
            a = hn::MulAdd(factor, hn::LoadU(tag, first), a);
            b = hn::MulAdd(factor, hn::LoadU(tag, first + lanes), b);
            c = hn::MulAdd(factor, hn::LoadU(tag, first + 2 * lanes), c);
            d = hn::MulAdd(factor, hn::LoadU(tag, first + 3 * lanes), d);
        }
        hn::StoreU(a, tag, heights + row);
        hn::StoreU(b, tag, heights + row + lanes);
        hn::StoreU(c, tag, heights + row + 2 * lanes);
        hn::StoreU(d, tag, heights + row + 3 * lanes);
    }
    for (; row < rows; ++row) {
        auto height = hn::Zero(tag);
        for (std::size_t column = 0; column < width; ++column)
            height = hn::MulAdd(hn::Set(tag, static_cast<Real>(normal[column])),
                                hn::Set(tag, cells[column * rows + row]), height);
        heights[row] = hn::GetLane(height);
    }
}

/// Of several groups of the heights, each has a highest. So there are at least as many above the least of
/// those that count.
template <typename Real>
double floorUnder(std::span<const Real> heights, std::size_t count) {
    constexpr Real none = -std::numeric_limits<Real>::infinity();
    const hn::CappedTag<Real, 16> tag;
    std::vector<Real> tops((count + count / 2) / 16 * 16 + 16);
    for (std::size_t group = 0; group < tops.size(); group += hn::Lanes(tag)) {
        auto top = hn::Set(tag, none);
        for (std::size_t first = 0; first + tops.size() <= heights.size(); first += tops.size()) {
            const auto some = hn::LoadU(tag, &heights[first + group]);
            top = hn::Max(top, hn::IfThenElse(hn::Eq(some, some), some, hn::Set(tag, none)));
        }
        hn::StoreU(top, tag, &tops[group]);
    }
    const auto last = tops.begin() + static_cast<std::ptrdiff_t>(count) - 1;
    std::ranges::nth_element(tops, last, std::greater());
    return std::nextafter(*last, none);
}

template <typename Real>
std::vector<RankedRow> highest(std::span<const Real> heights, std::size_t count, double floor) {
    const hn::CappedTag<Real, 16> tag;
    const std::size_t lanes = hn::Lanes(tag);
    const std::size_t plenty = 2 * count + 16;
    const auto bitsAbove = [&](std::size_t first) {
        std::uint64_t above = 0;
        for (std::size_t part = 0; part < 64; part += lanes) {
            std::array<std::uint8_t, 8> bits{};
            hn::StoreMaskBits(
                tag, hn::Gt(hn::LoadU(tag, &heights[first + part]), hn::Set(tag, static_cast<Real>(floor))),
                bits.data());
            above |= (bits[0] + std::uint64_t{256} * bits[1]) << part;
        }
        return above;
    };
    std::size_t passing = floor == -infinity ? heights.size() : 0;
    for (std::size_t first = 0; first + 64 <= heights.size() && passing <= plenty; first += 64)
        passing += hwy::PopCount(bitsAbove(first));
    if (passing > plenty && heights.size() > 2 * plenty && count > 0)
        floor = std::max(floor, floorUnder(heights, count));

    TopRows topRows(count, floor);
    std::size_t row = 0;
    for (; row + 64 <= heights.size(); row += 64, floor = topRows.floor())
        for (std::uint64_t above = bitsAbove(row); above != 0; above &= above - 1)
            topRows.offer(heights[row + std::countr_zero(above)], row + std::countr_zero(above));
    for (; row < heights.size(); ++row)
        topRows.offer(heights[row], row);
    return std::move(topRows).ranking();
}

void multiplyDoubles(const Eigen::MatrixXd& rows, const double* normal, double* heights) {
    multiply(rows, normal, heights);
}

void multiplyFloats(const Eigen::MatrixXf& rows, const double* normal, float* heights) {
    multiply(rows, normal, heights);
}

std::vector<RankedRow> highestDoubles(std::span<const double> heights, std::size_t count, double floor) {
    return highest(heights, count, floor);
}

std::vector<RankedRow> highestFloats(std::span<const float> heights, std::size_t count, double floor) {
    return highest(heights, count, floor);
}

double sumUpTo(const Eigen::VectorXd& heights, double limit, const double* weights) {
    const hn::CappedTag<double, 8> tag;
    const auto lanes = static_cast<Eigen::Index>(hn::Lanes(tag));
    auto sums = hn::Zero(tag);
    Eigen::Index place = 0;
    for (; place + lanes <= heights.size(); place += lanes)
        sums = hn::Add(sums,
                       hn::IfThenElseZero(hn::Le(hn::LoadU(tag, heights.data() + place), hn::Set(tag, limit)),
                                          hn::LoadU(tag, weights + place)));
    double sum = hn::GetLane(hn::SumOfLanes(tag, sums));
    for (; place < heights.size(); ++place)
        sum += heights[place] <= limit ? weights[place] : 0;
    return sum;
}

double leastSquare(const Eigen::MatrixXd& rows, const double* point, double floor) {
    const hn::CappedTag<double, 8> tag;
    const auto lanes = static_cast<Eigen::Index>(hn::Lanes(tag));
    auto least = hn::Set(tag, infinity);
    for (Eigen::Index row = 0; row < rows.rows();) {
        const bool isWhole = row + lanes <= rows.rows();
        auto sum = hn::Zero(tag);
        for (Eigen::Index column = 0; column < rows.cols(); ++column) {
            const double* cells = rows.data() + column * rows.rows() + row;
            const auto step =
                hn::Sub(isWhole ? hn::LoadU(tag, cells) : hn::Set(tag, *cells), hn::Set(tag, point[column]));
            sum = hn::MulAdd(step, step, sum);
        }
        least = hn::Min(least, hn::IfThenElse(hn::Gt(sum, hn::Set(tag, floor)), sum, hn::Set(tag, infinity)));
        row += isWhole ? lanes : 1;
    }
    return hn::GetLane(hn::MinOfLanes(tag, least));
}

} // namespace fenceline::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fenceline {

HWY_EXPORT(multiplyDoubles);
HWY_EXPORT(multiplyFloats);
HWY_EXPORT(highestDoubles);
HWY_EXPORT(highestFloats);
HWY_EXPORT(sumUpTo);
HWY_EXPORT(leastSquare);

Eigen::VectorXd heightsOf(const Eigen::MatrixXd& rows, const Eigen::VectorXd& normal) {
    Eigen::VectorXd heights(rows.rows());
    HWY_DYNAMIC_DISPATCH(multiplyDoubles)(rows, normal.data(), heights.data());
    return heights;
}

Eigen::VectorXf heightsOf(const Eigen::MatrixXf& rows, const Eigen::VectorXd& normal) {
    Eigen::VectorXf heights(rows.rows());
    HWY_DYNAMIC_DISPATCH(multiplyFloats)(rows, normal.data(), heights.data());
    return heights;
}

std::vector<RankedRow> highestOf(const Eigen::VectorXd& heights, std::size_t count, double floor) {
    return HWY_DYNAMIC_DISPATCH(highestDoubles)(std::span(heights.data(), heights.size()), count, floor);
}

std::vector<RankedRow> highestRows(const Eigen::MatrixXd& rows, const Eigen::VectorXd& normal,
                                   std::size_t count, double floor) {
    return highestOf(heightsOf(rows, normal), count, floor);
}

std::vector<RankedRow> highestRows(const Eigen::MatrixXf& rows, const Eigen::VectorXd& normal,
                                   std::size_t count, double floor) {
    const Eigen::VectorXf heights = heightsOf(rows, normal);
    return HWY_DYNAMIC_DISPATCH(highestFloats)(std::span(heights.data(), heights.size()), count, floor);
}

double weightUpTo(const Eigen::VectorXd& heights, double limit, const Eigen::ArrayXd& weights) {
    return HWY_DYNAMIC_DISPATCH(sumUpTo)(heights, limit, weights.data());
}

Eigen::VectorXd squaresToNearest(const Eigen::MatrixXd& points, const Eigen::MatrixXd& rows, double floor) {
    const Eigen::MatrixXd byPoint = points.transpose();
    Eigen::VectorXd squares(points.rows());
    for (Eigen::Index point = 0; point < squares.size(); ++point)
        squares[point] = HWY_DYNAMIC_DISPATCH(leastSquare)(rows, byPoint.col(point).data(), floor);
    return squares;
}

Eigen::MatrixXd rowsAt(std::span<const RankedRow> ranking, const Eigen::MatrixXd& rows) {
    Eigen::MatrixXd some(ranking.size(), rows.cols());
    for (Eigen::Index place = 0; place < some.rows(); ++place)
        some.row(place) = rows.row(static_cast<Eigen::Index>(ranking[place].row));
    return some;
}

} // namespace fenceline
#endif
