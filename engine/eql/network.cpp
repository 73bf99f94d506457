#include "engine/eql/network.h"

#include "engine/random.h"

#include <numbers>

namespace fenceline {

Network::Network(std::size_t inputs, double bias, Random& random) : inputs_(inputs) {
    const auto addLayer = [&](std::size_t from, std::size_t to) {
        const double limit = std::sqrt(6 / static_cast<double>(from + to));
        for (std::size_t weight = 0; weight < from * to; ++weight)
            parameters.push_back(random.uniform(-limit, limit));
    };
    addLayer(inputs, units);
    addLayer(units, 1);
    parameters.push_back(bias);
}

void Network::aimAt(const Affine& function, double constantWeight) {
    for (std::size_t unit = 0; unit < units; ++unit) {
        const bool isIdentity = unit < identityUnits;
        parameters[outputWeight(unit)] = isIdentity ? std::numbers::sqrt2 / 2 : constantWeight;
        for (std::size_t input = 0; input < inputs_; ++input) {
            double& weight = parameters[inputWeight(input, unit)];
            weight = isIdentity ? function.slope[input] * std::numbers::sqrt2 / 2 : std::abs(weight) / 2;
        }
    }
    parameters[bias()] = function.offset;
}

void Network::collapse(Affine& function) const {
    function.slope.assign(inputs_, 0);
    function.offset = parameters[bias()];
    for (std::size_t unit = 0; unit < units; ++unit)
        for (std::size_t input = 0; input < inputs_; ++input)
            (unit < identityUnits ? function.slope[input] : function.offset) +=
                parameters[inputWeight(input, unit)] * parameters[outputWeight(unit)];
}

void Network::backpropagate(const Affine& outer, std::span<double> gradient) const {
    for (std::size_t unit = 0; unit < units; ++unit) {
        double towardOutput = 0;
        for (std::size_t input = 0; input < inputs_; ++input) {
            const double pull = unit < identityUnits ? outer.slope[input] : outer.offset;
            gradient[inputWeight(input, unit)] = pull * parameters[outputWeight(unit)];
            towardOutput += pull * parameters[inputWeight(input, unit)];
        }
        gradient[outputWeight(unit)] = towardOutput;
    }
    gradient[bias()] = outer.offset;
}

} // namespace fenceline
