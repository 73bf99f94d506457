#include "engine/samples/experiments.h"

namespace fenceline {

std::vector<Experiment> paperExperiments() {
    return {{findSample("square"), {.method = Method::Paper}, 1, 0.36, 4.68},
            {findSample("cube"), {.method = Method::Paper, .tuning = {.mask = 0}, .runs = 5}, 11, 1.34, 1.67},
            {findSample("sparse-square"), {.method = Method::Paper, .tuning = {.gamma = 2.5}}, 16, 0, 2.04},
            {findSample("circle"), {.method = Method::Paper}, 26, 1.23, 2.47}};
}

} // namespace fenceline
