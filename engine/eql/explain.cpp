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

} // namespace

Explanation explain(const Snapshot& snapshot, std::size_t network, const Tuning& tuning) {
    const Material& material = *snapshot.material;
    const Network& weights = snapshot.networks[network];
    std::vector<double> gradient(weights.parameters.size());
    Loss loss(material.sign(network));
    Explanation explanation{loss.evaluate(weights, material.set, tuning, gradient)};
    explanation.anchor = material.tableRow(loss.anchor());
    explanation.border = borderRows(material.thinned(8192), weights, material.sign(network), tuning.gamma);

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
