#include "engine/judge/shapes/top_row_cache.h"

#include "engine/base/parallel.h"
#include "engine/measure/effort.h"

namespace fenceline {

std::shared_ptr<const TopRowCache::Peak> TopRowCache::known(const Form& form) const {
    const std::scoped_lock lock(mutex_);
    const auto latest =
        std::find_if(cache_.rbegin(), cache_.rend(), [&](const auto& peak) { return peak->form == form; });
    return latest == cache_.rend() ? nullptr : *latest;
}

std::shared_ptr<const TopRowCache::Peak> TopRowCache::survey(const Points& points, const Form& form,
                                                             double floor) {
    constexpr std::size_t length = 65'536;
    std::vector<std::vector<RankedRow>> parts(points.rows() / length + 1);
    parallelStretches(points.rows(), length, [&](std::size_t first, std::size_t end) {
        const auto note = [&, &part = parts[first / length]](std::size_t row, double height) {
            if (height > floor)
                part.push_back({height, row});
        };
        points.scanOutside(form, {-infinity, std::nextafter(floor, infinity)}, note, first, end);
    });
    auto peak = std::make_shared<Peak>(Peak{form, floor});
    for (const std::vector<RankedRow>& part : parts)
        peak->rows.insert(peak->rows.end(), part.begin(), part.end());
    sortByHeight(peak->rows);

    const std::scoped_lock lock(mutex_);
    if (const std::size_t size = peak->rows.size() + points.rows() / effort::formsInCache;
        kept_ + size <= points.rows()) {
        kept_ += size;
        cache_.push_back(peak);
    }
    return peak;
}

} // namespace fenceline
