#pragma once

#include "engine/eql/kernels.h"

namespace fenceline {

class Random;

/// The paper's equation learner: the inputs, a symbolic layer of two identity units and two constant units,
/// and one linear output with a bias. A constant unit is the sum of its incoming weights.
class Network {
public:
    static constexpr std::size_t units = 4;
    static constexpr std::size_t identityUnits = 2;

    /// Xavier-uniform weights.
    Network(std::size_t inputs, double bias, Random& random);

    /// Makes f this function, plus what the constant units add when each has this output weight.
    void aimAt(const Affine& function, double constantWeight);

    std::size_t inputs() const { return inputs_; }
    std::size_t inputWeight(std::size_t input, std::size_t unit) const { return unit * inputs_ + input; }
    std::size_t outputWeight(std::size_t unit) const { return units * inputs_ + unit; }
    std::size_t bias() const { return parameters.size() - 1; }

    /// Multiplies the layers out into f(x).
    void collapse(Affine& function) const;

    /// Turns a gradient with respect to f's slope and offset into one with respect to the parameters.
    void backpropagate(const Affine& outer, std::span<double> gradient) const;

    /// The weights of both layers, then the bias.
    std::vector<double> parameters;

private:
    std::size_t inputs_;
};

} // namespace fenceline
