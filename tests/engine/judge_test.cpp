#include "engine/learn/learn.h"
#include "engine/measure/exact.h"
#include "engine/measure/tail.h"
#include "engine/model/number.h"
#include "engine/report/report.h"
#include "tests/support/regions.h"

#include <QTest>

using namespace fenceline;
using namespace fenceline::test;

namespace {

using Row = std::vector<double>;
using Source = std::function<Row(Random&)>;

Rows drawn(std::size_t count, const Source& source, std::uint64_t seed = 0) {
    Random random(seed, 7);
    Rows rows(count);
    std::ranges::generate(rows, [&] { return source(random); });
    return rows;
}

/// Bell-shaped columns that three hidden ones drive.
Source related(std::size_t width, std::uint64_t seed, double blanks = 0) {
    const Rows mixing = drawn(
        width,
        [](Random& random) {
            return Row{random.normal(), random.normal(), random.normal()};
        },
        seed);
    return [=](Random& random) {
        const Row hidden{random.normal(), random.normal(), random.normal()};
        Row row;
        for (const Row& weights : mixing) {
            const double cell =
                std::inner_product(hidden.begin(), hidden.end(), weights.begin(), 0.3 * random.normal());
            row.push_back(random.uniform() < blanks ? NAN : roundTo(cell, -2));
        }
        return row;
    };
}

/// Half of the time 0, and otherwise a whole number that thins out.
double slack(Random& random) {
    return random.below(2) == 0 ? 0 : std::round(-6 * std::log(random.uniform()));
}

/// Stated less real, in points, as a mean over several tables.
double excessCoverage(std::size_t rows, const std::function<Source(std::uint64_t)>& sourceOf) {
    constexpr std::uint64_t tables = 6;
    double excess = 0;
    for (std::uint64_t seed = 0; seed < tables; ++seed) {
        const Result result = learn(pointsOf(drawn(rows, sourceOf(seed), seed)), {});
        excess += (result.coverage.value_or(100) -
                   100 * shareInside(result.constraints(), drawn(2000, sourceOf(seed), seed + 99))) /
                  tables;
    }
    return excess;
}

QStringList relations(const Result& result, std::optional<Kind> kind = std::nullopt) {
    QStringList some;
    const QStringList all = texts(result);
    for (qsizetype index = 0; index < all.size(); ++index)
        if (const Finding& finding = result.findings[index];
            finding.constraint.form.size() > 1 && finding.kind == kind.value_or(finding.kind))
            some.push_back(all[index]);
    some.sort();
    return some;
}

/// Six even columns, of which x0 + x1 and this much noise must stay below 120.
Result learnedFromLabels(double noise) {
    Rows feasible;
    Guidance guidance;
    Random random(3);
    for (std::size_t index = 0; index < 2000; ++index) {
        Row row(6);
        std::ranges::generate(row, [&] { return roundTo(random.uniform(0, 100), -2); });
        if (row[0] + row[1] + noise * random.normal() < 120)
            feasible.push_back(row);
        else
            guidance.infeasible.push_back({index, row});
    }
    return learn(pointsOf(feasible), {}, {}, {}, guidance);
}

} // namespace

class JudgeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void noTailOfAnyShapeHasStrays() {
        const std::vector<std::function<double(Random&)>> tails{
            [](Random& random) { return random.uniform(); },
            [](Random& random) { return random.uniform() + random.uniform() + random.uniform(); },
            [](Random& random) { return random.normal(); },
            [](Random& random) { return std::exp(random.normal()); },
            [](Random& random) { return 1 / std::sqrt(random.uniform()); }};
        std::size_t alarms = 0;
        for (std::uint64_t seed = 0; seed < 200; ++seed) {
            Random random(seed);
            std::vector<double> heights(seed % 2 == 0 ? 200 : 3000);
            std::ranges::generate(heights, [&] { return tails[seed % tails.size()](random); });
            std::ranges::sort(heights, std::greater());
            const std::size_t rows = heights.size();
            heights.resize(tailLength(rows));
            alarms += findStrays(heights, 0, rows, Fill::Even).levels.size();
            heights.insert(heights.begin(), 1e6);
            QCOMPARE(findStrays(heights, 0, rows, Fill::Even).levels, std::vector<double>{1e6});
        }
        QCOMPARE(alarms, 0U);
    }

    static void aSlipOnAShortScaleIsAStrayButItsNextStepIsNot() {
        Rows rows = drawn(400, [](Random& random) {
            return Row{1.0 + static_cast<double>(random.below(5)), static_cast<double>(random.below(2)),
                       random.normal()};
        });
        rows[7][0] = 55;
        rows[8][1] = 11;
        rows[9][0] = 6;
        QCOMPARE(learn(pointsOf(rows), {}).setAside, (RowList{8, 9}));
    }

    static void aLargeCleanTableHasNoStrays() {
        const NamedConstraints wedge =
            parseConstraints("0 <= x0 <= 10; 0 <= x1 <= 10; x2 >= 0; 0.913*x0 + 1.777*x1 - 3.1*x2 >= 1");
        const Result result = learn(pointsOf(rowsIn(wedge, 200'000, 1)), {});
        QVERIFY2(result.setAside.empty() && result.coverage >= 99.9, reportText(result).c_str());
    }

    static void eachRuleIsJudgedOnTheRowsThatHaveItsCells() {
        Rows rows = drawn(800, [](Random& random) {
            Row row(40);
            std::ranges::generate(row, [&] { return std::round(50 * std::exp(random.normal() / 2)); });
            row[2] = row[0] + row[1];
            row[4] = row[3] + slack(random);
            for (double& cell : row)
                cell = random.below(6) == 0 ? NAN : cell;
            return row;
        });
        rows[5] = Row(40, NAN);
        rows[5][3] = 90;
        rows[5][4] = 20;
        const Points points = pointsOf(rows);
        QVERIFY(points.complete().rows() < 5);
        const Result result = learn(points, {});
        QCOMPARE(relations(result, Kind::Equality), QStringList{"x0 + x1 = x2"});
        QCOMPARE(relations(result, Kind::Rule), QStringList{"x3 <= x4"});
        QCOMPARE(result.setAside, RowList{6});
        QCOMPARE(violators(result.constraints(), points), RowList{5});
    }

    static void coverageIsWithinTwoPointsOfTheTruth() {
        const auto repeatedFaults = [](std::uint64_t) -> Source {
            return [](Random& random) {
                return random.below(10) == 0 ? Row(2, 4321) : Row{random.uniform(), random.uniform()};
            };
        };
        for (const double excess :
             {excessCoverage(60, [](std::uint64_t seed) { return related(15, seed); }),
              excessCoverage(500, [](std::uint64_t seed) { return related(8, seed, 0.05); }),
              excessCoverage(1000, repeatedFaults)})
            QVERIFY2(std::abs(excess) < 2, qPrintable(QString::number(excess)));
    }

    static void aCutMustPayForTheExamplesThatItRefuses() {
        QCOMPARE(relations(learnedFromLabels(0)), QStringList{"x0 + x1 <= 120"});

        const Result blurred = learnedFromLabels(5);
        QCOMPARE(relations(blurred), relations(blurred, Kind::Rule));
        QCOMPARE(relations(blurred).size(), 1);
        QCOMPARE(blurred.findings.front().constraint.form, (Form{{0, 1}, {1, 1}}));
        QVERIFY(std::abs(blurred.findings.front().constraint.upper - 120) < 4);
        QVERIFY(blurred.coverage < 100 - blurred.refusedPercentage());

        QVERIFY(relations(learnedFromLabels(25), Kind::Rule).empty());
        QVERIFY(relations(learnedFromLabels(1e6)).empty());
    }

    static void manyOrderingsHideNoSum() {
        const Rows rows = drawn(2000, [](Random& random) {
            Row row{std::round(random.uniform(5, 60)), std::round(random.uniform(5, 60))};
            row.push_back(row[0] + row[1] + slack(random));
            for (int pair = 0; pair < 10; ++pair) {
                row.push_back(roundTo(100 + 30 * random.normal(), -1));
                row.push_back(roundTo(row.back() - 2 * std::log(random.uniform()), -1));
            }
            return row;
        });
        const QStringList rules = relations(learn(pointsOf(rows), {}), Kind::Rule);
        QVERIFY2(rules.size() == 11 && rules.contains("x0 + x1 <= x2"), qPrintable(rules.join("; ")));
    }

    static void flagsThatShareALimitMakeOneRule() {
        const Rows rows = drawn(1000, [](Random& random) {
            Row row(9);
            std::ranges::generate(row, [&] { return static_cast<double>(random.below(2)); });
            const std::size_t chosen = random.below(8);
            for (std::size_t flag = 0; flag < 6; ++flag)
                row[flag] = flag == chosen ? 1 : 0;
            return row;
        });
        QCOMPARE(relations(learn(pointsOf(rows), {})), QStringList{"x0 + x1 + x2 + x3 + x4 + x5 <= 1"});
    }

    static void noiseAtAnEdgeMakesNoStraysButASignSlipDoes() {
        for (std::uint64_t seed = 0; seed < 8; ++seed) {
            Rows rows = drawn(
                1500,
                [](Random& random) {
                    return Row{random.uniform(0, 10) + 0.15 * random.normal(), 50 + 5 * random.normal()};
                },
                seed);
            rows[9][1] = -rows[9][1];
            QCOMPARE(learn(pointsOf(rows), {}).setAside, RowList{10});
        }
    }

    static void aRareModeIsKeptButABurstOrASlipIsNot() {
        const Rows usual = drawn(3000, [](Random& random) {
            return Row{1500 + 30 * random.normal(), 80 + 3 * random.normal()};
        });
        const auto learnedWith = [&](std::size_t stride, bool hasBothCellsOff) {
            Rows rows = usual;
            Random random(1);
            for (std::size_t odd = 0; odd < 45; ++odd)
                rows[odd * stride] = {300 + 10 * random.normal(),
                                      (hasBothCellsOff ? 25 : 80) + random.normal()};
            return learn(pointsOf(rows), {});
        };
        const Result mode = learnedWith(66, true);
        QVERIFY(mode.setAside.empty() && mode.wantsRegions);
        QCOMPARE(learnedWith(1, true).setAside.size(), 45U);
        QCOMPARE(learnedWith(66, false).setAside.size(), 45U);
    }

    static void rareLongRoutesAreKept() {
        const Rows flights = drawn(4000, [](Random& random) {
            const double distance = random.uniform() < 0.02 ? 2000 + 700 * std::floor(random.uniform(0, 4))
                                                            : 100 + 10 * std::floor(random.uniform(0, 140));
            return Row{distance, std::round(distance / 8 + 10 * random.normal())};
        });
        QCOMPARE(learn(pointsOf(flights), {}).setAside.size(), 0U);
    }

    static void aPentagonGetsNoCurve() {
        const NamedConstraints pentagon =
            parseConstraints("x + y >= 4; 3*x - y <= 20; x + 2*y <= 22; y - 2*x <= 3; x - 4*y <= 2");
        for (std::uint64_t seed = 0; seed < 6; ++seed)
            QVERIFY(areLinear(learn(pointsOf(rowsIn(pentagon, 600, seed)), {}).constraints()));
    }

    static void planesThatShareTheirNumbersShareTheirPrice() {
        std::string text = "x0 + x1 + x2 + x3 + x4 <= 10";
        for (int first = 0; first < 5; ++first)
            for (int second = 0; second < 5; ++second)
                text +=
                    first == second ? "" : "; x" + std::to_string(first) + " <= 8*x" + std::to_string(second);
        const NamedConstraints truth = parseConstraints(text);
        const Result result = learn(pointsOf(rowsIn(truth, 400, 2)), {});
        QVERIFY2(result.network.bounds == 21 && overlap(truth, result.constraints()) > 0.97,
                 reportText(result).c_str());
    }

    static void theOrderOfRowsAndColumnsChangesNothing() {
        Random random(2);
        for (const Rows& rows :
             {drawn(700, related(6, 3, 0.02)), rowsIn(randomRegion(6, 4, random), 900, 1)}) {
            const std::vector<std::size_t> order = random.choose(6, 6);
            Rows moved;
            for (const std::size_t row : random.choose(rows.size(), rows.size()))
                std::ranges::transform(order, std::back_inserter(moved.emplace_back()),
                                       [&](std::size_t column) { return rows[row][column]; });
            const Result first = learn(pointsOf(rows), {});
            const Result second = learn(pointsOf(moved), {});
            const std::vector<HalfSpace> sides = halfSpaces(first.constraints());
            QCOMPARE(halfSpaces(second.constraints()).size(), sides.size());
            for (const auto& [form, limit] : halfSpaces(second.constraints()))
                QCOMPARE(
                    std::ranges::count(
                        sides,
                        HalfSpace{withColumns(form, [&](std::size_t place) { return order[place]; }), limit}),
                    1);
            QCOMPARE(second.coverage, first.coverage);
        }
    }

    static void aWideTableGivesItsShortRules() {
        const Rows rows = drawn(600, [](Random& random) {
            Row row(1000);
            std::ranges::generate(row, [&] { return std::round(100 * std::exp(random.normal() / 2)); });
            row[500] = row[3] + row[70] + row[999];
            row[41] = row[820] + slack(random);
            return row;
        });
        const Result result = learn(pointsOf(rows), {});
        QCOMPARE(relations(result, Kind::Equality), QStringList{"x3 + x70 + x999 = x500"});
        QCOMPARE(relations(result, Kind::Rule), QStringList{"x820 <= x41"});
    }
};

QTEST_GUILESS_MAIN(JudgeTest)
#include "judge_test.moc"
