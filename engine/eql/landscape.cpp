#include "engine/eql/landscape.h"

#include <numbers>
#include <numeric>

namespace fenceline {

PolarLine polarLineOf(const Snapshot& snapshot, std::size_t network) {
    const TrainingRows& training = *snapshot.trainingRows[network];
    if (!snapshot.networks[network].shape().isPlain())
        return {};
    Affine function;
    snapshot.networks[network].collapse(function);
    double steepness = 0;
    for (const double slope : function.slope)
        steepness = std::hypot(steepness, slope);
    const double sign = training.sign(network);
    const double atMean = std::inner_product(function.slope.begin(), function.slope.end(),
                                             training.set.means.begin(), function.offset);
    return {std::numbers::pi + std::atan2(-sign * function.slope.back(), -sign * function.slope.front()),
            -sign * atMean / steepness, steepness};
}

LossProfile::LossProfile(const TrainingRows& training, double angle, double gamma) {
    const TrainingSet& set = training.set;
    const Affine height{{std::cos(angle), std::sin(angle)},
                        -std::cos(angle) * set.means[0] - std::sin(angle) * set.means[1]};
    const std::size_t count = borderCount(set.batch.rows(), gamma);
    Border border;
    measureBorder(set.batch, height, count, border);
    reach_ = border.largest;
    borderMean_ = border.sum / static_cast<double>(count);
    borderMeanSquare_ = border.squares / static_cast<double>(count);
}

double LossProfile::loss(double offset, double steepness, const Tuning& tuning) const {
    const double border = borderMeanSquare_ - 2 * offset * borderMean_ + offset * offset;
    return steepness * (tuning.alpha3 * std::abs(reach_ - offset) - tuning.alpha1 * offset +
                        tuning.alpha2 * steepness * border);
}

} // namespace fenceline
