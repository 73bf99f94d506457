#include "engine/eql/explain.h"

#include "engine/eql/material.h"

namespace fenceline {
namespace {

RowList borderRows(const Material& material, const Affine& error, std::size_t count) {
    const Batch& batch = material.set.batch;
    std::vector<std::pair<double, std::size_t>> ranked(batch.rows());
    for (std::size_t row = 0; row < batch.rows(); ++row) {
        ranked[row].second = material.tableRow(row);
        for (std::size_t input = 0; input < batch.width(); ++input)
            ranked[row].first -= error.slope[input] * batch.column(input)[row];
    }
    std::ranges::nth_element(ranked, ranked.begin() + static_cast<std::ptrdiff_t>(count) - 1);
    RowList rows(count);
    std::ranges::transform(std::span(ranked).first(count), rows.begin(),
                           &std::pair<double, std::size_t>::second);
    std::ranges::sort(rows);
    return rows;
}

} // namespace

Explanation explain(const Snapshot& snapshot, std::size_t network, const Tuning& tuning) {
    const Material& material = *snapshot.material;
    const Network& weights = snapshot.networks[network];
    std::vector<double> gradient(weights.parameters.size());
    Loss loss(material.sign(network));
    Explanation explanation{loss.evaluate(weights, material.set, tuning, gradient)};
    explanation.anchor = material.tableRow(loss.anchor());
    explanation.border =
        borderRows(material, loss.error(), borderCount(material.set.batch.rows(), tuning.gamma));

    // The loss itself is asked, with one term at a time.
    constexpr std::array alphas{&Tuning::alpha1, &Tuning::alpha2, &Tuning::alpha3};
    for (std::size_t term = 0; term < alphas.size(); ++term) {
        Tuning alone{.alpha1 = 0, .alpha2 = 0, .alpha3 = 0, .gamma = tuning.gamma, .l1 = 0, .l2 = 0};
        alone.*alphas[term] = 1;
        explanation.unweighted[term] = loss.evaluate(weights, material.set, alone, gradient).total();
        const Affine& pull = loss.pull();
        explanation.pulls[term] = {tuning.*alphas[term] * material.sign(network) * pull.offset,
                                   meansOf(material.points.extents())};
        for (std::size_t index = 0; index < material.inputs.size() && pull.offset != 0; ++index) {
            const Input& input = material.inputs[index];
            explanation.pulls[term].point[input.column] =
                input.origin + pull.slope[index] / pull.offset / input.scale;
        }
    }
    return explanation;
}

} // namespace fenceline
