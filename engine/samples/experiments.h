#pragma once

#include "engine/options.h"
#include "engine/samples/samples.h"

namespace fenceline {

/// One of the paper's experiments, with the range of errors in its Table 2.
struct Experiment {
    const Sample& sample;
    Options options;
    std::size_t firstResult = 0; ///< The number of its first row in that table.
    double leastError = 0;       ///< The percentage of points that violate a line.
    double mostError = 0;
};

std::vector<Experiment> paperExperiments();

} // namespace fenceline
