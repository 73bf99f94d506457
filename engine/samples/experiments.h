#pragma once

#include "engine/options/options.h"
#include "engine/samples/samples.h"

namespace fenceline {

/// A row of the paper's Table 2.
struct Published {
    std::size_t number = 0;
    std::string inequality; ///< As printed, though some face away from the data.
    double error = 0;       ///< The percentage of points that violate it.
};

struct Experiment {
    const Sample& sample;
    Options options;
    std::vector<Published> published;
};

std::vector<Experiment> paperExperiments();

} // namespace fenceline
