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

/// Writes all heights, or if there is no place for them offers them to the podium.
template <typename Real>
void multiply(const Eigen::MatrixX<Real>& matrix, const double* normal, Real* heights, Podium* podium) {
    const hn::CappedTag<Real, 16> tag;
    const std::size_t lanes = hn::Lanes(tag);
    const auto rows = static_cast<std::size_t>(matrix.rows());
    const auto width = static_cast<std::size_t>(matrix.cols());
    const Real* cells = matrix.data();
    std::array<Real, 64> block{};
    std::size_t row = 0;
    for (; row + 4 * lanes <= rows; row += 4 * lanes) {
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
        Real* out = heights != nullptr ? heights + row : block.data();
        hn::StoreU(a, tag, out);
        hn::StoreU(b, tag, out + lanes);
        hn::StoreU(c, tag, out + 2 * lanes);
        hn::StoreU(d, tag, out + 3 * lanes);
        if (podium == nullptr)
            continue;
        const auto floor = hn::Set(tag, static_cast<Real>(podium->floor()));
        if (hn::AllFalse(tag, hn::Max(hn::Max(a, b), hn::Max(c, d)) > floor))
            continue;
        std::uint64_t above = 0;
        for (std::size_t part = 0; part < 4 * lanes; part += lanes) {
            std::array<std::uint8_t, 8> bits{};
            hn::StoreMaskBits(tag, hn::LoadU(tag, out + part) > floor, bits.data());
            above |= (bits[0] + std::uint64_t{256} * bits[1]) << part;
        }
        for (; above != 0; above &= above - 1)
            podium->offer(out[std::countr_zero(above)], row + std::countr_zero(above));
    }
    for (; row < rows; ++row) {
        Real height = 0;
        for (std::size_t column = 0; column < width; ++column)
            height += static_cast<Real>(normal[column]) * cells[column * rows + row];
        if (podium == nullptr)
            heights[row] = height;
        else
            podium->offer(height, row);
    }
}

void multiplyDoubles(const Eigen::MatrixXd& rows, const double* normal, double* heights, Podium* podium) {
    multiply(rows, normal, heights, podium);
}

void multiplyFloats(const Eigen::MatrixXf& rows, const double* normal, float* heights, Podium* podium) {
    multiply(rows, normal, heights, podium);
}

} // namespace fenceline::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fenceline {
namespace {

constexpr auto isHigher = [](const RankedRow& one, const RankedRow& other) {
    return one.height > other.height || (one.height == other.height && one.row < other.row);
};

} // namespace

HWY_EXPORT(multiplyDoubles);
HWY_EXPORT(multiplyFloats);

Eigen::VectorXd heightsOf(const Eigen::MatrixXd& rows, const Eigen::VectorXd& normal) {
    Eigen::VectorXd heights(rows.rows());
    HWY_DYNAMIC_DISPATCH(multiplyDoubles)(rows, normal.data(), heights.data(), nullptr);
    return heights;
}

Eigen::VectorXf heightsOf(const Eigen::MatrixXf& rows, const Eigen::VectorXd& normal) {
    Eigen::VectorXf heights(rows.rows());
    HWY_DYNAMIC_DISPATCH(multiplyFloats)(rows, normal.data(), heights.data(), nullptr);
    return heights;
}

std::vector<RankedRow> highestRows(const Eigen::MatrixXd& rows, const Eigen::VectorXd& normal,
                                   std::size_t count, double floor) {
    Podium podium(count, floor);
    HWY_DYNAMIC_DISPATCH(multiplyDoubles)(rows, normal.data(), nullptr, &podium);
    return std::move(podium).ranking();
}

std::vector<RankedRow> highestRows(const Eigen::MatrixXf& rows, const Eigen::VectorXd& normal,
                                   std::size_t count, double floor) {
    Podium podium(count, floor);
    HWY_DYNAMIC_DISPATCH(multiplyFloats)(rows, normal.data(), nullptr, &podium);
    return std::move(podium).ranking();
}

std::vector<RankedRow> highestOf(const Eigen::VectorXd& heights, std::size_t count) {
    const auto above = [&](double floor) {
        Podium podium(count, floor);
        for (Eigen::Index row = 0; row < heights.size(); ++row)
            podium.offer(heights[row], row);
        return std::move(podium).ranking();
    };
    // The first tenth tells about how high the last of them is.
    const std::size_t some = 6 + count / 8;
    if (count < 32 || static_cast<std::size_t>(heights.size()) < 20 * some)
        return above(-infinity);
    const std::vector<RankedRow> first = highestOf(heights.head(heights.size() / 10), some);
    const std::vector<RankedRow> quick =
        above(first.empty() ? -infinity : std::nextafter(first.back().height, -infinity));
    return quick.size() == count ? quick : above(-infinity);
}

void Podium::trim() {
    std::ranges::nth_element(rows_, rows_.begin() + static_cast<std::ptrdiff_t>(places_) - 1, isHigher);
    rows_.resize(places_);
    floor_ = rows_.back().height;
}

std::vector<RankedRow> Podium::ranking() && {
    if (rows_.size() > places_ + places_ / 2 + 8)
        trim();
    std::ranges::sort(rows_, isHigher);
    rows_.resize(std::min(rows_.size(), places_));
    return std::move(rows_);
}

std::vector<double> heightsOf(std::span<const RankedRow> ranking) {
    std::vector<double> heights(ranking.size());
    std::ranges::transform(ranking, heights.begin(), &RankedRow::height);
    return heights;
}

Eigen::MatrixXd rowsAt(std::span<const RankedRow> ranking, const Eigen::MatrixXd& rows) {
    Eigen::MatrixXd some(ranking.size(), rows.cols());
    for (Eigen::Index place = 0; place < some.rows(); ++place)
        some.row(place) = rows.row(static_cast<Eigen::Index>(ranking[place].row));
    return some;
}

} // namespace fenceline
#endif
