#include "engine/data/band.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/data/band.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fenceline::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

std::size_t skipKernel(std::span<const double> values, std::size_t start, Band band) {
    const hn::ScalableTag<double> doubles;
    const std::size_t lanes = hn::Lanes(doubles);
    for (; start + lanes <= values.size(); start += lanes) {
        const auto some = hn::LoadU(doubles, &values[start]);
        if (const auto inside =
                hn::And(hn::Gt(some, hn::Set(doubles, band.low)), hn::Lt(some, hn::Set(doubles, band.high)));
            !hn::AllTrue(doubles, inside))
            return start + hn::FindFirstTrue(doubles, hn::Not(inside));
    }
    while (start < values.size() && values[start] > band.low && values[start] < band.high)
        ++start;
    return start;
}

} // namespace fenceline::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fenceline {

HWY_EXPORT(skipKernel);

std::size_t firstOutside(std::span<const double> values, std::size_t start, Band band) {
    return HWY_DYNAMIC_DISPATCH(skipKernel)(values, start, band);
}

} // namespace fenceline
#endif
