#include "engine/data/row_list.h"
#include "engine/export/csv.h"
#include "engine/export/export.h"
#include "engine/geometry/optimise.h"
#include "engine/learn/learn.h"
#include "engine/measure/exact.h"
#include "engine/measure/slack.h"
#include "engine/read/read.h"
#include "engine/study/reviser.h"
#include "tests/support/regions.h"

#include <QRegularExpression>
#include <QTest>

#include <numeric>

using namespace fenceline;
using namespace fenceline::test;

namespace {

Constraint typed(const Points& points, const char* text) {
    return parseConstraintsOn(points.names(), text).front();
}

Finding given(const Points& points, const char* text) {
    return {typed(points, text), Kind::Given, Origin::User};
}

QString retyped(const std::string& text) {
    const std::vector<std::string> names{"x", "y", "Fly ash"};
    return QString::fromStdString(constraintText(parseConstraintsOn(names, text).front(), names));
}

double numberAfter(const QString& text, const char* pattern) {
    return QRegularExpression(pattern).match(text).captured(1).toDouble();
}

} // namespace

class EditsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void typedArithmeticIsExact() {
        QCOMPARE(retyped("2(x + y)/3 <= 1"), "2*x + 2*y <= 3");
        QCOMPARE(retyped("0.1*x + 0.2 x <= 100.1 - 100"), "0.3*x <= 0.1");
        QCOMPARE(retyped("X/2 - -y*2 ≥ \"fly ash\"/-4"), "4*x + 16*y + 2*\"Fly ash\" >= 0");
        QCOMPARE(retyped("5 >= x >= -1 (within 0.5)"), "-1 <= x <= 5 (within 0.5)");
    }

    static void everyConstraintReadsBackFromItsText() {
        const Result result = awkwardResult();
        for (const Constraint& constraint : result.constraints())
            QCOMPARE(parseConstraintsOn(result.columns, constraintText(constraint, result.columns)),
                     std::vector{constraint});
    }

    static void mistakesAreLocated() {
        const auto blamed = [](const std::string& text) {
            try {
                retyped(text);
            } catch (const ParseError& error) {
                return text.substr(error.position, error.length);
            }
            return std::string("nothing");
        };
        QCOMPARE(blamed("x + z <= 1"), "z");
        QCOMPARE(blamed("1 + abs(x)<= 1"), "abs(x)");
        QCOMPARE(blamed("x/0<= 1"), "x/0");
        QCOMPARE(blamed("x <= 1e200*1e200"), "1e200");
        QCOMPARE(blamed("x <= 1 else"), "else");
        VERIFY_CONTAINS(errorOf([] { retyped(std::string(100'000, '(')); }), "at most 50 brackets");
    }

    static void aRunLearnsAroundItsPins() {
        const Points points = samplePoints("square");
        const auto around = [&](const char* pin) {
            return texts(learn(points, {}, {}, {}, {{typed(points, pin)}}));
        };
        QCOMPARE(around("x0 + 2*x1 >= 4"), (QStringList{"-5 <= x0 <= 25", "-5 <= x1 <= 25"}));
        QCOMPARE(around("x0 <= 40"), (QStringList{"x0 + 2*x1 >= 4", "x0 >= -5", "-5 <= x1 <= 25"}));
        QCOMPARE(around("x0 + x1 <= 36"),
                 (QStringList{"x0 + 2*x1 >= 4", "-5 <= x0 <= 25", "-5 <= x1 <= 25"}));
        VERIFY_CONTAINS(errorOf([&] { around("x0 >= 99"); }), "pinned");
    }

    static void aTrustedRowIsEnclosed() {
        Rows rows = rowsOf(samplePoints("square"));
        rows[7] = {250, 3};
        rows[9] = {3, -400};
        const Points points = pointsOf(rows);
        QCOMPARE(learn(points, {}).outside, (RowList{7, 9}));
        QCOMPARE(learn(points, {}, {}, {}, {{}, {7}}).outside, RowList{9});
        const Points rest = points.without(RowList{0, 7});
        QCOMPARE(learn(rest, {}).outside, RowList{9});
        QVERIFY(rest.extents()[0].max <= 25);
    }

    static void coverageFollowsEdits() {
        const Points points = samplePoints("square");
        const Result learned = learn(points, {});
        Reviser reviser(points);
        Edits edits;
        QCOMPARE(reviser.revise(learned, edits).coverage, learned.coverage);

        const std::size_t id = edits.add(given(points, "x1 <= 18"), points);
        const Result revised = reviser.revise(learned, edits);
        QCOMPARE(revised.outside, violators(typed(points, "x1 <= 18"), points));
        const double real = 100 * shareInside(revised.constraints(), rowsOf(samplePoints("square", 99)));
        QVERIFY(std::abs(revised.coverage.value_or(0) - real) < 5);
        edits.switchedOff = {id};
        QCOMPARE(reviser.revise(learned, edits).coverage, learned.coverage);
    }

    static void contradictionsAreNamed() {
        const Points points = samplePoints("square");
        Edits edits;
        const std::size_t first = edits.add(given(points, "x0 <= 0"), points);
        edits.add(given(points, "x0 + x1 <= 90"), points);
        const std::size_t second = edits.add(given(points, "x1 <= 1"), points);
        const Result learned = learn(points, {});
        QCOMPARE(Reviser(points).revise(learned, edits).contradiction,
                 (std::vector{first, second, learned.findings.front().id}));
    }

    static void ownConstraintsOutlastAChangeOfColumns() {
        const auto table = std::make_shared<const Table>(parseTable("a,b,c\n1,2,3\n4,6,8\n"));
        const Points all(table, {0, 1, 2});
        Edits edits;
        edits.add(given(all, "a + 2*c <= 9"), all);
        QVERIFY(edits.ownOn(Points(table, {0, 1})).empty());
        const Points swapped(table, {2, 0});
        QCOMPARE(constraintText(edits.ownOn(swapped).front().constraint, swapped.names()), "2*c + a <= 9");
    }

    static void verdictsOnLearnedConstraintsOutlastARun() {
        const Points points = samplePoints("square");
        const Result first = learn(points, {});
        const Result second = learn(points, {.seed = 1});
        Edits edits{.switchedOff = {first.findings[1].id}, .deleted = {first.findings[0].id}};
        edits.release(&first, points);
        edits.resume(second, points);
        QCOMPARE(texts(chosenFindings(Reviser(points).revise(second, edits), edits.switchedOff)),
                 QStringList{"-5 <= x1 <= 25"});
    }

    static void theHistogramSplitsAtTheBound() {
        const Points points = pointsOf(Rows{{0.1, 0.2}, {0.3, 0.1}, {0, 0}, {0.1, 0.1}});
        const SlackHistogram histogram = slackHistogram(typed(points, "x0 + x1 <= 0.3"), points, 10);
        const auto bound = histogram.counts.begin() - histogram.firstBin;
        QCOMPARE(std::reduce(histogram.counts.begin(), bound), 1U);
        QCOMPARE(std::reduce(bound, histogram.counts.end()), 3U);

        const Points huge = pointsOf(Rows{{1e30, 1}, {1e30, 2}});
        QCOMPARE(slackHistogram(typed(huge, "x0 = 1e30"), huge, 10).counts, std::vector<std::size_t>{2});
    }

    static void theOptimumIsThatOfRealSolvers() {
        SKIP_WITHOUT("minizinc");
        for (std::uint64_t seed = 0; seed < 6; ++seed) {
            Random random(seed);
            const NamedConstraints region = randomRegion(4, 4, random);
            Rows rows = rowsIn(region, 300, seed);
            for (std::vector<double>& row : rows)
                std::transform(row.begin(), row.begin() + static_cast<std::ptrdiff_t>(seed % 3 * 2),
                               row.begin(), [](double cell) { return std::floor(cell); });
            const Points points = pointsOf(rows);
            Result result = blankResult(points, {});
            for (const Constraint& constraint : region.constraints)
                result.findings.push_back({constraint, Kind::Rule});
            result.goal.objective = Objective{{{0, 3}, {1, -1}, {2, 2}, {3, 1}}, 7, seed % 2 == 0};
            const Solution solution = optimise(*result.goal.objective, region.constraints, points);
            QCOMPARE(solution.status, Solution::Status::Optimal);

            const Folder folder;
            const QString glpk = glpsolReport(lpText(result));
            QVERIFY2(std::abs(numberAfter(glpk, "objective = (\\S+)") + 7 - solution.value) < 1e-3,
                     qPrintable(glpk));
            VERIFY_CONTAINS(run("z3", {folder.write("model.smt2", smtLibText(result))}).output,
                            "(objectives");
            const std::string call = "print(objective(dict(x0=1, x1=2, x2=3, x3=4)))";
            QCOMPARE(run("python3", {"-"}, QByteArray::fromStdString(pythonText(result) + call)).output,
                     "18\n");
            if (seed % 3 == 2) {
                const QString found = run("minizinc", {"--solver", "gecode", "--output-objective",
                                                       folder.write("model.mzn", miniZincText(result))})
                                          .output;
                QCOMPARE(numberAfter(found, "_objective = (-?\\d+)"), solution.value);
            }
        }
    }

    static void anOptimumSaysWhatBinds() {
        const Points points = samplePoints("square");
        const auto best = [&](const char* goal, const char* constraints) {
            return optimise(parseObjective(points.names(), goal, true),
                            parseConstraintsOn(points.names(), constraints), points);
        };
        const Solution near = best("x0", "x0 <= 25; -5 <= x1 <= 25");
        QCOMPARE(near.binding, RowList{0});
        QCOMPARE(near.value, 25);
        const Solution far = best("minimise x0 + x1", "x0 >= -5; x0 <= 25; x1 >= -5");
        QCOMPARE(far.binding, (RowList{0, 2}));
        QCOMPARE(far.value, -10);
        QCOMPARE(best("x0", "x1 <= 5").status, Solution::Status::Unbounded);
        QCOMPARE(best("x0", "5 <= x0 <= 3").status, Solution::Status::Infeasible);
    }

    static void exportedRowsKeepTheirTextAsText() {
        const Table table = parseTable("site,=x,y\n\"Oslo, \"\"N\"\"\",1,2\nBern,3,\n=1+1,-4,0.5\n");
        QCOMPARE(csvText(table, RowList{2, 0, 1}),
                 "site,\x27=x,y\n\x27=1+1,-4,0.5\n\"Oslo, \"\"N\"\"\",1,2\nBern,3,\n");
    }
};

QTEST_GUILESS_MAIN(EditsTest)
#include "edits_test.moc"
