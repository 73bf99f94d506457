#include "engine/eql/run.h"

#include <cmath>

namespace fenceline {

Run::Run(Network network, double sign, std::size_t epochsBefore)
    : network_(std::move(network)), loss_(sign), epoch_(epochsBefore), gradient_(network_.parameters.size()),
      mean_(gradient_), square_(gradient_) {}

void Run::step(const TrainingSet& set, const Tuning& tuning) {
    constexpr double meanDecay = 0.9;
    constexpr double squareDecay = 0.999;

    ++epoch_;
    terms_ = loss_.evaluate(network_, set, tuning, gradient_);
    meanBias_ *= meanDecay;
    squareBias_ *= squareDecay;
    const double rate = tuning.rate * std::sqrt(1 - squareBias_) / (1 - meanBias_);

    for (std::size_t index = 0; index < gradient_.size(); ++index) {
        double& parameter = network_.parameters[index];
        const bool isMaskable = tuning.mask > 0 && !network_.shape().isBias[index];
        if (isMaskable && parameter == 0)
            continue;
        const double slope = gradient_[index];
        mean_[index] = meanDecay * mean_[index] + (1 - meanDecay) * slope;
        square_[index] = squareDecay * square_[index] + (1 - squareDecay) * slope * slope;
        parameter -= rate * mean_[index] / (std::sqrt(square_[index]) + 1e-7);
        if (isMaskable && std::abs(parameter) < tuning.mask)
            parameter = 0;
    }
}

} // namespace fenceline
