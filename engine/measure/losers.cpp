#include "engine/measure/losers.h"

#include "engine/base/parallel.h"
#include "engine/measure/thresholds.h"

#include <algorithm>
#include <vector>

namespace fenceline {

void dropWhileAtLoss(std::size_t count, const std::function<double(std::size_t)>& profitOf,
                     const std::function<void(std::size_t)>& drop) {
    std::vector<double> profits(count);
    parallelFor(count, [&](std::size_t place) { profits[place] = profitOf(place); });
    // One that is at no loss need not be asked again.
    for (auto worst = std::ranges::min_element(profits); worst != profits.end() && *worst < 0;
         worst = std::ranges::min_element(profits)) {
        const std::size_t place = worst - profits.begin();
        if (const double now = profitOf(place); now > *worst + threshold::sameNats) {
            *worst = now;
        } else {
            drop(place);
            *worst = 0;
        }
    }
}

} // namespace fenceline
