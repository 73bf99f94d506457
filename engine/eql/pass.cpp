#include "engine/eql/pass.h"

namespace fenceline {
namespace {

using Values = Eigen::ArrayXf;

constexpr auto headScale = static_cast<float>(Shape::scale);
constexpr float leastArgument = 0.1F;
constexpr float largestExponent = 3;

/// The value, and its slope.
std::pair<Values, Values> bend(Primitive primitive, const Values& sum) {
    switch (primitive) {
    case Primitive::Square: return {sum.square(), 2 * sum};
    case Primitive::Sin: return {sum.sin(), sum.cos()};
    case Primitive::Log: return {sum.log(), sum.inverse()};
    case Primitive::Sqrt: return {sum.sqrt(), 0.5F * sum.rsqrt()};
    case Primitive::Reciprocal: return {sum.inverse(), -sum.square().inverse()};
    case Primitive::Exp: {
        const Values value = sum.exp();
        return {value, value};
    }
    default: {
        const Values value = (1 + (-sum).exp()).inverse();
        return {value, value * (1 - value)};
    }
    }
}

} // namespace

Pass::Pass(const Network& network, const Batch& batch)
    : network_(network), inputs_(batch.rows(), batch.width()) {
    for (Eigen::Index input = 0; input < inputs_.cols(); ++input)
        std::copy_n(batch.column(input), batch.rows(), inputs_.col(input).begin());
    const Shape& shape = network.shape();
    for (const std::vector<Shape::Unit>& units : shape.layers) {
        Layer layer{Eigen::MatrixXf(inputs_.rows(), units.size()),
                    Eigen::MatrixXf(inputs_.rows(), 2 * units.size()), std::vector<double>(units.size()),
                    std::vector<Eigen::Index>(units.size())};
        for (Eigen::Index index = 0; index < std::ssize(units); ++index)
            activate(units[index], layers_.empty() ? inputs_ : layers_.back().values, index, layer);
        layers_.push_back(std::move(layer));
    }
    const Eigen::VectorXf weights =
        weightsOf({.first = shape.outputWeight(0), .fanIn = shape.layers.back().size()}, 0);
    output_ = (layers_.back().values * weights).array() + static_cast<float>(network.parameters.back());
}

Eigen::VectorXf Pass::weightsOf(const Shape::Unit& unit, std::size_t sum) const {
    return Eigen::Map<const Eigen::VectorXd>(&network_.parameters[unit.weight(0, sum)],
                                             static_cast<Eigen::Index>(unit.fanIn))
        .cast<float>();
}

void Pass::activate(const Shape::Unit& unit, const Eigen::MatrixXf& before, Eigen::Index index,
                    Layer& layer) const {
    auto value = layer.values.col(index).array();
    auto slope = layer.slopes.col(2 * index).array();
    if (!unit.primitive) {
        value = unit.isConstant ? Values::Constant(before.rows(), weightsOf(unit, 0).sum())
                                : Values(before * weightsOf(unit, 0));
        slope = 1;
        return;
    }
    const auto sumOf = [&](std::size_t sum) -> Values {
        return (before * weightsOf(unit, sum)).array() / headScale +
               static_cast<float>(network_.parameters[unit.bias(sum)]);
    };
    Values sum = sumOf(0);
    float lift = 0;
    if (isPartial(*unit.primitive))
        lift = std::max(0.0F, leastArgument - sum.minCoeff(&layer.extremeRows[index]));
    else if (unit.primitive == Primitive::Exp)
        lift = std::min(0.0F, largestExponent - sum.maxCoeff(&layer.extremeRows[index]));
    sum += lift;
    layer.lifts[index] = lift;
    if (unit.primitive == Primitive::Product) {
        slope = sumOf(1);
        layer.slopes.col(2 * index + 1) = sum;
        value = headScale * sum * slope;
    } else {
        const auto [bent, rate] = bend(*unit.primitive, sum);
        value = headScale * bent;
        slope = rate;
    }
}

Eigen::VectorXf Pass::Layer::pullOnSum(const Eigen::MatrixXf& pulls, Eigen::Index unit,
                                       std::size_t sum) const {
    Eigen::VectorXf pull =
        pulls.col(unit).cwiseProduct(slopes.col(2 * unit + static_cast<Eigen::Index>(sum)));
    // A lift moves with the extreme row's sum, and against it.
    pull[extremeRows[unit]] -= lifts[unit] != 0 ? pull.sum() : 0;
    return pull;
}

void Pass::backpropagate(const Eigen::ArrayXf& outer, std::span<double> gradient) const {
    const Shape& shape = network_.shape();
    const auto write = [&](std::size_t first, const Eigen::VectorXf& slopes) {
        std::ranges::copy(slopes, &gradient[first]);
    };
    gradient.back() = outer.sum();
    write(shape.outputWeight(0), layers_.back().values.transpose() * outer.matrix());
    Eigen::MatrixXf pulls =
        outer.matrix() *
        weightsOf({.first = shape.outputWeight(0), .fanIn = shape.layers.back().size()}, 0).transpose();
    for (std::size_t depth = layers_.size(); depth-- > 0;) {
        const Layer& layer = layers_[depth];
        const Eigen::MatrixXf& before = depth == 0 ? inputs_ : layers_[depth - 1].values;
        Eigen::MatrixXf earlier = Eigen::MatrixXf::Zero(before.rows(), depth == 0 ? 0 : before.cols());
        for (Eigen::Index index = 0; index < pulls.cols(); ++index) {
            const Shape::Unit& unit = shape.layers[depth][index];
            for (std::size_t sum = 0; sum < unit.sums(); ++sum) {
                const Eigen::VectorXf pull = layer.pullOnSum(pulls, index, sum);
                write(unit.weight(0, sum), unit.isConstant
                                               ? Eigen::VectorXf::Constant(before.cols(), pull.sum())
                                               : Eigen::VectorXf(before.transpose() * pull));
                if (unit.primitive)
                    gradient[unit.bias(sum)] = headScale * pull.sum();
                if (depth > 0 && !unit.isConstant)
                    earlier.noalias() += pull * weightsOf(unit, sum).transpose();
            }
        }
        pulls = std::move(earlier);
    }
}

} // namespace fenceline
