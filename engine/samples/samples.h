#pragma once

#include "engine/data/table.h"
#include "engine/model/parse.h"

#include <cstdint>
#include <functional>

namespace fenceline {

/// Uniform points in a known region.
struct Sample {
    std::string name;
    std::string title;
    std::size_t rows = 0;
    /// The paper draws its points from a box: so many columns, between low and high. The others have none.
    std::size_t width = 0;
    double low = 0;
    double high = 0;

    std::string region; ///< As constraints.
};

const std::vector<Sample>& samples();

/// Throws Error for an unknown name.
const Sample& findSample(std::string_view name);

Table generate(const Sample& sample, std::size_t rows, std::uint64_t seed);

/// Points spread evenly over the region. Throws Error unless it is bounded and has an interior.
Table generate(const NamedConstraints& region, std::size_t rows, std::uint64_t seed);

} // namespace fenceline
