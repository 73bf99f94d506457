#include "engine/eql/loss.h"

#include "engine/eql/near_rows.h"
#include "engine/eql/pass.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fenceline {
namespace {

double signOf(double value) {
    return value == 0 ? 0 : std::copysign(1.0, value);
}

} // namespace

std::vector<std::size_t> largestAmong(std::span<const float> values, std::size_t count) {
    std::vector<std::size_t> places(values.size());
    std::iota(places.begin(), places.end(), 0);
    std::ranges::nth_element(places, places.begin() + static_cast<std::ptrdiff_t>(count) - 1, std::greater(),
                             [values](std::size_t place) { return values[place]; });
    places.resize(count);
    return places;
}

std::size_t borderCount(std::size_t rows, double gamma) {
    return std::clamp<std::size_t>(
        static_cast<std::size_t>(std::ceil(static_cast<double>(rows) * gamma / 100)), 1, rows);
}

LossTerms Loss::evaluate(const Network& network, const TrainingSet& set, const Tuning& tuning,
                         std::span<double> gradient) {
    LossTerms terms = network.shape().isPlain() ? evaluatePlain(network, set, tuning, gradient)
                                                : evaluateLayers(network, set, tuning, gradient);
    for (std::size_t index = 0; index < network.bias(); ++index) {
        const double weight = network.shape().isBias[index] ? 0 : network.parameters[index];
        terms.penalty += tuning.l1 * std::abs(weight) + tuning.l2 * weight * weight;
        gradient[index] += tuning.l1 * signOf(weight) + 2 * tuning.l2 * weight;
    }
    return terms;
}

LossTerms Loss::evaluateLayers(const Network& network, const TrainingSet& set, const Tuning& tuning,
                               std::span<double> gradient) {
    const Pass pass(network, set.batch);
    const Eigen::ArrayXf errors = static_cast<float>(sign_) * pass.output();
    if (!(errors.abs().maxCoeff<Eigen::PropagateNaN>() < 1e12F))
        return {infinity};
    const std::size_t count = borderCount(set.batch.rows(), tuning.gamma);
    const auto borderRows = static_cast<double>(count);
    Eigen::ArrayXf pulls = Eigen::ArrayXf::Constant(
        errors.size(), static_cast<float>(tuning.alpha1 / static_cast<double>(errors.size())));
    double squares = 0;
    for (const std::size_t row : largestAmong({errors.data(), set.batch.rows()}, count)) {
        squares += errors[row] * errors[row];
        pulls[row] += static_cast<float>(2 * tuning.alpha2 / borderRows) * errors[row];
    }
    const double largest = errors.maxCoeff(&border_.anchor);
    pulls[border_.anchor] += static_cast<float>(tuning.alpha3 * signOf(largest));
    pass.backpropagate(static_cast<float>(sign_) * pulls, gradient);
    return {tuning.alpha1 * errors.mean(), tuning.alpha2 * squares / borderRows,
            tuning.alpha3 * std::abs(largest)};
}

void Loss::findBorder(const TrainingSet& set, std::size_t count) {
    ++rimAge_;
    if (nearRows_ && nearRows_->measure(error_, count, border_))
        return;
    measureBorder(set.batch, error_, count, border_);
    nearRows_.reset();
    if (set.keepsNearRows && rimAge_ >= epochsPerRim && 8 * count < set.batch.rows()) {
        nearRows_ = std::make_shared<const NearRows>(set.batch, error_, count);
        rimAge_ = 0;
    }
}

LossTerms Loss::evaluatePlain(const Network& network, const TrainingSet& set, const Tuning& tuning,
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
    findBorder(set, count);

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

    const double meanError =
        std::inner_product(set.means.begin(), set.means.end(), error_.slope.begin(), error_.offset);
    return {tuning.alpha1 * meanError, tuning.alpha2 * border_.squares / borderRows,
            tuning.alpha3 * std::abs(border_.largest)};
}

} // namespace fenceline
