#include "engine/check/model_file.h"
#include "engine/data/labels.h"
#include "engine/export/export.h"
#include "engine/geometry/contour.h"
#include "engine/geometry/domain.h"
#include "engine/geometry/likeness.h"
#include "engine/geometry/optimise.h"
#include "engine/learn/learn.h"
#include "engine/measure/check.h"
#include "engine/measure/exact.h"
#include "engine/read/read.h"
#include "engine/report/check_report.h"
#include "engine/report/export_formats.h"
#include "engine/samples/samples.h"
#include "engine/study/reviser.h"
#include "tests/support/asking.h"
#include "tests/support/regions.h"

#include <QTest>

using namespace fenceline;
using namespace fenceline::test;

namespace {

Options with(const char* primitives, int regions = 1) {
    Options options{.regions = regions};
    findOption("primitives").parse(options, primitives);
    return options;
}

Points filling(const std::string& region, std::size_t rows, std::uint64_t seed = 1) {
    return pointsOf(generate(parseConstraints(region), rows, seed));
}

Points letterL(std::size_t count) {
    Rows rows = rowsIn(parseConstraints("0 <= x0 <= 10; 0 <= x1 <= 10"), count, 2);
    std::erase_if(rows, [](const std::vector<double>& row) { return std::min(row[0], row[1]) > 4; });
    return pointsOf(rows);
}

double overlapOf(const Result& result, const Membership& truth, const Points& points) {
    return overlapWith(
        truth, [all = result.constraints()](auto point) { return holdAt(all, point); }, points);
}

} // namespace

class ShapesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void curvesComeBackAsTheyWereWritten_data() {
        QTest::addColumn<QString>("bounds");
        QTest::addColumn<QString>("curve");
        QTest::addColumn<QString>("primitives");
        const QString box = "1 <= x <= 9; 0 <= y <= 8";
        QTest::newRow("ball") << ""
                              << "(x - 3)^2 + (y + 1)^2 + z^2 <= 16"
                              << "square";
        QTest::newRow("parabola") << box << "0.1*x^2 <= y"
                                  << "square";
        QTest::newRow("hyperbola") << "1 <= x <= 9; 1 <= y <= 8"
                                   << "x*y <= 30"
                                   << "all";
        QTest::newRow("wave") << box << "y - sin(2*x) <= 6"
                              << "all";
        QTest::newRow("growth") << box << "exp(0.2*x) <= y"
                                << "exp";
        QTest::newRow("logarithm") << box << "y <= 3*log(x)"
                                   << "all";
        QTest::newRow("reciprocal") << box << "6/x <= y"
                                    << "reciprocal,sqrt";
        QTest::newRow("step") << box << "y - 5*sigmoid(2*x - 10) <= 2"
                              << "sigmoid";
    }

    static void curvesComeBackAsTheyWereWritten() {
        QFETCH(QString, bounds);
        QFETCH(QString, curve);
        QFETCH(QString, primitives);
        const Result result =
            learn(filling((bounds + ';' + curve).toStdString(), 2500), with(qPrintable(primitives)));
        QVERIFY2(texts(result).contains(curve), qPrintable(texts(result).join("; ")));
        QCOMPARE(result.findings.size() - linearOnes(result.constraints()).size(), 1U);
        QVERIFY(result.outside.empty());
    }

    static void straysDoNotWidenACurve() {
        for (std::uint64_t seed = 0; seed < 3; ++seed) {
            Rows rows = rowsIn(parseConstraints("x0^2 + x1^2 + x2^2 <= 64"), 1500, seed);
            rows[10] = {7, 6, -1};
            rows[500] = {-6, 5, 6};
            rows[900] = {1, -7.5, 7};
            const Result result = learn(pointsOf(rows), with("square"));
            QCOMPARE(texts(result), QStringList{"x0^2 + x1^2 + x2^2 <= 64"});
            QCOMPARE(result.outside, (RowList{10, 500, 900}));
        }
    }

    static void aBallShowsInFewRows() {
        for (std::uint64_t seed = 0; seed < 12; ++seed) {
            const Result result = learn(filling("x^2 + y^2 + z^2 <= 9", 250, seed), {});
            QVERIFY2(result.findings.size() == 1, qPrintable(texts(result).join("; ")));
        }
    }

    static void twoBallsLeaveNoRowOut() {
        for (std::uint64_t seed = 0; seed < 4; ++seed) {
            Rows rows = rowsIn(parseConstraints("x0^2 + x1^2 + x2^2 <= 9"), 250, seed);
            std::ranges::copy(rowsIn(parseConstraints("(x0 - 5)^2 + (x1 - 3)^2 + x2^2 <= 9"), 250, seed + 4),
                              std::back_inserter(rows));
            const Result result = learn(pointsOf(rows), with("square", Options::autoRegions));
            QCOMPARE(regionsOf(result.constraints()).size(), 2U);
            QVERIFY(result.outside.empty());
        }
    }

    static void aHoleIsFoundUnasked() {
        QVERIFY(texts(learn(filling("-10 <= x <= 10; -10 <= y <= 10; x^2 + y^2 >= 25", 1000), {}))
                    .contains("x^2 + y^2 >= 25"));
    }

    static void theCircleIsACurveUnlessThereAreNoPrimitives() {
        const Result result = learn(samplePoints("circle"), {});
        QCOMPARE(texts(result), QStringList{"x0^2 + x1^2 <= 200"});
        QVERIFY(areLinear(learn(samplePoints("circle"), with("none")).constraints()));
    }

    static void theNetworkAloneFollowsACurve() {
        const NamedConstraints disc = parseConstraints("x^2 + y^2 <= 200");
        const Points points = filling("x^2 + y^2 <= 200", 2000);
        const Result result = learn(points, {.refine = false});
        QVERIFY(!areLinear(result.constraints()));
        QCOMPARE(learn(points, {}).network.boundsFound, 1U);
        QVERIFY(overlapOf(
                    result, [&](auto at) { return holdAt(disc.constraints, at); }, points) > 0.98);
    }

    static void theLawsOfDesignsAreRecovered() {
        VERIFY_CONTAINS(texts(learn(samplePoints("can"), {})).join(';'), "r^2*h >= 105");
        VERIFY_CONTAINS(texts(learn(samplePoints("spring"), {})).join(';'), "D^3*n/d^4 >= 7");
    }

    static void aFormatWithoutCurvesGetsTheStraightModel() {
        const Points points = samplePoints("circle");
        const Result result = learn(points, {});
        QVERIFY(result.straightBounds.size() >= 4 && areLinear(result.straightBounds));
        QVERIFY(violators(result.straightBounds, points).empty());
        QVERIFY(!holdAt(result.straightBounds, std::array{12.0, 12.0}));
        const ExportFormat& lp = findExportFormat("lp");
        VERIFY_CONTAINS(QString::fromStdString(exportText(lp, result)), "no curves: x0^2 + x1^2 <= 200");
        VERIFY_CONTAINS(QString::fromStdString(exportNotes(lp, result).at(0)), "straight bounds");
    }

    static void domainsKeepDivisorsFromZero() {
        const Points points = pointsOf(Rows{{1, 2, -3}, {2, 9, -1}});
        const std::vector<Domain> all =
            domains(parseConstraintsOn(points.names(), "x0^3/(x1^2*x2) <= 5"), points.extents());
        QVERIFY(all[0].low <= 0 && all[1].low > 0 && all[2].high < 0);
    }

    static void straightEdgesAndOneRegionStayAsTheyAre() {
        for (const char* name : {"square", "cube"}) {
            const Result plain = learn(samplePoints(name), {});
            QVERIFY(areLinear(plain.constraints()) && !plain.wantsRegions);
            QCOMPARE(texts(learn(samplePoints(name), with("none"))), texts(plain));
            QCOMPARE(texts(learn(samplePoints(name), with("all", 0))), texts(plain));
        }
    }

    static void aBellGetsNoCurve() {
        Random random(4);
        Rows rows(1500, std::vector<double>(2));
        for (std::vector<double>& row : rows)
            std::ranges::generate(row, [&] { return random.normal(); });
        const Result result = learn(pointsOf(rows), with("all", 0));
        QVERIFY(areLinear(result.constraints()) && regionsOf(result.constraints()).empty());
    }

    static void aBlurredEdgeGetsNoCurve() {
        for (const std::size_t width : {3, 4, 6}) {
            Random random(width);
            Rows rows(2000, std::vector<double>(width));
            for (std::vector<double>& row : rows)
                std::ranges::generate(row, [&] { return random.uniform(0, 100); });
            std::erase_if(rows, [&](const std::vector<double>& row) {
                return row[0] + row[1] + 15 * random.normal() > 120;
            });
            QVERIFY(areLinear(learn(pointsOf(rows), {}).constraints()));
        }
    }

    static void noCurveThreadsBetweenRoundedValues() {
        Rows rows = rowsIn(parseConstraints("0 <= x0 <= 10; 0 <= x1 <= 10"), 1500, 1);
        for (std::vector<double>& row : rows)
            row = {roundTo(row[0], -1), roundTo(row[1], -1)};
        QCOMPARE(texts(learn(pointsOf(rows), with("all"))), (QStringList{"0 <= x0 <= 10", "0 <= x1 <= 10"}));
    }

    static void noRegionIsLeftWithoutAnEnd() {
        Random random(2);
        Rows rows(1000, std::vector<double>(4));
        for (std::vector<double>& row : rows)
            std::ranges::generate(row, [&] { return random.below(5) == 0 ? random.uniform(0, 100) : 0; });
        const std::vector<Constraint> learned = learn(pointsOf(rows), with("none", 2)).constraints();
        QCOMPARE(shareInside(learned, rows), 1);
        QCOMPARE(shareInside(learned, {{-500, 0, 0, 0}, {0, 1e6, 0, 0}, {0, 0, -500, 0}, {0, 0, 0, 1e6}}), 0);
    }

    static void aProductOfColumnsIsAnEquality() {
        Random random(1);
        Rows rows;
        while (rows.size() < 200) {
            const double price = roundTo(random.uniform(1, 50), -2);
            const auto count = static_cast<double>(1 + random.below(300));
            rows.push_back({price, count, roundTo(price * count, -2)});
        }
        rows[17][2] *= 3;
        const Result result = learn(pointsOf(rows, {"price", "count", "total"}), with("product"));
        QCOMPARE(texts(result).front(), "price*count = total");
        QCOMPARE(result.outside, RowList{17});
    }

    static void thePapersMethodTrainsCurvedUnits() {
        Options options = with("square");
        options.method = Method::Paper;
        const Points circle = samplePoints("circle");
        const Result result = learn(circle, options);
        QVERIFY(linearOnes(result.constraints()).size() < 3);
        QVERIFY(std::ranges::all_of(result.findings,
                                    [](const Finding& finding) { return finding.violations < 15; }));
    }

    static void powersAreCheckedExactlyAndUndefinedRowsBreak() {
        const Points points = pointsOf(Rows{{0.1, 0.2}, {0.1, 0.2000000000000001}, {-1, 0}});
        const auto broken = [&](const char* text) {
            return violators(parseConstraintsOn(points.names(), text), points);
        };
        QCOMPARE(broken("x0^2 + x1^2 <= 0.05"), (RowList{1, 2}));
        QCOMPARE(broken("log(x0) <= 5"), RowList{2});
        QCOMPARE(broken("x0/x1 <= 9"), RowList{2});
    }

    static void aLetterLIsTwoRegions() {
        const Points points = letterL(1500);
        const Result whole = learn(points, with("none", Options::evenRegions));
        QVERIFY(whole.wantsRegions && regionsOf(whole.constraints()).empty());
        const Result result = learn(points, {});
        QCOMPARE(regionsOf(result.constraints()).size(), 2U);
        QVERIFY(result.outside.empty() && violators(result.constraints(), points).empty());
        QVERIFY(!result.wantsRegions && areLinear(result.constraints()));
        QVERIFY(overlapOf(
                    result,
                    [](auto at) {
                        return std::min(at[0], at[1]) >= 0 && std::min(at[0], at[1]) <= 4 &&
                               std::max(at[0], at[1]) <= 10;
                    },
                    points) > 0.97);
        QCOMPARE(
            optimise(parseObjective(points.names(), "2*x0 + x1", true), result.constraints(), points).value,
            24);

        const Check checked = check(parseModel(jsonText(result)),
                                    std::make_shared<const Table>(parseTable("x0,x1\n9,1\n9,9\n1,9\n")));
        QVERIFY(checked.brokenRows == 1 && checked.breaches.front().row == 2);
        VERIFY_CONTAINS(QString::fromStdString(checkCsv(checked)), "of region 2 by 5");
        const Check blank =
            check(checked.model, std::make_shared<const Table>(parseTable("x0,x1\n1,\n2,\n")));
        QVERIFY(blank.brokenRows == 0 && blank.incompleteRows.size() == 2);
        QVERIFY(learn(points, {.method = Method::Paper, .regions = 2})
                    .notes.back()
                    .starts_with("This is one region"));
        QCOMPARE(regionsOf(learn(points, with("none", 3)).constraints()).size(), 3U);
    }

    static void largeTablesAreSplitWithEveryRowInside() {
        const Points points = letterL(30'000);
        const Result result = learn(points, with("none", 0));
        QCOMPARE(regionsOf(result.constraints()).size(), 2U);
        QVERIFY(violators(result.constraints(), points).empty());
    }

    static void infeasibleRowsEndUpOutsideOrAreListed() {
        const Points points = samplePoints("sparse-square");
        const std::vector<Example> examples{
            {100, {-4, -4}}, {101, {3, -3}}, {102, {25.3, 9}}, {103, {10, 10}}};
        const Result result = learn(points, {}, {}, {}, {.infeasible = examples});
        QCOMPARE(result.labels.admitted, RowList{103});
        QCOMPARE(result.labels.admittedPercentage(), 25);
        QVERIFY(violators(result.constraints(), points).empty());
        QCOMPARE(Reviser(points, examples).revise(result, {}).labels.admitted, result.labels.admitted);
    }

    static void labelsAreReadInAnySpelling() {
        const Table table = parseTable("x,ok,grade\n1,Yes,good\n2,FALSE,bad\n3,,Good\n4,1,poor\n");
        QVERIFY(marksFromLabels(table.columns[1], {}) == (RowMarks{{2}, {}, {1}}));
        QCOMPARE(marksFromLabels(table.columns[2], "good").infeasible, (RowList{1, 3}));
        VERIFY_CONTAINS(errorOf([&] { marksFromLabels(table.columns[2], {}); }), "in row 1");
        VERIFY_CONTAINS(errorOf([&] { marksFromLabels(table.columns[2], "fine"); }), "none is feasible");
    }

    static void proposedQuestionsTeachMoreThanRandomOnes() {
        double proposed = 0;
        double random = 0;
        for (std::uint64_t seed = 0; seed < 3; ++seed) {
            proposed += errorsOfAsking(true, seed).after;
            random += errorsOfAsking(false, seed).after;
        }
        QVERIFY(proposed < random);
    }

    static void aCurvedOptimumIsFoundClosely() {
        const Points points = samplePoints("circle");
        const Solution solution = optimise(parseObjective(points.names(), "x0 + x1", true),
                                           parseConstraints("x0^2 + x1^2 <= 200").constraints, points);
        QVERIFY(solution.status == Solution::Status::BestFound && std::abs(solution.value - 20) < 1e-3);
        QCOMPARE(solution.binding, RowList{0});
    }

    static void aContourLiesOnItsCurve() {
        const Viewport view = columnView(samplePoints("circle"), RowList{0, 1});
        const HalfSpace circle = halfSpaces(parseConstraints("x0^2 + x1^2 <= 200").constraints).front();
        const std::vector<Polygon> loops = trace(circle, view, 64);
        QVERIFY(loops.size() == 1 && loops[0].size() > 100 && loops[0].front() == loops[0].back());
        for (const Vertex& place : loops[0])
            QVERIFY(std::abs(valueAt(circle.form, view.pointAt(place)) - 200) < 0.5);
    }
};

QTEST_GUILESS_MAIN(ShapesTest)
#include "shapes_test.moc"
