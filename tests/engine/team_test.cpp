#include "engine/eql/explain.h"
#include "engine/learn/learn.h"
#include "engine/study/network_score.h"
#include "tests/support/regions.h"

#include <QTest>

using namespace fenceline;
using namespace fenceline::test;

namespace {

using Epochs = std::vector<std::shared_ptr<const Snapshot>>;

struct Problem {
    explicit Problem(std::uint64_t seed, std::size_t width = 4)
        : random(seed), truth(randomRegion(width, width, random)), rows(rowsIn(truth, 3000, seed)) {}

    double overlapAlone(Options options) const {
        options.refine = false;
        return overlap(truth, learn(pointsOf(rows), options).constraints());
    }

    Random random;
    NamedConstraints truth;
    Rows rows;
};

/// The tuning changes to this one halfway.
Epochs training(const Points& points, const Tuning& later) {
    Epochs epochs;
    learn(points, {.refine = false}, [&](const auto& snapshot) {
        epochs.push_back(snapshot);
        return snapshot->epoch < 200 ? Tuning() : later;
    });
    return epochs;
}

std::vector<Line> headsOf(const Snapshot& snapshot) {
    std::vector<Line> heads = snapshot.lines;
    std::erase_if(heads, [](const Line& line) { return line.id >= mostNetworks; });
    return heads;
}

double shareOutside(const Snapshot& snapshot, const Rows& rows) {
    std::vector<Constraint> lines;
    for (const Line& line : snapshot.lines)
        lines.push_back(line.constraint);
    return 1 - shareInside(lines, rows);
}

} // namespace

class TeamTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void trainedHeadsAreTheRegionAndUntrainedOnesAreNot() {
        for (const std::size_t width : {2, 4, 8}) {
            const Problem problem(width, width);
            const Result result = learn(pointsOf(problem.rows), {.refine = false});
            const double trained = overlap(problem.truth, result.constraints());
            QVERIFY2(trained > 0.94, qPrintable(QString::number(trained)));
            QVERIFY(1 - problem.overlapAlone({.epochs = 1}) > 2 * (1 - trained));
            QVERIFY(2 * halfSpaces(result.constraints()).size() <=
                    3 * halfSpaces(problem.truth.constraints).size());
        }
    }

    static void withoutItsLossTheNetworkFindsNothing() {
        const Problem problem(1, 6);
        const Options idle{.tuning = {.alpha1 = 0, .alpha2 = 0, .alpha3 = 0}};
        QVERIFY(problem.overlapAlone(idle) < 0.8);
        for (const Options& options : {idle, Options{.tuning = {.rate = 1e-8}, .epochs = 1}}) {
            const Result result = learn(pointsOf(problem.rows), options);
            QCOMPARE(result.network.boundsFound, 0U);
            QCOMPARE(std::ranges::count(result.findings, Origin::Head, &Finding::origin), 0);
        }
        const Result trained = learn(pointsOf(problem.rows), {});
        QVERIFY(trained.network.bounds >= 4 && trained.network.boundsFound + 1 >= trained.network.bounds);
        QVERIFY(overlap(problem.truth, networkRegion(trained)) > 0.94);
    }

    static void straysDoNotBendTheHeads() {
        std::vector<double> alone;
        std::vector<double> refined;
        for (std::uint64_t seed = 0; seed < 7; ++seed) {
            Problem problem(seed);
            for (std::size_t row = 0; row < 40; ++row)
                std::ranges::generate(problem.rows[row * 70], [&] { return problem.random.uniform(-2, 12); });
            alone.push_back(problem.overlapAlone({}));
            refined.push_back(overlap(problem.truth, learn(pointsOf(problem.rows), {}).constraints()));
        }
        std::ranges::sort(alone);
        std::ranges::sort(refined);
        QVERIFY(alone[2] > 0.9 && refined[1] > 0.96);
    }

    static void aCutThroughManyColumnsIsFound() {
        constexpr std::size_t width = 24;
        Random random(3);
        Form cut;
        for (std::size_t column = 0; column < width; ++column)
            cut.push_back({column, (column % 2 == 0 ? 1 : -1) * random.uniform(1, 3)});
        const double limit = valueAt(cut, std::vector<double>(width, 5)) + 35;
        Rows rows;
        for (std::vector<double> row(width); rows.size() < 6000;) {
            std::ranges::generate(row, [&] { return random.uniform(0, 10); });
            if (valueAt(cut, row) <= limit)
                rows.push_back(row);
        }
        const std::vector<Constraint> learned = learn(pointsOf(rows), {}).constraints();
        const auto isWide = [](const Constraint& each) { return each.form.size() == width; };
        QCOMPARE(std::ranges::count_if(learned, isWide), 1);
    }

    static void eachSettingActsInTheMiddleOfARun() {
        const Problem problem(2);
        const Points points = pointsOf(problem.rows);
        const auto outside = [&](const Tuning& later) {
            return shareOutside(*training(points, later).back(), problem.rows);
        };
        const double usual = outside({});
        QVERIFY(outside({.alpha1 = 2.5}) > 1.5 * usual);
        QVERIFY(outside({.gamma = 100}) > 2 * usual);
        QVERIFY(outside({.alpha2 = 3}) < usual);
        QVERIFY(outside({.alpha3 = 3}) < usual / 1.5);
        QVERIFY(outside({.l2 = 2}) < usual / 2);

        const auto masked = [&](const Tuning& later) {
            const Snapshot last = *training(points, later).back();
            double zeros = 0;
            for (const Line& head : headsOf(last))
                zeros += static_cast<double>(std::ranges::count(last.networks[head.id].parameters, 0));
            return zeros / static_cast<double>(headsOf(last).size());
        };
        QVERIFY(masked({.mask = 0.2}) > masked({}));
        QVERIFY(masked({.l1 = 0.3}) > masked({.l1 = 0}));
        QVERIFY(masked({}) > masked({.mask = 0}));
    }

    static void theArrowsBalanceAlongTheEdge() {
        const Points points = samplePoints("square");
        const Epochs epochs = training(points, {});
        const std::size_t id =
            std::ranges::max(headsOf(*epochs.back()), {}, [](const Line& head) {
                return head.constraint.form.front().coefficient * head.constraint.form.back().coefficient;
            }).id;
        std::array<double, 3> forces{};
        for (const auto& snapshot : std::span(epochs).last(50)) {
            const Explanation explanation = explain(*snapshot, id, {});
            for (std::size_t term = 0; term < forces.size(); ++term)
                forces[term] += explanation.pulls[term].force / 50;
            // The probes pull at the middle of the face x0 + 2*x1 = 4, and the anchor is a row on it.
            const std::vector<double>& middle = explanation.pulls[0].point;
            QVERIFY(std::abs(middle[0] + 2 * middle[1] - 4) < 1.5 && std::abs(middle[0] - 4.5) < 4);
            QVERIFY(std::abs(explanation.pulls[2].point[0] - points.column(0)[explanation.anchor]) < 1e-3);
        }
        QVERIFY(std::abs(forces[0] + 1) < 0.15);
        QVERIFY(forces[1] + forces[2] > 0.5 && forces[1] + forces[2] < 1.1);
    }
};

QTEST_GUILESS_MAIN(TeamTest)
#include "team_test.moc"
