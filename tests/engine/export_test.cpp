#include "engine/check/model_file.h"
#include "engine/learn/learn.h"
#include "engine/measure/exact.h"
#include "engine/report/export_formats.h"
#include "engine/samples/samples.h"
#include "engine/solve/identifiers.h"
#include "tests/support/regions.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QTest>
#include <fmt/format.h>

#include <set>

using namespace fenceline;
using namespace fenceline::test;

namespace {

Outcome solve(const Result& result, const QStringList& more = {}) {
    const Folder folder;
    return run("minizinc",
               QStringList{"--solver", "gecode", folder.write("model.mzn", miniZincText(result))} + more);
}

using Row = std::vector<double>;

Rows trialPoints() {
    const Row inside{1, 1, 2.5, 0.5, 3, 0.2, 0.1, 4e-8, -2.5};
    Rows points(9, inside);
    points[1][2] = 3.5; // On a bound.
    points[2][7] = 1e-7;
    points[3][1] = 1.01;
    points[4][2] = 3.6;
    points[5][4] = 8;
    points[6][5] = 0.21;
    points[7][7] = 0.01;
    points[8][8] = -3.5;
    return points;
}

/// Each of these fixes the variables at the point, and answers "yes", "no" or with what went wrong.
QString verdict(const Outcome& outcome, const char* yes, const char* no) {
    if (outcome.output.contains(QRegularExpression(no)))
        return "no";
    return outcome.output.contains(yes) ? "yes" : outcome.output + outcome.errors;
}

std::string forEachColumn(const std::vector<std::string>& names, const Row& point, const char* pattern) {
    std::string text;
    for (std::size_t column = 0; column < names.size(); ++column)
        text += fmt::format(fmt::runtime(pattern), names[column], point[column], std::max(point[column], 0.0),
                            std::max(-point[column], 0.0));
    return text;
}

QString miniZincAccepts(const Result& result, const Row& point) {
    const std::string values = forEachColumn(identifiers(result.columns), point, "{0} = {1};");
    return verdict(solve(result, {"-D", QString::fromStdString(values)}), "----------", "UNSATISFIABLE");
}

QString glpsolAccepts(const Result& result, const Row& point) {
    std::string model = lpText(result);
    model.insert(model.find("Bounds\n"),
                 forEachColumn(identifiers(result.columns), point, " at_{0}: {0} = {1}\n"));
    const Folder folder;
    return verdict(run("glpsol", {"--lp", folder.write("model.lp", model)}), "OPTIMAL",
                   "NO (PRIMAL|INTEGER) FEASIBLE");
}

QString z3Accepts(const Result& result, const Row& point) {
    std::string model = smtLibText(result);
    model.insert(model.find("(check-sat)"),
                 forEachColumn(identifiers(result.columns), point, "(assert (= {0} (- {2:.9f} {3:.9f})))\n"));
    const Outcome outcome = run("z3", {"-in"}, QByteArray::fromStdString(model));
    return outcome.output.contains("error") ? outcome.output : verdict(outcome, "sat", "unsat");
}

QString pythonAccepts(const Result& result, const Row& point) {
    QJsonObject row;
    for (std::size_t column = 0; column < point.size(); ++column)
        row[QString::fromStdString(result.columns[column])] = point[column];
    const Folder folder;
    const std::string program =
        pythonText(result) + "import json, sys\nprint(is_feasible(json.loads(sys.stdin.buffer.read())))\n";
    return verdict(run("python3", {folder.write("model.py", program)}, QJsonDocument(row).toJson()), "True",
                   "False");
}

} // namespace

class ExportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void miniZincFindsAPointInEachSamplesRegion() {
        SKIP_WITHOUT("minizinc");
        for (std::size_t index = 0; index < 2 * samples().size(); ++index) {
            const Result result = learn(samplePoints(samples()[index / 2].name),
                                        {.method = index % 2 == 0 ? Method::Paper : Method::Discover});
            const Outcome outcome = solve(result, {"--output-mode", "json", "--soln-sep", ""});
            const QJsonObject solution = QJsonDocument::fromJson(outcome.output.toUtf8()).object();
            QVERIFY2(solution.size() == std::ssize(result.columns),
                     qPrintable(outcome.output + outcome.errors));
            std::vector<double> point;
            for (const std::string& name : result.columns)
                point.push_back(solution["v_" + QString::fromStdString(name)].toDouble());
            for (const HalfSpace& side : halfSpaces(result.constraints()))
                QVERIFY(valueAt(side.form, point) <= side.limit + 1e-5 * std::max(1.0, std::abs(side.limit)));
        }
    }

    static void everyLanguageAgreesWithTheEngine() {
        SKIP_WITHOUT("minizinc");
        const Result result = awkwardResult();
        const Rows points = trialPoints();
        const Points all = pointsOf(points);
        std::vector<bool> inside(points.size(), true);
        for (const Constraint& constraint : result.constraints())
            for (const std::size_t row : violators(constraint, all))
                inside[row] = false;
        QCOMPARE(inside, (std::vector{true, true, true, false, false, false, false, false, false}));

        const std::vector<std::string> names = identifiers(result.columns);
        QCOMPARE(std::set(names.begin(), names.end()).size(), names.size());
        for (std::size_t row = 0; row < points.size(); ++row)
            for (const auto accepts : {miniZincAccepts, glpsolAccepts, z3Accepts, pythonAccepts})
                QVERIFY2(accepts(result, points[row]) == (inside[row] ? "yes" : "no"),
                         qPrintable(QString("%1: %2").arg(row).arg(accepts(result, points[row]))));
        VERIFY_CONTAINS(solve(result).output, "----------");
    }

    static void miniZincSolvesFiveFloatsAndNamesASolverForMore() {
        SKIP_WITHOUT("minizinc");
        Random random(2);
        const Result five = learn(pointsOf(rowsIn(randomRegion(5, 5, random), 2000, 0)), {});
        VERIFY_CONTAINS(solve(five).output, "----------");
        QVERIFY(!QString::fromStdString(miniZincText(five)).contains("HiGHS"));
        VERIFY_CONTAINS(QString::fromStdString(
                            miniZincText(resultOf("a + b + c + d + e + f <= 1", {Row(6, 0.5), Row(6, 0.1)}))),
                        "HiGHS");
        VERIFY_CONTAINS(solve(resultOf("3000000000*n + m <= 9000000001; n >= 2", {{0, 0}, {3, 1}})).output,
                        "----------");
    }

    static void namesStayTextInLatexAndInASpreadsheet() {
        const QString latex = QString::fromStdString(latexText(awkwardResult()));
        VERIFY_CONTAINS(latex, R"(\text{[\%]})");
        VERIFY_CONTAINS(latex, R"(\text{flow\_rate})");
        VERIFY_CONTAINS(latex, R"(\textbackslash{})");

        Result result = resultOf(R"("=1+1" <= b; b + 2*c <= 7)", {{1, 2, 3}, {0, 0, 0}});
        result.positions = {1, 26, 3};
        QCOMPARE(
            spreadsheetText(result),
            "Feasible (B: \"=1+1\" / AA: b / D: c)\n=IF(COUNT(B2,AA2,D2)<3,\"\",AND(B2<=AA2,AA2+2*D2<=7))\n");
    }

    static void aFormatThatCannotHoldTheModelSaysSo() {
        Result result = resultOf("x <= 1", {{0}, {1}});
        result.findings.resize(300, result.findings[0]);
        VERIFY_CONTAINS(errorOf([&] { exportText(findExportFormat("excel"), result); }),
                        "at most 255 comparisons");
        result.findings.clear();
        VERIFY_CONTAINS(errorOf([&] { exportText(findExportFormat("lp"), result); }), "no constraint");
    }

    static void everyLanguageAgreesOnCurvesAndRegions_data() {
        QTest::addColumn<QString>("common");
        QTest::addColumn<QString>("first");
        QTest::addColumn<QString>("second");
        QTest::addColumn<int>("languages");
        const QString box = "0.5 <= x <= 9.5; 0.5 <= y <= 9.5; ";
        QTest::newRow("straight regions") << box << "x <= 4"
                                          << "x - 2*y >= 1; y <= 4" << 4;
        QTest::newRow("powers") << "x*y <= 40; 9/x <= y"
                                << "(x - 3)^2 + (y - 6)^2 <= 9"
                                << "-x^2 + y <= -40" << 3;
        QTest::newRow("functions") << box + "y <= 3*sqrt(x); y >= 2*log(x); y - 2*sin(1.5*x) <= 6; "
                                            "exp(0.1*x) + 2*sigmoid(x - 5) <= y + 1"
                                   << ""
                                   << "" << 2;
    }

    static void everyLanguageAgreesOnCurvesAndRegions() {
        SKIP_WITHOUT("minizinc");
        QFETCH(QString, common);
        QFETCH(QString, first);
        QFETCH(QString, second);
        QFETCH(int, languages);
        Result result = resultOf(common.toStdString(), {{0.5, 0.5}, {9.5, 9.5}});
        for (const auto& [region, text] : {std::pair{1, first}, {2, second}})
            for (const Constraint& constraint : text.isEmpty()
                                                    ? std::vector<Constraint>()
                                                    : parseConstraintsOn(result.columns, text.toStdString()))
                result.findings.emplace_back(Finding{constraint}).constraint.region = region;
        const std::array all{pythonAccepts, miniZincAccepts, z3Accepts, glpsolAccepts};
        const Rows points{{1.5, 2.5},  {2.5, 6.5}, {3.5, 3.25},  {5.5, 5.5},
                          {7.5, 2.25}, {8.5, 5.5}, {9.25, 9.25}, {6.5, 1.25}};
        const RowList outside = violators(result.constraints(), pointsOf(points));
        QVERIFY(outside.size() > 1 && outside.size() + 1 < points.size());
        for (std::size_t row = 0; row < points.size(); ++row)
            for (const auto accepts : std::span(all).first(languages))
                QCOMPARE(accepts(result, points[row]),
                         std::ranges::binary_search(outside, row) ? "no" : "yes");
        VERIFY_CONTAINS(solve(result).output + solve(result).errors, "----------");
        QCOMPARE(violators(parseModel(jsonText(result)).constraints, pointsOf(points)), outside);
        QCOMPARE(lpText(result).find("this format has no curves") != std::string::npos, languages < 4);
        QCOMPARE(errorOf([&] { smtLibText(result); }).contains("format has no"), languages < 3);
    }

    static void miniZincSolvesCurvesOnWholeNumbers() {
        SKIP_WITHOUT("minizinc");
        for (const char* curve : {"y <= 10*log(x)", "exp(0.1*x) <= y", "1/x + sqrt(x) + sigmoid(x) <= y"}) {
            const Result result =
                resultOf(fmt::format("1 <= x <= 50; 5 <= y <= 50; {}", curve), {{1, 1}, {50, 50}});
            VERIFY_CONTAINS(solve(result).output, "----------");
            QCOMPARE(miniZincAccepts(result, {10, 20}), "yes");
        }
        const Result large = resultOf("(x - 100000)^2 + x*y <= 8100000000", {{0, 0}, {200'000, 200'000}});
        VERIFY_CONTAINS(solve(large).output, "----------");
        QCOMPARE(miniZincAccepts(large, {100'000, 81'000}), "yes");
        QCOMPARE(miniZincAccepts(large, {100'000, 81'001}), "no");
    }

    static void miniZincSolvesAtAnySize() {
        SKIP_WITHOUT("minizinc");
        Result large = resultOf("a + 2*b <= 4000000000; 5 <= a <= 2000000000; 5 <= b <= 2000000000",
                                {{0, 0}, {2e9, 2e9}});
        VERIFY_CONTAINS(solve(large).output, "----------");
        QCOMPARE(miniZincAccepts(large, {2e9, 1e9}), "yes");
        QCOMPARE(miniZincAccepts(large, {2e9, 1e9 + 1}), "no");
        for (const char* small : {"0.000002 <= x <= 0.5; y <= 1", "x <= 12/y; 1 <= x <= 10"})
            VERIFY_CONTAINS(solve(resultOf(small, {{1.5, 0.002}, {0.1, 10}})).output, "----------");
        const Result nested =
            resultOf("log(x - y + 1) + 1/(x + y - 3) + exp(9*x - y) >= 1", {{0.5, 0.5}, {9.5, 9.5}});
        VERIFY_CONTAINS(solve(nested).output, "----------");
    }

    static void aUnionOfTinyRegionsKeepsItsOptimum() {
        Result result = resultOf("0 <= x <= 0.00001; 0 <= y <= 0.00001; x <= 0.000003; y <= 0.000003",
                                 {{0, 0}, {1e-5, 1e-5}});
        result.findings[2].constraint.region = 1;
        result.findings[3].constraint.region = 2;
        result.goal.objective = Objective{{{0, 1}, {1, 2}}, 0, true};
        VERIFY_CONTAINS(glpsolReport(lpText(result)), "objective = 2.3e-05");
    }

    static void pythonSkipsWhatABlankLeavesOpen() {
        Result result = resultOf("x <= y; y <= 5", {{0, 0}, {1, 1}});
        result.fields[0].missingCodes = {999};
        const std::string calls = R"(print(*[is_feasible({"x": x, "y": y}) for x, y in
            [(float("nan"), 1), (None, 6), (999, 1), (998, 1), (float("-inf"), 1), ("1O", 1)]]))";
        QCOMPARE(run("python3", {"-"}, QByteArray::fromStdString(pythonText(result) + calls)).output,
                 "True False True False False False\n");
    }

    static void latexNamesTheEngineThatItsNamesNeed() {
        QVERIFY(!QString::fromStdString(latexText(resultOf("Größe <= 1", {{0}, {1}}))).contains("LuaLaTeX"));
        QVERIFY(QString::fromStdString(latexText(resultOf("Δp <= 1", {{0}, {1}}))).contains("LuaLaTeX"));
    }

    static void jsonReadsBackAsTheSameModel() {
        const Result result = awkwardResult();
        const NamedConstraints model = parseModel(jsonText(result));
        QCOMPARE(model.names, result.columns);
        QVERIFY(halfSpaces(model.constraints) == halfSpaces(result.constraints()));
        const NamedConstraints thirds = parseModel(
            R"({"columns": ["x"], "constraints": [{"terms": [{"coefficient": "-1/3", "basis": "x[0]"}], "relation": "<=", "rhs": "0.5"}]})");
        QVERIFY(thirds.constraints[0] == (Constraint{{{0, -1}}, -infinity, 1.5}));
    }
};

QTEST_GUILESS_MAIN(ExportTest)
#include "export_test.moc"
