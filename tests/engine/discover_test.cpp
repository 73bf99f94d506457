#include "engine/base/parallel.h"
#include "engine/learn/learn.h"
#include "engine/model/number.h"
#include "engine/report/report.h"
#include "engine/samples/samples.h"
#include "tests/support/regions.h"

#include <QRegularExpression>
#include <QTest>

using namespace fenceline;
using namespace fenceline::test;

namespace {

using Row = std::vector<double>;

QString found(const Rows& rows, const std::vector<std::string>& names = {}) {
    return texts(learn(pointsOf(rows, names), {})).join("; ");
}

Rows made(std::size_t count, const std::function<Row(Random&)>& make) {
    Random random(3);
    Rows rows(count);
    std::ranges::generate(rows, [&] { return make(random); });
    return rows;
}

/// Points of the triangle u, v >= 0, u + v <= 1, in other columns.
Rows triangle(const std::function<Row(double, double)>& place) {
    return made(1000, [&](Random& random) {
        const double u = random.uniform();
        const double v = random.uniform();
        return u + v <= 1 ? place(u, v) : place(1 - u, 1 - v);
    });
}

Rows prices() {
    return made(3000, [](Random& random) {
        const double open = roundTo(20 * std::exp(0.4 * random.normal()), -2);
        const double close = roundTo(open + random.normal(), -2);
        const auto beyond = [&] { return std::max(0.0, random.normal() + 0.5); };
        return Row{open, roundTo(std::max(open, close) + beyond(), -2),
                   roundTo(std::min(open, close) - beyond(), -2), close};
    });
}

} // namespace

class DiscoverTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aTriangleDrawnWithABrushKeepsItsSlantedSides() {
        const Rows corners{{1, 1}, {9, 1}, {5, 9}};
        Random random(1);
        Rows rows;
        for (std::size_t row = 0; row < 330; ++row) {
            const double along = random.uniform();
            const double radius = 0.45 * std::sqrt(random.uniform());
            const double angle = random.uniform(0, 6.283);
            const auto cell = [&](std::size_t axis) {
                return std::lerp(corners[row % 3][axis], corners[(row + 1) % 3][axis], along);
            };
            rows.push_back({cell(0) + radius * std::cos(angle), cell(1) + radius * std::sin(angle)});
        }
        const std::vector<Constraint> learned = learn(pointsOf(rows), {}).constraints();
        QCOMPARE(shareInside(learned, rows), 1);
        QCOMPARE(shareInside(learned, {{2, 7}, {8, 7}}), 0);
    }

    static void findsThePapersRegionsExactly() {
        QCOMPARE(texts(learn(samplePoints("square"), {})),
                 (QStringList{"x0 + 2*x1 >= 4", "-5 <= x0 <= 25", "-5 <= x1 <= 25"}));
        QCOMPARE(texts(learn(samplePoints("cube"), {})),
                 (QStringList{"x0 + 2*x1 - 3*x2 >= 4", "-5 <= x0 <= 25", "-5 <= x1 <= 25", "x2 >= -5"}));
    }

    static void awkwardShapesLoseNoConstraint() {
        QCOMPARE(found(triangle([](double u, double v) {
                     return Row{u, 1e-7 * v};
                 })),
                 "x0 + 10000000*x1 <= 1; x0 >= 0; x1 >= 0");
        QCOMPARE(found(triangle([](double u, double v) {
                     return Row{u + 5e8, v - 1e9};
                 })),
                 "x0 + x1 <= -499999999; x0 >= 500000000; x1 >= -1000000000");
        QCOMPARE(found(triangle([](double u, double v) {
                     return Row{u, v, 1 - u - v, 7};
                 })).remove(QRegularExpression(R"( \(within [^)]*\))")),
                 "x3 = 7; x0 + x1 + x2 = 1; x0 >= 0; x1 >= 0; x2 >= 0");
        QCOMPARE(found(made(900,
                            [](Random& random) {
                                const double u = random.uniform();
                                return Row{u, -2 * u};
                            }))
                     .section("; ", 1),
                 "0 <= x0 <= 1");
        VERIFY_CONTAINS(found(made(900,
                                   [](Random& random) {
                                       const double u = random.uniform();
                                       return Row{u, u + 1e-7 * random.uniform()};
                                   })),
                        "0 <= x1 - x0 <= 1e-07");
        QCOMPARE(found(Rows(30, {3, 0.1})), "x0 = 3; x1 = 0.1");
    }

    static void repeatedRowsAreNoEvidence() {
        const Rows once = rowsOf(samplePoints("sparse-square"));
        Rows often;
        for (int copy = 0; copy < 10; ++copy)
            often.insert(often.end(), once.begin(), once.end());
        QCOMPARE(found(often), found(once));
    }

    static void moreColumnsThanRowsGiveRangesAndAWarning() {
        const Rows rows = made(12, [](Random& random) {
            Row row(30);
            std::ranges::generate(row, [&] { return static_cast<double>(random.below(100)); });
            row[7] = row[5] + row[6];
            return row;
        });
        const Result result = learn(pointsOf(rows), {});
        QCOMPARE(texts(result).front(), "x5 + x6 = x7");
        QCOMPARE(result.findings[1].kind, Kind::Range);
        QCOMPARE(shareInside(result.constraints(), rows), 1);
        QVERIFY(!result.coverage);
        VERIFY_CONTAINS(QString::fromStdString(resultSummary(result, 0).front()), "too few rows");
    }

    static void wholeNumbersGetWholeRules() {
        Rows grid;
        for (int x = 0; x <= 10; ++x)
            for (int y = 0; 3 * x + 5 * y <= 40; ++y)
                grid.push_back({1.0 * x, 1.0 * y});
        QCOMPARE(found(grid), "3*x0 + 5*x1 <= 40; 0 <= x0 <= 10; x1 >= 0");
        VERIFY_CONTAINS(found(made(400,
                                   [](Random& random) {
                                       const Row clock{1.0 * static_cast<double>(random.below(24)),
                                                       1.0 * static_cast<double>(random.below(60))};
                                       return Row{clock[0], clock[1], 3600 * clock[0] + 60 * clock[1]};
                                   }),
                              {"h", "m", "t"}),
                        "3600*h + 60*m = t");
    }

    static void equalitiesSurviveRoundingAndATypo() {
        Rows orders = made(500, [](Random& random) {
            const double net = roundTo(50 * std::exp(random.normal()), -2);
            const double tax = roundTo(0.19 * net, -2);
            const double low = std::round(random.uniform(0, 60));
            const double high = low + std::round(random.uniform(2, 25));
            return Row{net, tax, roundTo(net + tax, -2), low, high, std::ceil((low + high) / 2)};
        });
        orders[17][2] += 9;
        const Result result = learn(pointsOf(orders, {"net", "tax", "gross", "min", "max", "mean"}), {});
        const QString all = texts(result).join("; ");
        VERIFY_CONTAINS(all, "net + tax = gross");
        VERIFY_CONTAINS(all, "0.19*net");
        VERIFY_CONTAINS(all, "0 <= 2*mean - min - max <= 1");
        QCOMPARE(result.setAside, std::vector<std::size_t>{18});
    }

    static void aTablesOrderingsComeFirstWithTheirExceptions() {
        Rows rows = prices();
        for (const std::size_t row : {100, 200, 300})
            rows[row][0] = rows[row][1] + 0.5;
        const Result result = learn(pointsOf(rows, {"OPEN", "HIGH", "LOW", "CLOSE"}), {});
        QStringList first = texts(result).first(4);
        first.sort();
        QCOMPARE(first, (QStringList{"CLOSE <= HIGH", "LOW <= CLOSE", "LOW <= OPEN", "OPEN <= HIGH"}));
        QCOMPARE(result.setAside, (std::vector<std::size_t>{101, 201, 301}));
    }

    static void straysAreSetAsideUnlessAllRowsAreKept() {
        Rows rows = rowsOf(samplePoints("cube"));
        const QString clean = found(rows);
        rows[10][1] = 9999;
        rows[20] = {0, 0, 20};
        rows[30] = {40, 10, 0};
        const Result result = learn(pointsOf(rows), {});
        QCOMPARE(result.setAside, (std::vector<std::size_t>{11, 21, 31}));
        QCOMPARE(texts(result).join("; "), clean);
        const Result kept = learn(pointsOf(rows), {.keepAllRows = true});
        QVERIFY(kept.setAside.empty());
        QCOMPARE(shareInside(kept.constraints(), rows), 1);
    }

    static void straysTooRareForTheSampleAreSetAside() {
        Rows rows = rowsOf(pointsOf(generate(findSample("cube"), 120'000, 3)));
        Random random(5);
        for (std::size_t row = 700; row < rows.size(); row += 1000)
            rows[row] = {random.uniform(-20, 40), random.uniform(-20, 40), random.uniform(-20, 40)};
        QCOMPARE(found(rows), found(rowsOf(samplePoints("cube"))));
    }

    static void oneTypoErasesNoRule() {
        Rows days = made(365, [](Random& random) {
            const double low = roundTo(10 * random.normal(), -1);
            return Row{low, roundTo(low + random.uniform(2, 12), -1),
                       roundTo(std::max(0.0, 6 * random.normal()), -1)};
        });
        std::swap(days[20][0], days[20][1]);
        days[50][2] = -4.2;
        const Result result = learn(pointsOf(days, {"low", "high", "rain"}), {});
        QCOMPARE(result.setAside, (std::vector<std::size_t>{21, 51}));
        QCOMPARE(shareInside(result.constraints(), {{5, 4.9, 1}, {5, 10, -0.1}}), 0);
    }

    static void independentColumnsGetNoRules() {
        for (const std::size_t count : {30, 80, 200}) {
            const Rows rows = made(count, [](Random& random) {
                return Row{random.uniform(), random.normal(), random.normal(), random.normal()};
            });
            const Result result = learn(pointsOf(rows), {});
            QVERIFY2(result.findings.front().kind == Kind::Range, reportText(result).c_str());
        }
    }

    static void aLongTailIsNotTrimmed() {
        const Rows rows = made(3000, [](Random& random) {
            return Row{std::exp(random.normal()), random.normal(), -std::log(random.uniform())};
        });
        QVERIFY(learn(pointsOf(rows), {}).setAside.empty());
    }

    static void moreCoverageWidensGuessesButNotLaws() {
        const Rows rows = prices();
        const Points few = pointsOf({rows.begin(), rows.begin() + 150}, {"OPEN", "HIGH", "LOW", "CLOSE"});
        const Result loose = learn(few, {.coverage = 50});
        const Result safe = learn(few, {.coverage = 99});
        QVERIFY(*safe.coverage > *loose.coverage);
        QVERIFY(shareInside(safe.constraints(), rows) > shareInside(loose.constraints(), rows));
        VERIFY_CONTAINS(texts(safe).join("; "), "LOW <= CLOSE");
        QCOMPARE(texts(learn(samplePoints("cube"), {.coverage = 99.99})),
                 texts(learn(samplePoints("cube"), {})));
    }

    static void theHeadsFollowTheTuningAndTheAnswerForgivesIt() {
        const Points points = samplePoints("cube");
        const Result usual = learn(points, {});
        QVERIFY(usual.network.boundsFound == 1 && usual.network.bounds == 1);
        for (const Tuning& tuning :
             {Tuning{.alpha1 = 2}, {.alpha2 = 2}, {.alpha3 = 2}, {.gamma = 20}, {.mask = 0}}) {
            const Result tuned = learn(points, {.tuning = tuning});
            QVERIFY(!std::ranges::equal(tuned.network.lines, usual.network.lines, {}, &Line::constraint,
                                        &Line::constraint));
            QCOMPARE(texts(tuned), texts(usual));
        }
        const Result unrefined = learn(points, {.refine = false});
        QVERIFY(std::ranges::equal(unrefined.findings, usual.network.lines, {}, &Finding::constraint,
                                   &Line::constraint));
    }

    static void watchingAndThreadsChangeNothing() {
        Random random(5);
        NamedConstraints region = randomRegion(4, 3, random);
        region.constraints.back().form[0].coefficient *= 1.0371;
        const Points points = pointsOf(rowsIn(region, 1500, 0));
        std::shared_ptr<const Snapshot> last;
        const Result watched = learn(points, {}, [&](const auto& snapshot) {
            last = snapshot;
            return Tuning();
        });
        for (const Finding& finding : watched.findings)
            QVERIFY(std::ranges::count(last->lines, finding.constraint, &Line::constraint) == 1);
        const auto limit = limitThreads(1);
        QCOMPARE(texts(learn(points, {})), texts(watched));
    }

    static void stoppingDuringRefinementKeepsTheHeads() {
        for (const Stage stage : {Stage::Resting, Stage::Snapping}) {
            std::stop_source source;
            const auto observer = [&](const auto& snapshot) {
                if (snapshot->stage == stage)
                    source.request_stop();
                return Tuning();
            };
            const Result result = learn(samplePoints("square"), {}, observer, source.get_token());
            QVERIFY(result.stopped && !result.isRefined);
            QCOMPARE(texts(result), texts(learn(samplePoints("square"), {.refine = false})));
        }
    }
};

QTEST_GUILESS_MAIN(DiscoverTest)
#include "discover_test.moc"
