#include "engine/eql/network.h"

#include "engine/base/random.h"

namespace fenceline {

Shape::Shape(std::size_t inputCount, std::span<const Primitive> primitives, std::size_t unitsOfEachKind,
             std::size_t layerCount)
    : inputs(inputCount) {
    std::vector<Unit> layer(unitsOfEachKind);
    layer.insert(layer.end(), unitsOfEachKind, {.isConstant = true});
    for (const Primitive primitive : primitives)
        layer.insert(layer.end(), unitsOfEachKind, {primitive});
    while (layers.size() < layerCount) {
        for (Unit& unit : layer) {
            unit.first = isBias.size();
            unit.fanIn = layers.empty() ? inputs : layer.size();
            for (std::size_t sum = 0; sum < unit.sums(); ++sum) {
                isBias.insert(isBias.end(), unit.fanIn, false);
                isBias.insert(isBias.end(), unit.primitive ? 1 : 0, true);
            }
        }
        layers.push_back(layer);
    }
    isBias.insert(isBias.end(), layer.size(), false);
    isBias.push_back(true);
}

Network::Network(std::shared_ptr<const Shape> shape, double bias, Random& random) : shape_(std::move(shape)) {
    const std::size_t width = shape_->layers.back().size();
    const auto fillUpTo = [&](std::size_t end, std::size_t from, std::size_t to) {
        const double limit = std::sqrt(6 / static_cast<double>(from + to));
        while (parameters.size() < end)
            parameters.push_back(random.uniform(-limit, limit));
    };
    for (const std::vector<Shape::Unit>& layer : shape_->layers)
        fillUpTo(&layer == &shape_->layers.back() ? shape_->outputWeight(0) : (&layer + 1)->front().first,
                 layer.front().fanIn, width);
    fillUpTo(shape_->outputWeight(width), width, 1);
    parameters.push_back(bias);
}

void Network::aimAt(const Affine& function, double constantWeight) {
    const std::vector<Shape::Unit>& units = shape_->layers.front();
    const double share = 1 / std::sqrt(static_cast<double>(units.size()) / 2);
    for (std::size_t index = 0; index < units.size(); ++index) {
        parameters[shape_->outputWeight(index)] = units[index].isConstant ? constantWeight : share;
        for (std::size_t input = 0; input < inputs(); ++input) {
            double& weight = parameters[units[index].weight(input)];
            weight = units[index].isConstant ? std::abs(weight) / 2 : function.slope[input] * share;
        }
    }
    parameters[bias()] = function.offset;
}

void Network::collapse(Affine& function) const {
    const std::vector<Shape::Unit>& units = shape_->layers.front();
    const double* output = &parameters[bias() - units.size()];
    function.slope.assign(inputs(), 0);
    function.offset = parameters[bias()];
    for (std::size_t index = 0; index < units.size(); ++index)
        for (std::size_t input = 0; input < function.slope.size(); ++input)
            (units[index].isConstant ? function.offset : function.slope[input]) +=
                parameters[units[index].first + input] * output[index];
}

void Network::backpropagate(const Affine& outer, std::span<double> gradient) const {
    const std::vector<Shape::Unit>& units = shape_->layers.front();
    const std::size_t output = bias() - units.size();
    for (std::size_t index = 0; index < units.size(); ++index) {
        double towardOutput = 0;
        for (std::size_t input = 0; input < outer.slope.size(); ++input) {
            const double pull = units[index].isConstant ? outer.offset : outer.slope[input];
            gradient[units[index].first + input] = pull * parameters[output + index];
            towardOutput += pull * parameters[units[index].first + input];
        }
        gradient[output + index] = towardOutput;
    }
    gradient[bias()] = outer.offset;
}

} // namespace fenceline
