#include "engine/eql/snapshot.h"

#include <fmt/format.h>

#include <array>

namespace fenceline {

std::string stepText(const Snapshot& snapshot) {
    constexpr std::array names{"",
                               "Resting the heads on the rows",
                               "Snapping the numbers",
                               "Keeping lines that pay",
                               "Searching for rules",
                               "Fitting curves",
                               "Trying rows held out",
                               "Proving the bounds",
                               "Splitting into regions"};
    if (snapshot.stage != Stage::Training)
        return names.at(static_cast<std::size_t>(snapshot.stage));
    return snapshot.epoch > snapshot.lastEpoch
               ? fmt::format("Epoch {}", snapshot.epoch)
               : fmt::format("Epoch {} of {}", snapshot.epoch, snapshot.lastEpoch);
}

} // namespace fenceline
