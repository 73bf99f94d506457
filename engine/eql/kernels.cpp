#include "engine/eql/kernels.h"

#include <algorithm>
#include <cmath>
#include <limits>

// Highway compiles this file once for each instruction set, and picks one when the program runs.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/eql/kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fenceline::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, 8> tag;
constexpr float lowest = std::numeric_limits<float>::lowest();

struct Range {
    float min = 0;
    float max = 0;
};

/// The range may be too low at its bottom, but its top is the largest error.
Range computeErrors(const Batch& batch, const Affine& error, std::span<float> errors) {
    const std::size_t lanes = hn::Lanes(tag);
    auto bottom = hn::Zero(tag);
    auto top = hn::Set(tag, lowest);
    for (std::size_t row = 0; row < errors.size(); row += 4 * lanes) {
        auto a = hn::Set(tag, static_cast<float>(error.offset));
        auto b = a;
        auto c = a;
        auto d = a;
        for (std::size_t column = 0; column < batch.width(); ++column) {
            const auto slope = hn::Set(tag, static_cast<float>(error.slope[column]));
            const float* cells = batch.column(column) + row;
            a = hn::MulAdd(slope, hn::LoadU(tag, cells), a);
            b = hn::MulAdd(slope, hn::LoadU(tag, cells + lanes), b);
            c = hn::MulAdd(slope, hn::LoadU(tag, cells + 2 * lanes), c);
            d = hn::MulAdd(slope, hn::LoadU(tag, cells + 3 * lanes), d);
        }
        hn::StoreU(a, tag, &errors[row]);
        hn::StoreU(b, tag, &errors[row + lanes]);
        hn::StoreU(c, tag, &errors[row + 2 * lanes]);
        hn::StoreU(d, tag, &errors[row + 3 * lanes]);
        bottom = hn::Min(bottom, hn::Min(hn::Min(a, b), hn::Min(c, d)));
        if (row + 4 * lanes <= batch.rows())
            top = hn::Max(top, hn::Max(hn::Max(a, b), hn::Max(c, d)));
    }
    std::fill(errors.begin() + static_cast<std::ptrdiff_t>(batch.rows()), errors.end(), lowest);
    float max = hn::GetLane(hn::MaxOfLanes(tag, top));
    for (std::size_t row = batch.rows() / (4 * lanes) * (4 * lanes); row < batch.rows(); ++row)
        max = std::max(max, errors[row]);
    return {hn::GetLane(hn::MinOfLanes(tag, bottom)), max};
}

std::size_t countAbove(std::span<const float> errors, float level) {
    const std::size_t lanes = hn::Lanes(tag);
    const hn::RebindToSigned<decltype(tag)> whole;
    const auto limit = hn::Set(tag, level);
    auto first = hn::Zero(whole);
    auto second = first;
    for (std::size_t row = 0; row < errors.size(); row += 2 * lanes) {
        first = hn::Sub(
            first, hn::BitCast(whole, hn::VecFromMask(tag, hn::Gt(hn::LoadU(tag, &errors[row]), limit))));
        second = hn::Sub(
            second,
            hn::BitCast(whole, hn::VecFromMask(tag, hn::Gt(hn::LoadU(tag, &errors[row + lanes]), limit))));
    }
    return hn::GetLane(hn::SumOfLanes(whole, hn::Add(first, second)));
}

/// The last place of the border, and the share of it that each row tied there gets.
struct Cut {
    float level = 0;
    float share = 0;
};

/// Counting is far cheaper than sorting, so a few counts narrow the search to a handful of rows.
Cut findCut(std::span<const float> errors, std::size_t rows, std::size_t count, Range range, float guess) {
    const std::size_t lanes = hn::Lanes(tag);
    float low = std::nextafter(range.min, lowest);
    float high = range.max;
    std::size_t aboveLow = rows;
    std::size_t aboveHigh = 0;
    const std::size_t handful = 12 + rows / 512;
    for (int round = 0; round < 10 && aboveLow - aboveHigh > handful; ++round) {
        guess = guess > low && guess < high ? guess : (low + high) / 2;
        const std::size_t above = countAbove(errors, guess);
        if (above == count)
            return {guess, 0};
        (above > count ? low : high) = guess;
        (above > count ? aboveLow : aboveHigh) = above;
        // Aiming a little past the target closes the bracket from its other side.
        const auto miss = static_cast<float>(count) - static_cast<float>(above);
        const float aim = static_cast<float>(count - aboveHigh) + miss / 4 + std::copysign(2.0F, miss);
        guess = high - (high - low) * aim / static_cast<float>(aboveLow - aboveHigh);
    }

    thread_local std::vector<float> between;
    between.resize(aboveLow - aboveHigh + lanes);
    std::size_t found = 0;
    for (std::size_t row = 0; row < errors.size(); row += lanes) {
        const auto value = hn::LoadU(tag, &errors[row]);
        const auto inside = hn::And(hn::Gt(value, hn::Set(tag, low)), hn::Le(value, hn::Set(tag, high)));
        if (!hn::AllFalse(tag, inside))
            found += hn::CompressStore(value, inside, tag, &between[found]);
    }
    const std::span band(between.data(), found);
    const std::size_t wanted = count - aboveHigh;
    std::ranges::nth_element(band, band.begin() + static_cast<std::ptrdiff_t>(wanted - 1), std::greater());
    const float level = band[wanted - 1];
    const auto taken = std::ranges::count(band.first(wanted), level);
    return {level, static_cast<float>(taken) / static_cast<float>(std::ranges::count(band, level))};
}

double dot(const float* first, const float* second, std::size_t size) {
    const std::size_t lanes = hn::Lanes(tag);
    auto a = hn::Zero(tag);
    auto b = a;
    auto c = a;
    auto d = a;
    for (std::size_t row = 0; row < size; row += 4 * lanes) {
        a = hn::MulAdd(hn::LoadU(tag, first + row), hn::LoadU(tag, second + row), a);
        b = hn::MulAdd(hn::LoadU(tag, first + row + lanes), hn::LoadU(tag, second + row + lanes), b);
        c = hn::MulAdd(hn::LoadU(tag, first + row + 2 * lanes), hn::LoadU(tag, second + row + 2 * lanes), c);
        d = hn::MulAdd(hn::LoadU(tag, first + row + 3 * lanes), hn::LoadU(tag, second + row + 3 * lanes), d);
    }
    return hn::GetLane(hn::SumOfLanes(tag, hn::Add(hn::Add(a, b), hn::Add(c, d))));
}

void borderKernel(const Batch& batch, const Affine& error, std::size_t count, Border& border) {
    thread_local std::vector<float> storage;
    storage.resize(batch.stride());
    const std::span<float> errors(storage);
    const Range range = computeErrors(batch, error, errors);
    const Cut cut = findCut(errors, batch.rows(), count, range, range.max - border.depth);
    border = {0, 0, std::move(border.products), range.max, 0, range.max - cut.level};
    border.products.assign(batch.width(), 0);

    // Sums move to doubles after each stretch of rows, which also stays in the nearest cache.
    constexpr std::size_t stretch = 1024;
    for (std::size_t first = 0; first < errors.size(); first += stretch) {
        const std::size_t size = std::min(stretch, errors.size() - first);
        auto sum = hn::Zero(tag);
        auto squares = sum;
        for (std::size_t row = first; row < first + size; row += hn::Lanes(tag)) {
            const auto value = hn::LoadU(tag, &errors[row]);
            const auto level = hn::Set(tag, cut.level);
            const auto counted = hn::IfThenElse(
                hn::Gt(value, level), value,
                hn::IfThenElseZero(hn::Eq(value, level), hn::Mul(value, hn::Set(tag, cut.share))));
            sum = hn::Add(sum, counted);
            squares = hn::MulAdd(counted, value, squares);
            hn::StoreU(counted, tag, &errors[row]);
            if (const auto isTop = hn::Eq(value, hn::Set(tag, range.max)); !hn::AllFalse(tag, isTop))
                border.anchor = row + hn::FindFirstTrue(tag, isTop);
        }
        border.sum += hn::GetLane(hn::SumOfLanes(tag, sum));
        border.squares += hn::GetLane(hn::SumOfLanes(tag, squares));
        for (std::size_t column = 0; column < batch.width(); ++column)
            border.products[column] += dot(&errors[first], batch.column(column) + first, size);
    }
}

} // namespace fenceline::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fenceline {

HWY_EXPORT(borderKernel);

void measureBorder(const Batch& batch, const Affine& error, std::size_t count, Border& border) {
    HWY_DYNAMIC_DISPATCH(borderKernel)(batch, error, count, border);
}

} // namespace fenceline
#endif
