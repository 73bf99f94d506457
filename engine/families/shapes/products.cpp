#include "engine/families/shapes/products.h"

#include "engine/base/parallel.h"
#include "engine/families/shapes/constancy.h"
#include "engine/measure/effort.h"
#include "engine/measure/thresholds.h"
#include "engine/model/number.h"

namespace fenceline {
namespace {

/// All triples of this many columns are tried. A wider table tries those that are related.
constexpr std::size_t widestSearch = 64;

std::optional<ShapeCandidate> productOf(std::size_t first, std::size_t second, std::size_t result,
                                        const Evidence& evidence) {
    const auto& cells = evidence.sample().columns;
    std::vector<double> ratios;
    for (Eigen::Index row = 0; row < cells[first].size() && ratios.size() < effort::rowsForRatio; ++row)
        if (const double ratio = cells[first][row] * cells[second][row] / cells[result][row];
            std::isnormal(ratio))
            ratios.push_back(ratio);
    std::ranges::sort(ratios);
    // Coarse cells would let anything pass for equal.
    if (ratios.size() < threshold::rowsForRelation ||
        ratios[ratios.size() * 3 / 4] - ratios[ratios.size() / 4] >
            threshold::steadyRatio * std::abs(ratios[ratios.size() / 2]))
        return std::nullopt;
    const auto [low, high] = std::minmax(first, second);
    const Curve curve = low == high ? Curve{Primitive::Square, {{{low, 1}}}}
                                    : Curve{Primitive::Product, {{{low, 1}}}, {{{high, 1}}}};
    for (int digits = 1; digits <= effort::digitsOfFactor; ++digits)
        if (std::optional<ShapeCandidate> rule =
                equalityOn({{result, -roundToDigits(ratios[ratios.size() / 2], digits)}, curvedTerm(curve)},
                           digits * std::log(10), mostWholeUncertainty, evidence);
            rule && std::abs(rule->limit) <= rule->allowance / threshold::offsetOfProduct)
            return rule;
    return std::nullopt;
}

} // namespace

std::vector<ShapeCandidate> proposeProducts(const Evidence& evidence, const Relations& relations,
                                            const Options& options) {
    // A factor that hardly varies would make a product of any straight relation.
    Columns varying = relations.columns();
    std::erase_if(varying, [&](std::size_t column) {
        const Eigen::VectorXd cells = evidence.sample().knownHeights({{column, 1}});
        return quantile(cells, 0.75) - quantile(cells, 0.25) <= chance * std::abs(quantile(cells, 0.5));
    });
    std::vector<std::vector<ShapeCandidate>> found(varying.size());
    parallelFor(varying.size(), [&](std::size_t index) {
        Columns factors = varying.size() <= widestSearch
                              ? varying
                              : relations.explain(varying[index], varying, effort::relatedFactors).columns;
        std::erase(factors, varying[index]);
        for (auto first = factors.begin(); first != factors.end(); ++first)
            for (auto second = first; second != factors.end(); ++second)
                if (options.allows(first == second ? Primitive::Square : Primitive::Product))
                    if (const std::optional<ShapeCandidate> rule =
                            productOf(*first, *second, varying[index], evidence))
                        found[index].push_back(*rule);
    });
    std::vector<ShapeCandidate> rules;
    for (const std::vector<ShapeCandidate>& some : found)
        rules.insert(rules.end(), some.begin(), some.end());
    return rules;
}

} // namespace fenceline
