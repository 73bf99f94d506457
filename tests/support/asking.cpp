#include "tests/support/asking.h"

#include "engine/geometry/viewport.h"
#include "engine/learn/learn.h"
#include "engine/samples/samples.h"
#include "engine/study/question.h"
#include "tests/support/regions.h"

namespace fenceline::test {

Errors errorsOfAsking(bool isProposed, std::uint64_t seed) {
    const NamedConstraints truth = parseConstraints(findSample("sparse-square").region);
    const Points first = samplePoints("sparse-square", seed);
    const Viewport plot = columnView(first, std::array<std::size_t, 2>{0, 1});
    Rows rows = rowsOf(first);
    Guidance known;
    Random random(seed, 1);
    Result result = learn(first, {});
    const double before = 1 - overlap(truth, result.constraints());
    for (int asked = 0; asked < 30; ++asked) {
        const Point anywhere = plot.pointAt({random.uniform(-1, 1), random.uniform(-1, 1), 0});
        const Point question =
            isProposed ? nextQuestion(result.constraints(), pointsOf(rows), known.infeasible, seed)
                             .value_or(anywhere)
                       : anywhere;
        if (holdAt(truth.constraints, question))
            rows.push_back(question);
        else
            known.infeasible.push_back({0, question});
        if (isProposed || asked == 29)
            result = learn(pointsOf(rows), {}, {}, {}, known);
    }
    return {before, 1 - overlap(truth, result.constraints())};
}

} // namespace fenceline::test
