#include "engine/eql/read_out.h"

#include "engine/eql/pass.h"
#include "engine/model/number.h"

namespace fenceline {
namespace {

Constraint facing(Form form, double bound, bool isBelowRows) {
    return isBelowRows ? Constraint{std::move(form), bound, infinity}
                       : Constraint{std::move(form), -infinity, bound};
}

Constraint readPlain(const Network& network, const TrainingRows& training) {
    const std::vector<Input>& inputs = training.inputs;
    Affine function;
    network.collapse(function);
    const std::size_t main =
        std::ranges::max_element(function.slope, {}, [](double slope) { return std::abs(slope); }) -
        function.slope.begin();
    const double unit = function.slope[main] * inputs[main].scale;
    if (std::abs(function.slope[main]) < 1e-30)
        return {};

    // The weightiest column gets the coefficient 1. Rounding the others turns the line about the data's mean,
    // by far less than one step of training does.
    // Units may all but cancel, and then need as many more digits.
    const int more = inputs.back().curve ? std::max(0, decade(function.slope[main] / Shape::scale)) : 0;
    Form form;
    double atMean = function.offset;
    double formAtMean = 0;
    for (std::size_t index = 0; index < inputs.size(); ++index) {
        const Input& input = inputs[index];
        const double coefficient = roundTo(function.slope[index] * input.scale / unit,
                                           decade(3 * input.scale / inputs[main].scale) - 6 - more);
        if (coefficient != 0)
            form.push_back(input.times(coefficient));
        atMean += function.slope[index] * training.set.means[index];
        formAtMean += coefficient * (input.origin + training.set.means[index] / input.scale);
    }
    std::ranges::stable_sort(form, {}, &Term::column);
    return facing(form, roundTo(formAtMean - atMean / unit, decade(3 / inputs[main].scale) - 4 - more),
                  atMean / unit >= 0);
}

/// Rounds the coefficients, and lets the offset keep the value at the centre.
Argument rounded(Argument sum, std::span<const double> centre) {
    const double before = valueAt(sum.form, centre);
    for (Term& term : sum.form)
        term.coefficient = roundToDigits(term.coefficient, 5);
    const double drift = before - valueAt(sum.form, centre);
    sum.offset = roundTo(sum.offset + (std::isfinite(drift) ? drift : 0), -4) + 0.0;
    return sum;
}

Argument weightedSum(std::span<const Argument> parts, const double* weights, double factor, double offset) {
    Argument sum{{}, offset};
    for (std::size_t index = 0; index < parts.size(); ++index)
        sum = {plus(std::move(sum.form), parts[index].form, factor * weights[index]),
               sum.offset + factor * weights[index] * parts[index].offset};
    return sum;
}

Argument unitOutput(const Network& network, const Shape::Unit& unit, double lift,
                    std::span<const Argument> before, std::span<const double> centre) {
    const double* weights = &network.parameters[unit.first];
    if (!unit.primitive)
        return weightedSum(
            unit.isConstant ? std::span<const Argument>(std::vector(unit.fanIn, Argument{{}, 1})) : before,
            weights, 1, 0);
    const auto sumOf = [&](std::size_t sum) {
        return rounded(weightedSum(before, &network.parameters[unit.weight(0, sum)], 1 / Shape::scale,
                                   network.parameters[unit.bias(sum)] + lift),
                       centre);
    };
    const Curve curve{*unit.primitive, sumOf(0), unit.sums() == 2 ? sumOf(1) : Argument()};
    // Masking may have left a sum with nothing but its bias.
    if (unit.sums() == 2 && curve.first.form.empty() != curve.second.form.empty()) {
        const bool isFirstFixed = curve.first.form.empty();
        return weightedSum({isFirstFixed ? &curve.second : &curve.first, 1},
                           isFirstFixed ? &curve.first.offset : &curve.second.offset, Shape::scale, 0);
    }
    if (curve.first.form.empty())
        return {{}, Shape::scale * apply(curve.primitive, curve.first.offset, curve.second.offset)};
    return {{curvedTerm(curve, Shape::scale)}};
}

Constraint readLayers(const Network& network, const TrainingRows& training) {
    const Pass pass(network, training.set.batch);
    const std::vector<double> centre = training.points.row(training.rows.empty() ? 0 : training.rows.front());
    std::vector<Argument> values;
    for (const Input& input : training.inputs)
        values.push_back({{{input.column, input.scale}}, -input.origin * input.scale});
    const Shape& shape = network.shape();
    for (std::size_t layer = 0; layer < shape.layers.size(); ++layer) {
        std::vector<Argument> next;
        for (const Shape::Unit& unit : shape.layers[layer])
            next.push_back(unitOutput(network, unit, pass.lift(layer, next.size()), values, centre));
        values = std::move(next);
    }
    const double spread = pass.output().maxCoeff() - pass.output().minCoeff();
    if (!(spread > 1e-20))
        return {};
    // Scaled so that the rows span 10, with the sign that makes it an upper bound.
    const double factor = (pass.output().mean() < 0 ? 10 : -10) / spread;
    const Argument function = rounded(weightedSum(values, &network.parameters[shape.outputWeight(0)], factor,
                                                  factor * network.parameters.back()),
                                      centre);
    return function.form.empty() ? Constraint() : upright({function.form, -infinity, 0 - function.offset});
}

} // namespace

Constraint readOut(const Network& network, const TrainingRows& training) {
    return network.shape().isPlain() ? readPlain(network, training) : readLayers(network, training);
}

} // namespace fenceline
