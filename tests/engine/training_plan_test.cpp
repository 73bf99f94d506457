#include "engine/eql/landscape.h"
#include "engine/geometry/likeness.h"
#include "engine/learn/learn.h"
#include "engine/measure/slack.h"
#include "engine/samples/samples.h"
#include "tests/support/support.h"

#include <QTest>

using namespace fenceline;
using namespace fenceline::test;

namespace {

struct Watched {
    Result result;
    std::vector<std::shared_ptr<const Snapshot>> epochs;
};

Watched watch(const Points& points, const Options& options, const TrainingPlan& plan = {}) {
    Watched watched;
    const Observer observer = [&](const std::shared_ptr<const Snapshot>& snapshot) {
        if (snapshot->stage == Stage::Training)
            watched.epochs.push_back(snapshot);
        return options.tuning;
    };
    watched.result = learn(points, options, observer, {}, {.plan = plan});
    return watched;
}

/// The percentage of rows beyond the mean line, over some draws of the square.
double errorWith(Method method, const Tuning& tuning) {
    double beyond = 0;
    double lines = 0;
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        const Points points = samplePoints("square", seed);
        for (const Finding& finding : learn(points, {method, tuning, false}).findings)
            if (finding.origin == Origin::Head) {
                beyond += 100 * static_cast<double>(finding.violations) / static_cast<double>(points.rows());
                ++lines;
            }
    }
    return beyond / lines;
}

} // namespace

class TrainingPlanTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void trainingGoesOnFromEarlierWeights() {
        for (const Method method : {Method::Paper, Method::Discover}) {
            Options options{method};
            const auto from = watch(samplePoints("square"), options).epochs.at(119);
            options.tuning.gamma = 8;
            // Other rows, as after painting.
            const Watched later = watch(samplePoints("square", 1), options, {from});
            const Snapshot& first = *later.epochs.front();
            QCOMPARE(first.epoch, 120U);
            QCOMPARE(later.epochs.back()->epoch, 520U);
            for (const Line& line : from->lines)
                if (line.id < mostNetworks) {
                    const auto same = std::ranges::find(first.lines, line.id, &Line::id);
                    QVERIFY(same != first.lines.end());
                    for (const std::vector<double>& corner : Rows{{-5, -5}, {25, -5}, {25, 25}})
                        QVERIFY(std::abs(slackOf(line.constraint, valueAt(line.constraint.form, corner)) -
                                         slackOf(same->constraint, valueAt(same->constraint.form, corner))) <
                                0.01);
                }
            VERIFY_CONTAINS(later.result.notes.front().c_str(), "epoch 520");
            QVERIFY(method == Method::Paper || texts(later.result).contains("x0 + 2*x1 >= 4"));
        }
    }

    static void onlyASteeredCourseOutlastsItsEpochs() {
        const auto epochsWith = [](const TrainingPlan& plan, std::size_t& epoch) {
            const Observer observer = [&](const std::shared_ptr<const Snapshot>& snapshot) {
                epoch = snapshot->epoch;
                return Tuning{.gamma = epoch < 20 ? 5.0 : 9.0};
            };
            learn(samplePoints("square"), {.epochs = 50}, observer, {}, {.plan = plan});
            return epoch;
        };
        std::size_t epoch = 0;
        QCOMPARE(epochsWith({}, epoch), 50U);
        QCOMPARE(epochsWith({.isProlongedByChange = true}, epoch), 70U);
        QCOMPARE(epochsWith({.isEndless = [&] { return epoch < 1234; }}, epoch), 1234U);
    }

    static void headsStayOnTheirEdgesInALongRun() {
        std::size_t asked = 0;
        const Watched watched =
            watch(samplePoints("cube"), {}, {.isEndless = [&] { return ++asked < 3000; }});
        QVERIFY(texts(watched.result).contains("x0 + 2*x1 - 3*x2 >= 4"));
        QCOMPARE(watched.result.network.boundsFound, 1U);
    }

    static void eachProbeLiesInsideAndBelongsToALine() {
        const Watched watched = watch(samplePoints("square"), {});
        const Snapshot& late = *watched.epochs.at(389);
        const Line& head = late.lines.front();
        QVERIFY(head.id < mostNetworks && late.probes.size() > 100);
        double own = 0;
        double others = 0;
        for (const Probe& probe : late.probes) {
            const double slack = slackOf(head.constraint, valueAt(head.constraint.form, probe.cells));
            QVERIFY(slack > -0.1);
            (probe.owner == head.id ? own : others) += slack;
        }
        const auto owned = static_cast<double>(std::ranges::count(late.probes, head.id, &Probe::owner));
        QVERIFY(owned > 20 && 2 * own / owned < others / (static_cast<double>(late.probes.size()) - owned));
    }

    static void oneRunInEightFindsTheCutAndNoneDies() {
        const std::vector<Constraint> cut = parseConstraints("x0 + 2*x1 >= 4").constraints;
        std::size_t found = 0;
        for (std::uint32_t seed = 0; seed < 8; ++seed) {
            const Points points = samplePoints("square", seed);
            const std::vector<Constraint> lines =
                learn(points, {.method = Method::Paper, .runs = 50, .seed = seed}).constraints();
            QCOMPARE(lines.size(), 50U);
            for (const Constraint& line : lines)
                found += edgesFound(cut, {&line, 1}, points).found;
        }
        QVERIFY2(8 * found >= 400, qPrintable(QString::number(found)));
    }

    /// What the options' help says of each term.
    static void eachSettingActsAsItsHelpSays() {
        for (const Method method : {Method::Paper, Method::Discover})
            QVERIFY(errorWith(method, {.alpha3 = 30}) < errorWith(method, {}));
        QVERIFY(errorWith(Method::Paper, {.gamma = 25}) > 2 * errorWith(Method::Paper, {}));
        QVERIFY(errorWith(Method::Discover, {.alpha1 = 3}) > errorWith(Method::Discover, {}));
        QVERIFY(2 * errorWith(Method::Paper, {.alpha1 = 0.3}) < errorWith(Method::Paper, {}));
        const auto steepnessWith = [](double alpha1) {
            const Options options{Method::Paper, {.alpha1 = alpha1, .mask = 0}};
            return polarLineOf(*watch(samplePoints("square"), options).epochs.back(), 0).steepness;
        };
        QVERIFY(2 * steepnessWith(0) < steepnessWith(0.3) && 2 * steepnessWith(0.3) < steepnessWith(1));
    }
};

QTEST_GUILESS_MAIN(TrainingPlanTest)
#include "training_plan_test.moc"
