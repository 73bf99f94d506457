#include "engine/base/error.h"
#include "engine/base/parallel.h"
#include "engine/learn/learn.h"
#include "tests/support/support.h"

#include <QTest>

#include <latch>
#include <thread>

using namespace fenceline;
using namespace fenceline::test;

namespace {

const Options paper{.method = Method::Paper};

double meanViolatedPercent(const Result& result) {
    double rows = 0;
    for (const Finding& finding : result.findings)
        rows += static_cast<double>(finding.violations);
    return 100 * rows / static_cast<double>(result.rows * result.findings.size());
}

} // namespace

class LearnTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aFailureBesideAnInnerLoopDoesNotCutItShort() {
        std::atomic<bool> wasCutShort = false;
        const auto work = [&](std::size_t task) {
            std::atomic<int> done = 0;
            parallelFor(task == 0 ? 4 : 200, [&](std::size_t) {
                QTest::qSleep(1);
                ++done;
            });
            if (task == 0)
                throw Error("Stopped.");
            wasCutShort = done != 200;
        };
        QCOMPARE(errorOf([&] { parallelFor(2, work); }), "Stopped.");
        QVERIFY(!wasCutShort);
    }

    static void thePapersLinesLieOnTheBorderAndFaceTheData() {
        for (const char* sample : {"square", "sparse-square", "circle", "cube"})
            for (const Direction direction : {Direction::Lower, Direction::Upper, Direction::Both}) {
                Options options = paper;
                options.direction = direction;
                const Result result = learn(samplePoints(sample), options);
                QCOMPARE(result.findings.size(), 10U);
                QVERIFY2(meanViolatedPercent(result) > 0.3 && meanViolatedPercent(result) < 4, sample);
            }
    }

    static void linesComeBackInTheUsersUnits() {
        const Points square = samplePoints("square");
        Rows rows;
        for (std::size_t row = 0; row < square.rows(); ++row)
            rows.push_back({5.6e6 + square.column(0)[row], 7, 1e-7 * square.column(1)[row]});
        const double moved = meanViolatedPercent(learn(pointsOf(rows), paper));
        QVERIFY(std::abs(moved - meanViolatedPercent(learn(square, paper))) < 0.3);
    }

    static void theSeedAloneDecidesTheResult() {
        const Points points = samplePoints("cube");
        const auto learnOn = [&](std::size_t threads) {
            const auto limit = limitThreads(threads);
            return texts(learn(points, paper));
        };
        QCOMPARE(learnOn(1), learnOn(2));
        QCOMPARE(texts(learn(points, paper, [](const auto&) { return Tuning(); })), learnOn(1));
        Options reseeded = paper;
        reseeded.seed = 1;
        QVERIFY(texts(learn(points, reseeded)) != learnOn(1));
    }

    static void aNewTuningActsInTheMiddleOfARun() {
        const Points points = samplePoints("square");
        const Result widened = learn(points, paper, [](const auto& snapshot) {
            return snapshot->epoch < 150 ? Tuning() : Tuning{.gamma = 25};
        });
        QVERIFY(meanViolatedPercent(widened) > 2.5 * meanViolatedPercent(learn(points, paper)));
        QCOMPARE(widened.options.tuning.gamma, 25);
    }

    static void stoppingKeepsTheLinesAsTheyStood() {
        std::stop_source source;
        std::shared_ptr<const Snapshot> last;
        const auto observer = [&](const auto& snapshot) {
            last = snapshot;
            if (snapshot->epoch == 20)
                source.request_stop();
            return Tuning();
        };
        const Result result = learn(samplePoints("square"), paper, observer, source.get_token());
        QVERIFY(result.stopped);
        QCOMPARE(last->epoch, 20U);
        QVERIFY(result.findings[3].constraint == last->lines[3].constraint);
        QVERIFY(learn(samplePoints("square"), paper, {}, source.get_token()).stopped);
    }

    static void anotherThreadCanStopIt() {
        Options endless = paper;
        endless.runs = 1000;
        endless.epochs = 100'000;
        Result result;
        std::latch started(1);
        std::jthread learner([&](const std::stop_token& stop) {
            started.count_down();
            result = learn(samplePoints("cube"), endless, {}, stop);
        });
        started.wait();
        QTest::qSleep(30);
        learner.request_stop();
        learner.join();
        QVERIFY(result.stopped);
    }

    static void failuresNameTheirCause() {
        const auto failure = [](const Tuning& tuning) {
            return errorOf(
                [&] { learn(samplePoints("square"), {.method = Method::Paper, .tuning = tuning}); });
        };
        VERIFY_CONTAINS(failure({.rate = 500}), "diverged at epoch");
        VERIFY_CONTAINS(failure({.gamma = 0}), "gamma must be a number from 0.01 to 100");
        VERIFY_CONTAINS(failure({.alpha1 = 0, .mask = 1}), "lost all of its weights");
        VERIFY_CONTAINS(errorOf([] { learn(pointsOf({{1, 2}, {1, 2}}), paper); }), "All rows are the same");
    }
};

QTEST_GUILESS_MAIN(LearnTest)
#include "learn_test.moc"
