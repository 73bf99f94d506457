#include "engine/families/shapes/products.h"

#include "engine/base/parallel.h"
#include "engine/families/shapes/constancy.h"
#include "engine/model/number.h"

namespace fenceline {
namespace {

/// All triples of this many columns are tried. A wider table tries those that are related.
constexpr std::size_t widestSearch = 64;

std::optional<Rule> productOf(std::size_t first, std::size_t second, std::size_t result,
                              const Evidence& evidence) {
    const auto& cells = evidence.sample().columns;
    std::vector<double> ratios;
    for (Eigen::Index row = 0; row < cells[first].size() && ratios.size() < 32; ++row)
        if (const double ratio = cells[first][row] * cells[second][row] / cells[result][row];
            std::isnormal(ratio))
            ratios.push_back(ratio);
    std::ranges::sort(ratios);
    // Coarse cells would let anything pass for equal.
    if (ratios.size() < 12 || ratios[ratios.size() * 3 / 4] - ratios[ratios.size() / 4] >
                                  0.01 * std::abs(ratios[ratios.size() / 2]))
        return std::nullopt;
    const auto [low, high] = std::minmax(first, second);
    const Curve curve = low == high ? Curve{Primitive::Square, {{{low, 1}}}}
                                    : Curve{Primitive::Product, {{{low, 1}}}, {{{high, 1}}}};
    for (int digits = 1; digits <= 12; ++digits)
        if (std::optional<Rule> rule =
                equalityOn({{result, -roundToDigits(ratios[ratios.size() / 2], digits)}, curvedTerm(curve)},
                           digits * std::log(10), mostWholeBlur, evidence);
            rule && std::abs(rule->limit) <= rule->allowance / 4)
            return rule;
    return std::nullopt;
}

} // namespace

std::vector<Rule> proposeProducts(const Evidence& evidence, const Relations& relations,
                                  const Options& options) {
    // A factor that hardly varies would make a product of any straight relation.
    Columns varying = relations.columns();
    std::erase_if(varying, [&](std::size_t column) {
        const Eigen::VectorXd cells = evidence.sample().knownHeights({{column, 1}});
        return quantile(cells, 0.75) - quantile(cells, 0.25) <= chance * std::abs(quantile(cells, 0.5));
    });
    std::vector<std::vector<Rule>> found(varying.size());
    parallelFor(varying.size(), [&](std::size_t index) {
        Columns factors =
            varying.size() <= widestSearch ? varying : relations.explain(varying[index], varying, 8).columns;
        std::erase(factors, varying[index]);
        for (auto first = factors.begin(); first != factors.end(); ++first)
            for (auto second = first; second != factors.end(); ++second)
                if (options.allows(first == second ? Primitive::Square : Primitive::Product))
                    if (const std::optional<Rule> rule = productOf(*first, *second, varying[index], evidence))
                        found[index].push_back(*rule);
    });
    std::vector<Rule> rules;
    for (const std::vector<Rule>& some : found)
        rules.insert(rules.end(), some.begin(), some.end());
    return rules;
}

} // namespace fenceline
