#include "engine/data/grain.h"

namespace fenceline {

double grainOf(std::span<const double> some, std::span<const double> all, const Extent& extent) {
    if (extent.whole)
        return 1;
    int last = 0;
    bool allFloats = true;
    const auto lastOf = [](double cell) { return std::isnan(cell) ? 0 : lastDigit(cell); };
    for (const double cell : some.first(std::min<std::size_t>(some.size(), 300))) {
        last = std::min(last, lastOf(cell));
        allFloats = allFloats && (static_cast<float>(cell) == cell || std::isnan(cell));
    }
    if (last == 0) // The few cells with decimals are not among those.
        for (const double cell : all)
            last = isWhole(cell) ? last : std::min(last, lastOf(cell));
    return std::max(decimal(1, last), allFloats ? extent.magnitude() * 0x1p-23 : 0);
}

} // namespace fenceline
