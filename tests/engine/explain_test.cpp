#include "engine/data/reshape.h"
#include "engine/eql/explain.h"
#include "engine/eql/landscape.h"
#include "engine/geometry/likeness.h"
#include "engine/learn/learn.h"
#include "engine/samples/samples.h"
#include "tests/support/regions.h"

#include <QTest>

using namespace fenceline;
using namespace fenceline::test;

namespace {

std::vector<std::shared_ptr<const Snapshot>> training(const Points& points, const Options& options,
                                                      const Guidance& guidance = {}) {
    std::vector<std::shared_ptr<const Snapshot>> epochs;
    const auto observer = [&](const auto& snapshot) {
        epochs.push_back(snapshot);
        return options.tuning;
    };
    learn(points, options, observer, {}, guidance);
    return epochs;
}

/// Each arrow is a force at a point, which is all that it takes to rebuild its term's gradient.
std::vector<double> sumOfArrows(const Snapshot& snapshot, std::size_t id, const Explanation& explanation) {
    const TrainingRows& training = *snapshot.trainingRows[id];
    Affine sum{std::vector<double>(training.inputs.size())};
    for (const Pull& pull : explanation.pulls) {
        sum.offset += training.sign(id) * pull.force;
        for (std::size_t index = 0; index < sum.slope.size(); ++index) {
            const Input& input = training.inputs[index];
            sum.slope[index] +=
                training.sign(id) * pull.force * (pull.point[input.column] - input.origin) * input.scale;
        }
    }
    std::vector<double> gradient(snapshot.networks[id].parameters.size());
    snapshot.networks[id].backpropagate(sum, gradient);
    return gradient;
}

} // namespace

class ExplainTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theArrowsAddUpToTheGradient() {
        const Options options{.method = Method::Paper,
                              .tuning = {.alpha1 = 1.3, .alpha3 = 0.8, .l1 = 0, .l2 = 0},
                              .direction = Direction::Both};
        const auto epochs = training(samplePoints("cube"), options);
        for (const std::size_t epoch : {0, 30, 399})
            for (const std::size_t id : {0, 7}) {
                const Snapshot& snapshot = *epochs[epoch];
                const Explanation explanation = explain(snapshot, id, options.tuning);
                const std::vector<double> arrows = sumOfArrows(snapshot, id, explanation);
                std::vector<double> gradient(arrows.size());
                Loss(snapshot.trainingRows[id]->sign(id))
                    .evaluate(snapshot.networks[id], snapshot.trainingRows[id]->set, options.tuning,
                              gradient);
                for (std::size_t index = 0; index < arrows.size(); ++index)
                    QVERIFY(std::abs(arrows[index] - gradient[index]) <
                            1e-6 * (1 + std::abs(gradient[index])));
                QCOMPARE(explanation.pulls[0].force, 1.3);
                QCOMPARE(1.3 * explanation.unweighted[0], explanation.terms.mean);
            }
    }

    static void theBorderAndTheAnchorAreTheOutermostRows() {
        const Points points = samplePoints("square").without(RowList{0, 1, 2});
        const Snapshot snapshot = *training(points, {.method = Method::Paper, .epochs = 50}).back();
        const Explanation explanation = explain(snapshot, 0, {});
        const Form form = halfSpaces(snapshot.lines[0].constraint).front().form;
        RowList ranked = points.spread(points.rows());
        std::ranges::sort(ranked, std::greater(), [&](std::size_t row) { return points.valueOf(form, row); });
        ranked.resize(30);
        QCOMPARE(explanation.anchor, points.tableRow(ranked.front()));
        QVERIFY(std::abs(explanation.pulls[2].point[0] - points.column(0)[ranked.front()]) < 1e-4);
        std::ranges::sort(ranked);
        QCOMPARE(explanation.border, points.tableRows(ranked));
    }

    static void theLandscapeIsTheLoss() {
        const Options options{.method = Method::Paper, .direction = Direction::Both, .epochs = 60};
        const Snapshot snapshot = *training(samplePoints("circle"), options).back();
        for (std::size_t id = 0; id < snapshot.networks.size(); ++id) {
            const PolarLine polar = polarLineOf(snapshot, id);
            const LossTerms terms = explain(snapshot, id, options.tuning).terms;
            const double mapped = LossProfile(*snapshot.trainingRows[id], polar.angle, 5)
                                      .loss(polar.offset, polar.steepness, options.tuning);
            QVERIFY(std::abs(mapped + terms.penalty - terms.total()) < 1e-3 * (1 + std::abs(mapped)));
        }
    }

    static void aFlatNetworksValleyLiesFurtherOut() {
        const Snapshot snapshot =
            *training(samplePoints("circle"), {.method = Method::Paper, .epochs = 1}).back();
        const LossProfile profile(*snapshot.trainingRows[0], 1, 5);
        const auto valleyAt = [&](double steepness) {
            double offset = 0;
            while (profile.loss(offset + 0.05, steepness, {}) < profile.loss(offset, steepness, {}))
                offset += 0.05;
            return offset;
        };
        QVERIFY(valleyAt(0.05) > 1.3 * profile.reach() && valleyAt(20) < profile.reach());
    }

    static void theFirstNetworkStartsFromADrawnLine() {
        const Constraint drawn{{{0, -0.5}, {1, 1}}, -infinity, 16};
        for (const Method method : {Method::Paper, Method::Discover}) {
            const Constraint first =
                training(samplePoints("square"), {.method = method, .tuning = {.rate = 1e-8}, .epochs = 1},
                         {.start = drawn})
                    .front()
                    ->lines.front()
                    .constraint;
            QCOMPARE(first.form, drawn.form);
            QVERIFY(std::abs(first.upper - 16) < 1e-3);
        }
    }

    static void overlapAgreesWithExactSampling() {
        for (std::uint64_t seed = 0; seed < 4; ++seed) {
            Random random(seed);
            const NamedConstraints truth = randomRegion(2 + seed, 3, random);
            std::vector<Constraint> learned = truth.constraints;
            learned.pop_back();
            learned.front().upper = 8;
            const Points points = pointsOf(rowsIn(truth, 600, seed));
            const double estimate = overlapWith([&](auto point) { return holdAt(truth.constraints, point); },
                                                [&](auto point) { return holdAt(learned, point); }, points);
            QVERIFY(std::abs(estimate - overlap(truth, learned)) < 0.035);
            const EdgeTally all = edgesFound(truth.constraints, truth.constraints, points);
            QCOMPARE(all.found, all.all);
        }
    }

    static void roughRowsAreAsAskedFor() {
        const NamedConstraints box = parseConstraints("0 <= x <= 10; 0 <= y <= 10");
        const auto inside = [&](double noise, double strays) {
            return shareInside(box.constraints,
                               rowsOf(pointsOf(roughened(generate(box, 4000, 1), noise, strays, 1))));
        };
        QCOMPARE(inside(0, 0), 1);
        QVERIFY(std::abs(inside(0, 20) - 0.85) < 0.02); // A quarter of the strays fall inside.
        QVERIFY(std::abs(inside(2, 0) - 0.968) < 0.01);
    }
};

QTEST_GUILESS_MAIN(ExplainTest)
#include "explain_test.moc"
