#include "engine/eql/loss.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fenceline {
namespace {

double signOf(double value) {
    return value == 0 ? 0 : std::copysign(1.0, value);
}

} // namespace

std::size_t borderCount(std::size_t rows, double gamma) {
    return std::clamp<std::size_t>(
        static_cast<std::size_t>(std::ceil(static_cast<double>(rows) * gamma / 100)), 1, rows);
}

LossTerms Loss::evaluate(const Network& network, const TrainingSet& set, const Tuning& tuning,
                         std::span<double> gradient) {
    network.collapse(error_);
    error_.offset *= sign_;
    double size = std::abs(error_.offset);
    for (double& slope : error_.slope) {
        slope *= sign_;
        size += std::abs(slope);
    }
    if (!(size < 1e12)) // Past this the kernel's floats overflow.
        return {infinity};

    const std::size_t count = borderCount(set.batch.rows(), tuning.gamma);
    measureBorder(set.batch, error_, count, border_);

    const auto borderRows = static_cast<double>(count);
    const double borderPull = 2 * tuning.alpha2 / borderRows;
    const double anchorPull = tuning.alpha3 * signOf(border_.largest);
    pull_.offset = sign_ * (tuning.alpha1 + borderPull * border_.sum + anchorPull);
    pull_.slope.resize(network.inputs());
    for (std::size_t input = 0; input < network.inputs(); ++input)
        pull_.slope[input] =
            sign_ * (tuning.alpha1 * set.means[input] + borderPull * border_.products[input] +
                     anchorPull * set.batch.column(input)[border_.anchor]);
    network.backpropagate(pull_, gradient);

    double penalty = 0;
    for (std::size_t index = 0; index < network.bias(); ++index) {
        const double weight = network.parameters[index];
        penalty += tuning.l1 * std::abs(weight) + tuning.l2 * weight * weight;
        gradient[index] += tuning.l1 * signOf(weight) + 2 * tuning.l2 * weight;
    }
    const double meanError =
        std::inner_product(set.means.begin(), set.means.end(), error_.slope.begin(), error_.offset);
    return {tuning.alpha1 * meanError, tuning.alpha2 * border_.squares / borderRows,
            tuning.alpha3 * std::abs(border_.largest), penalty};
}

} // namespace fenceline
