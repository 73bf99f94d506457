#include "engine/eql/explain.h"

#include "engine/eql/pass.h"
#include "engine/eql/training_rows.h"

namespace fenceline {
namespace {

RowList borderRows(const TrainingRows& training, const Network& network, double sign, double gamma) {
    const std::size_t count = training.set.batch.rows();
    const Eigen::ArrayXf errors = static_cast<float>(sign) * Pass(network, training.set.batch).output();
    RowList rows = largestAmong({errors.data(), count}, borderCount(count, gamma));
    for (std::size_t& row : rows)
        row = training.tableRow(row);
    std::ranges::sort(rows);
    return rows;
}

/// From a gradient with respect to the error.
Pull pullOf(const Affine& gradient, double weight, const TrainingRows& training) {
    Pull pull{weight * gradient.offset, meansOf(training.points.extents())};
    for (std::size_t index = 0; index < gradient.slope.size() && gradient.offset != 0; ++index) {
        const Input& input = training.inputs[index];
        if (!input.curve)
            pull.point[input.column] = input.origin + gradient.slope[index] / gradient.offset / input.scale;
    }
    return pull;
}

constexpr std::array alphas{&Tuning::alpha1, &Tuning::alpha2, &Tuning::alpha3};

Explanation explainHead(const HeadState& headState, double penalty, const TrainingRows& training,
                        const Tuning& tuning) {
    const auto [mean, border, anchor] = headState.unweighted;
    Explanation explanation{{tuning.alpha1 * mean, tuning.alpha2 * border, tuning.alpha3 * anchor, penalty},
                            headState.unweighted};
    for (std::size_t term = 0; term < alphas.size(); ++term)
        explanation.pulls[term] = pullOf(headState.pulls[term], tuning.*alphas[term], training);
    explanation.border = headState.border;
    explanation.anchor = headState.border.empty() ? training.tableRow(0) : headState.border.front();
    std::ranges::sort(explanation.border);
    return explanation;
}

} // namespace

Explanation explain(const Snapshot& snapshot, std::size_t network, const Tuning& tuning) {
    const TrainingRows& training = *snapshot.trainingRows[network];
    if (!snapshot.headStates.empty())
        return explainHead(snapshot.headStates[network], snapshot.losses[network].penalty, training, tuning);
    const Network& weights = snapshot.networks[network];
    std::vector<double> gradient(weights.parameters.size());
    Loss loss(training.sign(network));
    Explanation explanation{loss.evaluate(weights, training.set, tuning, gradient)};
    explanation.anchor = training.tableRow(loss.anchor());
    explanation.border = borderRows(training.thinned(8192), weights, training.sign(network), tuning.gamma);

    // The loss itself is asked, with one term at a time.
    for (std::size_t term = 0; term < alphas.size(); ++term) {
        Tuning alone{.alpha1 = 0, .alpha2 = 0, .alpha3 = 0, .gamma = tuning.gamma, .l1 = 0, .l2 = 0};
        alone.*alphas[term] = 1;
        explanation.unweighted[term] = loss.evaluate(weights, training.set, alone, gradient).total();
        explanation.pulls[term] =
            pullOf(loss.pull(), tuning.*alphas[term] * training.sign(network), training);
    }
    return explanation;
}

std::optional<Argument> functionOf(const Snapshot& snapshot, std::size_t network) {
    if (!snapshot.networks[network].shape().isPlain())
        return std::nullopt;
    Affine affine;
    snapshot.networks[network].collapse(affine);
    Argument function{{}, affine.offset};
    for (std::size_t index = 0; const Input& input : snapshot.trainingRows[network]->inputs) {
        const double weight = affine.slope[index++] * input.scale;
        if (weight != 0)
            function.form = plus(std::move(function.form), {input.times(weight)});
        function.offset -= weight * input.origin;
    }
    return function;
}

} // namespace fenceline
