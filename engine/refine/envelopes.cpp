#include "engine/refine/envelopes.h"

#include "engine/base/parallel.h"
#include "engine/geometry/linear_algebra.h"
#include "engine/refine/edges.h"
#include "engine/refine/simple_numbers.h"

#include <map>

namespace fenceline {
namespace {

using Columns = std::vector<std::size_t>;

struct Combination {
    Columns columns;
    Eigen::VectorXd weights;
    double variance = 1; ///< As a share of what it would be with the columns shuffled.
};

/// The narrowest combinations with one more column. The column must earn its place.
std::vector<Combination> extended(const std::vector<Combination>& shorter, const Columns& columns,
                                  const Eigen::MatrixXd& correlation) {
    constexpr std::size_t kept = 80;
    std::map<Columns, double> toBeat;
    for (const Combination& combination : shorter)
        for (const std::size_t column : columns) {
            if (std::ranges::count(combination.columns, column) > 0)
                continue;
            Columns longer = combination.columns;
            longer.insert(std::ranges::upper_bound(longer, column), column);
            double& variance = toBeat.try_emplace(longer, 1).first->second;
            variance = std::min(variance, combination.variance);
        }
    std::vector<Combination> all;
    for (const auto& [longer, variance] : toBeat) {
        const Eigen::MatrixXd block = correlation(longer, longer);
        const Eigen::VectorXd weights = leastEigenvector(block);
        if (const double own = weights.dot(block * weights); own < 0.9 * variance && own > 1e-14)
            all.push_back({longer, weights, own});
    }
    std::ranges::stable_sort(all, {}, &Combination::variance);
    all.resize(std::min(all.size(), kept));
    return all;
}

Form written(const Combination& combination, const Eigen::VectorXd& deviations,
             const Eigen::MatrixXd& correlation, std::span<const Extent> extents) {
    Form exact;
    for (std::size_t index = 0; index < combination.columns.size(); ++index)
        exact.push_back({combination.columns[index],
                         combination.weights[index] / deviations[combination.columns[index]]});
    const auto isAsNarrow = [&](const Form& form, double within = 1.06) {
        Eigen::VectorXd weights = Eigen::VectorXd::Zero(deviations.size());
        for (const Term& term : form)
            weights[term.column] = term.coefficient * deviations[term.column];
        return weights.dot(correlation * weights) < within * combination.variance * weights.squaredNorm();
    };
    // People's own rules are plain sums, which are worth a try even where they are a little wider.
    if (Form plain = wholeWritings(exact, extents, 1).front().form;
        plain.size() == exact.size() && isAsNarrow(plain, 1.15))
        return plain;
    for (const Writing& writing : wholeWritings(exact, extents, 3))
        if (isAsNarrow(writing.form))
            return writing.form;
    return decimalWriting(exact, weightiest(exact, extents), extents, isAsNarrow);
}

} // namespace

std::vector<Side> findEnvelopes(const RowSet& rows, const std::vector<std::size_t>& columns) {
    const Cells& cells = rows.cells();
    const Eigen::VectorXd deviations = cells.deviations();
    const Eigen::VectorXd scales = (deviations.array() > 0).select(deviations.cwiseInverse(), 0);
    const Eigen::MatrixXd standard =
        (cells.values.rowwise() - cells.values.colwise().mean()) * scales.asDiagonal();
    const Eigen::MatrixXd correlation = standard.transpose() * standard / standard.rows();

    Columns varying = columns;
    std::erase_if(varying, [&](std::size_t column) { return deviations[column] == 0; });
    std::vector<Combination> level;
    for (const std::size_t column : varying)
        level.push_back({{column}});
    std::vector<Combination> all;
    for (std::size_t size = 2; size <= 4 && 8 * size <= cells.rows.size(); ++size) {
        level = extended(level, varying, correlation);
        all.insert(all.end(), level.begin(), level.end());
    }

    std::vector<Side> sides(2 * all.size());
    parallelFor(sides.size(), [&](std::size_t index) {
        const Form form = written(all[index / 2], deviations, correlation, rows.points().extents());
        Side& side =
            sides[index] = {.form = index % 2 == 0 ? form : negated(form), .origin = Origin::RuleSearch};
        // It is judged with about the room that it will be given.
        const std::size_t strays = straysBeyondTail(side.form, rows).size();
        const std::vector<RankedRow> top = rows.top(side.form, strays + 9);
        const Ranking kept = Ranking(top).subspan(strays);
        side.limit = kept[0].height + (cells.rows.size() < 1000 ? 3 : 1) * meanGap(kept, 8);
    });
    return sides;
}

} // namespace fenceline
