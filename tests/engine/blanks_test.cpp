#include "engine/data/labels.h"
#include "engine/export/export.h"
#include "engine/geometry/likeness.h"
#include "engine/geometry/optimise.h"
#include "engine/geometry/viewport.h"
#include "engine/learn/learn.h"
#include "engine/measure/exact.h"
#include "engine/measure/slack.h"
#include "engine/read/read.h"
#include "engine/report/inspection.h"
#include "engine/study/question.h"
#include "engine/study/reviser.h"
#include "tests/support/support.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

#include <numeric>

using namespace fenceline;
using namespace fenceline::test;

namespace {

constexpr const char* patchy = "a,b,c\n1,2,3\n9,,1\n?,?,?\n2,5,oops\n4,4,4\n3,1,2\n";

/// Each row lacks one of its three cells.
Points noneWhole() {
    Rows rows;
    for (int row = 0; row < 60; ++row)
        rows.emplace_back(std::vector{row % 7 + 0.5, row % 5 + 0.5, row % 11 + 0.5})[row % 3] = NAN;
    return pointsOf(rows, {"a", "b", "c"});
}

std::vector<Constraint> typed(const Points& points, const char* text) {
    return parseConstraintsOn(points.names(), text);
}

} // namespace

class BlanksTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void onlyARowWithNoNumberIsSkipped() {
        const Points points = pointsOf(parseTable(patchy));
        QCOMPARE(points.tableRows(firstRows(points.rows())), (RowList{0, 1, 3, 4, 5}));
        QVERIFY(points.hasGaps() && std::isnan(points.column(1)[1]));
        QCOMPARE(points.extents()[0].max, 9);
        QCOMPARE(points.filledRow(1), (std::vector{9.0, 3.0, 1.0}));
        QCOMPARE(readingNotes(parseTable(patchy), points).front(),
                 "Skipped 1 row with no number in any chosen column.");

        const Points whole = points.complete();
        QCOMPARE(whole.tableRows(firstRows(whole.rows())), (RowList{0, 4, 5}));
        QVERIFY(!whole.hasGaps() && whole.complete().column(0).data() == whole.column(0).data());
        QVERIFY(noneWhole().complete().spread(10).empty());
    }

    static void aColumnNeedsANumber() {
        VERIFY_CONTAINS(errorOf([] { pointsOf(parseTable("a,b\n1,\n2,\n")); }), "'b' does not hold numbers");
        VERIFY_CONTAINS(errorOf([] { pointsOf(parseTable("a,b\n1,5\n2,\n3,\n")).without(RowList{0}); }),
                        "no number in 'b'");
    }

    static void aRowIsJudgedByTheConstraintsWhoseCellsItHas() {
        const Points points = pointsOf(parseTable(patchy));
        const std::vector<Constraint> rules = typed(points, "a <= 4; a + b <= 7; log(b) >= 0");
        QCOMPARE(violators(rules[0], points), RowList{1});
        QCOMPARE(violators(rules[1], points), RowList{3});
        QCOMPARE(violators(rules[2], points), RowList{});
        QCOMPARE(tightRows(rules[1], points), RowList{2});
        const std::vector<std::size_t> counts = slackHistogram(rules[1], points, 5).counts;
        QCOMPARE(std::reduce(counts.begin(), counts.end()), 4U);
        QVERIFY(!holdAt(rules, points.row(1)) && holdAt(std::span(rules).subspan(1), points.row(1)));
        QVERIFY(!holdAt(std::span(rules).last(1), std::array<double, 3>{NAN, -1, 0}));
    }

    static void soIsAnInfeasibleOne() {
        const Table table = parseTable(patchy);
        const Points points = pointsOf(table);
        Edits edits;
        edits.add({typed(points, "a <= 4").front(), Kind::Given}, points);
        edits.add({typed(points, "c <= 0").front(), Kind::Given}, points);
        const Result result =
            Reviser(points, infeasibleExamples(table, points.positions(), {.infeasible = {1, 2, 3}}))
                .revise(blankResult(points, {}), edits);
        QCOMPARE(result.labels.infeasible, 2U);
        QCOMPARE(result.labels.admitted, RowList{3});
    }

    static void thePapersMethodSaysWhatItSkips() {
        const Result result = learn(pointsOf(parseTable(patchy)), {.method = Method::Paper});
        VERIFY_CONTAINS(QString::fromStdString(result.notes.back()), "trained on 3 rows of 3 columns");
        VERIFY_CONTAINS(QString::fromStdString(learn(noneWhole(), {.method = Method::Paper}).notes.front()),
                        "40 rows of 1 column");
    }

    static void aRowWithTextIsSetAside() {
        const std::string json = jsonText(learn(pointsOf(parseTable(patchy)), {}));
        QVERIFY(QJsonDocument::fromJson(QByteArray::fromStdString(json))["set_aside"].toArray().contains(4));
    }

    static void geometryDoesWithoutWholeRows() {
        const Points points = noneWhole();
        const std::vector<Constraint> region = typed(points, "a + b <= 9; a >= 0; b >= 0; 0 <= c <= 11");
        const Solution straight = optimise({{{0, 1}}}, region, points);
        QVERIFY(straight.value == 9 && std::isfinite(straight.point[2]));
        QVERIFY(std::abs(optimise(parseObjective(points.names(), "a*b", true), region, points).value -
                         20.25) < 0.01);

        const Point asked = nextQuestion(region, points, {}, 0).value_or(Point{NAN});
        QVERIFY(std::isfinite(std::reduce(asked.begin(), asked.end())));
        const auto inside = [&](std::span<const double> point) { return holdAt(region, point); };
        QVERIFY(std::isnan(overlapWith(inside, inside, points)));

        // The third row has only the constraint's own cells.
        const Vertex place = edgeOnView(points, region[0]).place(points.row(2));
        QVERIFY(std::abs(place[0]) < 1 && std::abs(place[1]) < 1);
    }
};

QTEST_GUILESS_MAIN(BlanksTest)
#include "blanks_test.moc"
