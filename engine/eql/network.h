#pragma once

#include "engine/eql/kernels.h"
#include "engine/model/form.h"

#include <optional>

namespace fenceline {

class Random;

/// The layout of an equation learner: the inputs, symbolic layers, and one linear output with a bias. The
/// paper's has one layer, of two identity units and two constant units.
struct Shape {
    /// An identity unit is the weighted sum of the layer before it, and a constant unit the sum of those
    /// weights alone. A curved unit applies its primitive to such a sum with a bias, or for a product to two.
    struct Unit {
        std::optional<Primitive> primitive;
        bool isConstant = false;
        std::size_t first = 0; ///< Where its parameters start.
        std::size_t fanIn = 0;

        std::size_t sums() const { return primitive == Primitive::Product ? 2 : 1; }
        std::size_t weight(std::size_t from, std::size_t sum = 0) const {
            return first + sum * (fanIn + 1) + from;
        }
        std::size_t bias(std::size_t sum = 0) const { return weight(fanIn, sum); }
    };

    /// The paper's constants suit values of about this size, so curved units take their sums in it, and give
    /// it back.
    static constexpr double scale = 10;

    explicit Shape(std::size_t inputCount, std::span<const Primitive> primitives = {},
                   std::size_t unitsOfEachKind = 2, std::size_t layerCount = 1);

    /// One layer without curves, which has a far quicker way to train.
    bool isPlain() const { return layers.size() == 1 && !layers[0].back().primitive; }
    std::size_t outputWeight(std::size_t unit) const {
        return isBias.size() - 1 - layers.back().size() + unit;
    }

    std::size_t inputs;
    std::vector<std::vector<Unit>> layers;
    std::vector<bool> isBias; ///< For each parameter. Biases are neither penalised nor masked.
};

class Network {
public:
    /// Xavier-uniform weights.
    Network(std::shared_ptr<const Shape> shape, double bias, Random& random);

    const Shape& shape() const { return *shape_; }
    std::size_t inputs() const { return shape_->inputs; }
    std::size_t bias() const { return parameters.size() - 1; }

    // These are for a plain network.
    /// Makes f this function, plus what the constant units add when each has this output weight.
    void aimAt(const Affine& function, double constantWeight);
    /// Multiplies the layers out into f(x).
    void collapse(Affine& function) const;
    /// Turns a gradient with respect to f's slope and offset into one with respect to the parameters.
    void backpropagate(const Affine& outer, std::span<double> gradient) const;

    /// Each layer's in turn, the output's weights, and its bias.
    std::vector<double> parameters;

private:
    std::shared_ptr<const Shape> shape_;
};

} // namespace fenceline
