#include "engine/families/shapes/envelopes.h"

#include "engine/base/parallel.h"
#include "engine/geometry/linear_algebra.h"
#include "engine/judge/shapes/simple_numbers.h"
#include "engine/judge/shapes/strays.h"
#include "engine/measure/effort.h"
#include "engine/measure/thresholds.h"

#include <set>

namespace fenceline {
namespace {

/// The narrowest combination of the columns, in the plainest numbers that the rows cannot tell from it.
PricedForm narrowest(const Columns& columns, const Evidence& evidence) {
    const PointSet rows = evidence.sample().completeIn(columns);
    if (rows.size() < 2 * threshold::rowsForColumn * columns.size())
        return {};
    Eigen::MatrixXd cells = rows.matrix(columns);
    cells.rowwise() -= cells.colwise().mean().eval();
    const Eigen::MatrixXd triangle = triangleOf(cells);
    const Eigen::VectorXd sizes = triangle.colwise().norm();
    const Eigen::MatrixXd standard = triangle.colwise().normalized();
    if (!(standard.diagonal().array().abs() > threshold::solverTolerance).all())
        return {};
    const Eigen::VectorXd best = leastEigenvector(standard.transpose() * standard);
    Form exact;
    for (Eigen::Index index = 0; index < best.size(); ++index)
        exact.push_back({columns[index], best[index] / sizes[index]});
    std::ranges::sort(exact, {}, &Term::column);

    // An envelope is only worth as much as is refused by it, so one a little wider is as good.
    const auto isAsNarrow = [&, least = (standard * best).norm()](const Form& form) {
        Eigen::VectorXd weights = Eigen::VectorXd::Zero(best.size());
        for (const Term& term : form)
            weights[std::ranges::find(columns, term.column) - columns.begin()] = term.coefficient;
        return form.size() == columns.size() &&
               (triangle * weights).norm() < (1 + chance) * least * weights.cwiseProduct(sizes).norm();
    };
    for (const PricedForm& priced : wholeForms(exact, evidence.extents(), effort::largestWeightOfEnvelope))
        if (isAsNarrow(priced.form))
            return priced;
    return {decimalForm(exact, weightiest(exact, evidence.extents()), evidence.extents(), isAsNarrow),
            static_cast<double>(columns.size() - 1) * priceOfNumber(rows.size())};
}

} // namespace

std::vector<ShapeCandidate> proposeEnvelopes(const Evidence& evidence, const Relations& relations,
                                             const Columns& columns) {
    std::vector<Columns> supports;
    std::set<Columns> seen;
    // The best first choice is not always part of the best whole.
    for (const std::size_t column : columns)
        for (std::size_t rank = 0; rank < effort::startsOfEnvelope; ++rank)
            for (Columns some = relations.explain(column, columns, longestEnvelope - 1, rank).columns;
                 some.size() > 1; some.pop_back()) {
                Columns sorted = some;
                std::ranges::sort(sorted);
                if (seen.insert(sorted).second)
                    supports.push_back(some);
            }

    std::vector<ShapeCandidate> rules(2 * supports.size());
    parallelFor(supports.size(), [&](std::size_t index) {
        const auto [form, cost] = narrowest(supports[index], evidence);
        for (std::size_t side = 0; side < 2 && form.size() > 1; ++side) {
            ShapeCandidate& rule = rules[2 * index + side] = {.form = side == 0 ? form : negated(form)};
            const Edge edge = edgeOf(rule.form, evidence);
            rule.price =
                priceOfColumns(form.size(), columns.size()) + cost + priceOfNumber(evidence.sample().size());
            rule.isSharp = edge.sharpness > rule.price;
            rule.kind = rule.isSharp ? Kind::Rule : Kind::Envelope;
            rule.limit = edge.top + edge.gap; // It is judged with about the margin that it will be given.
        }
    });
    std::erase_if(rules, [](const ShapeCandidate& rule) { return rule.form.empty(); });
    return rules;
}

} // namespace fenceline
