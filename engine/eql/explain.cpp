#include "engine/eql/explain.h"

#include "engine/eql/material.h"
#include "engine/eql/pass.h"

namespace fenceline {
namespace {

RowList borderRows(const Material& material, const Network& network, double sign, double gamma) {
    const std::size_t count = material.set.batch.rows();
    const Eigen::ArrayXf errors = static_cast<float>(sign) * Pass(network, material.set.batch).output();
    RowList rows = largestAmong({errors.data(), count}, borderCount(count, gamma));
    for (std::size_t& row : rows)
        row = material.tableRow(row);
    std::ranges::sort(rows);
    return rows;
}

/// From a gradient with respect to the error.
Pull pullOf(const Affine& gradient, double weight, const Material& material) {
    Pull pull{weight * gradient.offset, meansOf(material.points.extents())};
    for (std::size_t index = 0; index < gradient.slope.size() && gradient.offset != 0; ++index) {
        const Input& input = material.inputs[index];
        pull.point[input.column] = input.origin + gradient.slope[index] / gradient.offset / input.scale;
    }
    return pull;
}

constexpr std::array alphas{&Tuning::alpha1, &Tuning::alpha2, &Tuning::alpha3};

Explanation explainHead(const Strain& strain, double penalty, const Material& material,
                        const Tuning& tuning) {
    const auto [mean, border, anchor] = strain.unweighted;
    Explanation explanation{{tuning.alpha1 * mean, tuning.alpha2 * border, tuning.alpha3 * anchor, penalty},
                            strain.unweighted};
    for (std::size_t term = 0; term < alphas.size(); ++term)
        explanation.pulls[term] = pullOf(strain.pulls[term], tuning.*alphas[term], material);
    explanation.border = strain.border;
    explanation.anchor = strain.border.empty() ? material.tableRow(0) : strain.border.front();
    std::ranges::sort(explanation.border);
    return explanation;
}

} // namespace

Explanation explain(const Snapshot& snapshot, std::size_t network, const Tuning& tuning) {
    const Material& material = *snapshot.materials[network];
    if (!snapshot.strains.empty())
        return explainHead(snapshot.strains[network], snapshot.losses[network].penalty, material, tuning);
    const Network& weights = snapshot.networks[network];
    std::vector<double> gradient(weights.parameters.size());
    Loss loss(material.sign(network));
    Explanation explanation{loss.evaluate(weights, material.set, tuning, gradient)};
    explanation.anchor = material.tableRow(loss.anchor());
    explanation.border = borderRows(material.thinned(8192), weights, material.sign(network), tuning.gamma);

    // The loss itself is asked, with one term at a time.
    for (std::size_t term = 0; term < alphas.size(); ++term) {
        Tuning alone{.alpha1 = 0, .alpha2 = 0, .alpha3 = 0, .gamma = tuning.gamma, .l1 = 0, .l2 = 0};
        alone.*alphas[term] = 1;
        explanation.unweighted[term] = loss.evaluate(weights, material.set, alone, gradient).total();
        explanation.pulls[term] =
            pullOf(loss.pull(), tuning.*alphas[term] * material.sign(network), material);
    }
    return explanation;
}

} // namespace fenceline
