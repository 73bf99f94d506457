#include "engine/report/export_formats.h"
#include "engine/samples/made_up.h"
#include "engine/samples/orders.h"
#include "engine/solve/decision.h"
#include "engine/solve/decision_text.h"
#include "engine/store/project.h"
#include "engine/study/typed.h"
#include "tests/support/support.h"
#include "tests/support/tables.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QTest>
#include <fmt/format.h>

using namespace fenceline;
using namespace fenceline::test;

namespace {

constexpr std::string_view mixCost = "minimise 0.11*cement + 0.06*slag + 2.5*plasticiser + 0.014*stone";

/// A table that is learned once, and then asked one question after another.
class Asked {
public:
    explicit Asked(const std::string& csv, const Options& options = {})
        : study(studyOf(csv)), learned(study.learn(options, {})) {}

    Edits edits(std::string_view objective, std::string_view conditions, double leeway) const {
        Edits wanted{.leeway = leeway};
        wanted.setObjective(typedObjective(objective, true, study), study.points);
        wanted.suppose(typedConditions(conditions, study), study.points);
        return wanted;
    }
    Result operator()(std::string_view objective, std::string_view conditions = {}, double leeway = 0) const {
        Result result = study.edited(learned, edits(objective, conditions, leeway));
        result.goal.decision = decisionOf(result);
        return result;
    }

    Study study;
    Result learned;
};

double valueOf(const Result& result) {
    return result.goal.decision->solution.value;
}

double cellOf(const Result& result, std::string_view column, std::size_t row) {
    return (*result.table)[findName(result.table->names(), column).value_or(0)].values[row];
}

double numberAfter(const char* pattern, const QString& text) {
    return QRegularExpression(QString(pattern) + " *([-0-9.e+]+)").match(text).captured(1).toDouble();
}

bool glpsolAgrees(const Result& result) {
    const QString report = glpsolReport(exportText(findExportFormat("lp"), result));
    return std::abs(numberAfter("objective =", report) - valueOf(result)) < 1e-5 * std::abs(valueOf(result));
}

} // namespace

class DecisionTest : public QObject {
    Q_OBJECT

    const Asked mixes_{mixesCsv(600, 1)};

private Q_SLOTS:
    void theOptimumIsABlendOfRowsAndEveryExportHasIt() const {
        const Result result = mixes_(mixCost, "strength >= 40; age = 28");
        const Decision& decision = *result.goal.decision;
        QVERIFY(decision.warrant == Warrant::Rows && decision.distance == 0 && decision.shares.size() > 1);
        QVERIFY(valueOf(result) < decision.bestRowValue);
        for (std::size_t column = 0; column < result.columns.size(); ++column) {
            double mean = 0;
            for (const auto& [row, weight] : decision.shares)
                mean += weight * mixes_.study.points.column(column)[row];
            QVERIFY(std::abs(mean - decision.solution.point[column]) < 1e-3);
        }
        QVERIFY(glpsolAgrees(result));
        const QString byZ3 = run("z3", {"-in", "pp.decimal=true"},
                                 QByteArray::fromStdString(exportText(findExportFormat("smtlib"), result)))
                                 .output;
        VERIFY_CONTAINS(byZ3, QString::number(std::floor(100 * valueOf(result)) / 100));
        QCOMPARE(QJsonDocument::fromJson(QByteArray::fromStdString(jsonText(result)))["optimum"]["value"]
                     .toDouble(),
                 valueOf(result));
    }

    void conditionsAreNoEvidence() const {
        const Result result = mixes_(mixCost, "strength = 40.005");
        QVERIFY(result.goal.decision->hasPoint() && !result.goal.decision->bestRow);
        QCOMPARE(result.coverage, mixes_.learned.coverage);
        QCOMPARE(checkedRows(result, mixesCsv(600, 1)), mixes_.learned.setAside);
    }

    void leewayGainsAndSaysHowFarItGoes() const {
        double before = infinity;
        for (const double leeway : {0.0, 0.02, 0.05, infinity}) {
            const Result result = mixes_(mixCost, "strength >= 40", leeway);
            QVERIFY(valueOf(result) < before && result.goal.decision->distance <= leeway + 1e-9);
            QCOMPARE(result.goal.decision->distance > 0, leeway > 0);
            QCOMPARE(result.goal.decision->amongRows.has_value(), leeway > 0);
            QVERIFY(glpsolAgrees(result));
            before = valueOf(result);
        }
    }

    static void aTighterConditionIsNeverCheaper() {
        for (const std::uint64_t seed : {2, 3, 4}) {
            const Asked mixes(mixesCsv(400, seed));
            for (const double leeway : {0.0, 0.03}) {
                double before = -infinity;
                for (int least = 26; least <= 54; least += 2) {
                    const Result result = mixes(mixCost, fmt::format("strength >= {}", least), leeway);
                    QVERIFY(result.goal.decision->leftOut.empty() && valueOf(result) >= before - 1e-6);
                    before = valueOf(result);
                }
            }
        }
    }

    static void noBlendMixesTheLabelsThatALawNeeds() {
        const Asked asked(csvOf("grade,price,heat,yield", 400, [](int row, Random& random) {
            const double grade = row % 2;
            return fmt::format("G{},{},{:.2f},{:.2f}", grade, 2.5 + 4 * grade,
                               20 + 40 * grade + 3 * random.normal(), 10 + 30 * grade + 2 * random.normal());
        }));
        QCOMPARE(valueOf(asked("minimise price", "yield >= 25")), 6.5);
        const Result mixed = asked("minimise price", "yield >= 25; heat <= 42");
        QVERIFY(!mixed.goal.decision->hasPoint() && !mixed.goal.decision->held.empty());
    }

    void leewayDoesNotBendAConditionOfTheUsers() const {
        const Result result = mixes_(mixCost, "strength >= 40; age = 28", 0.05);
        double strength = 0;
        for (const auto& [row, weight] : result.goal.decision->shares) {
            QCOMPARE(cellOf(result, "age", row), 28);
            strength += weight * cellOf(result, "strength", row);
        }
        QVERIFY(strength > 40 - 1e-6 && result.goal.decision->distance > 0);
        QVERIFY(!mixes_(mixCost, "strength >= 500", 1).goal.decision->hasPoint());
    }

    static void oneLuckyRowIsShownBesideItsLike() {
        const Result result =
            Asked(csvOf("cement,water,strength", 300,
                        [](int row, Random& random) {
                            const double cement = row == 40 ? 200 : 300 + 60 * random.normal();
                            return fmt::format("{:.1f},{:.1f},{:.1f}", cement, 180 + 10 * random.normal(),
                                               cement / 10 + (row == 40 ? 8 : 2 * random.normal()));
                        }),
                  {.keepAllRows = true})("minimise cement", "strength >= 27.5");
        const Reliance reliance = result.goal.decision->reliance.value_or(Reliance());
        QCOMPARE(reliance.share.row, 40U);
        QCOMPARE(reliance.neighbours.size(), 5U);
        for (const std::size_t row : reliance.neighbours)
            QVERIFY(cellOf(result, "strength", row) < 27.5);
        VERIFY_CONTAINS(QString::fromStdString(accountOf(result).remarks.back()),
                        "In row 41, strength is 28.0. In the rows most like it");
    }

    void tradesAndSweepsAreWhatAskingAgainGives() const {
        const Result result = mixes_(mixCost, "strength >= 40; age = 28");
        QCOMPARE(result.goal.decision->trades.at(0).loosened, "at least 39");
        QCOMPARE(result.goal.decision->trades[0].value, valueOf(mixes_(mixCost, "strength >= 39; age = 28")));
        const Sweep moved = sweep(result, sweepable(result).at(0));
        QVERIFY(moved.steps.size() > 8 &&
                std::ranges::is_sorted(moved.steps, {}, &std::pair<double, double>::second));
        const auto [limit, value] = moved.steps[6];
        QCOMPARE(value, valueOf(mixes_(mixCost, fmt::format("strength >= {}; age = 28", limit))));
    }

    void aConflictIsNamed() const {
        const Result result = mixes_(mixCost, "slag <= 200; strength >= 48; age = 3");
        QCOMPARE(result.goal.decision->conflict.at(0), "strength >= 48");
        QCOMPARE(result.goal.decision->conflict.at(1), "age = 3");
        QCOMPARE(mixes_(mixCost, "age >= 28; slag <= 100; age <= 7").goal.decision->conflict,
                 (std::vector<std::string>{"age >= 28", "age <= 7"}));
    }

    static void sharpLimitsGiveTheirCorner() {
        const Asked plan(csvOf("a,b", 1500, [](int, Random& random) {
            for (;;)
                if (const std::array cells{random.uniform(0, 10), random.uniform(0, 10)};
                    cells[0] + 2 * cells[1] <= 16 && 3 * cells[0] + cells[1] <= 23)
                    return fmt::format("{:.4f},{:.4f}", cells[0], cells[1]);
        }));
        const Result result = plan("a + b");
        QCOMPARE(result.goal.decision->solution.point, (std::vector<double>{6, 5}));
        QVERIFY(result.goal.decision->warrant == Warrant::SharpLimits && result.goal.decision->distance > 0);
        QCOMPARE(result.goal.decision->trades.size(), 2U);
    }

    static void lawsAndLabelsAreKept() {
        const Asked orders(ordersCsv(sampleOrders, 0));
        const Result result = orders("Total", "Department = Finish; Quantity <= 17");
        const auto cell = [&](const char* name) {
            return result.goal.decision->solution.point[findName(result.columns, name).value_or(0)];
        };
        QVERIFY(result.goal.decision->leftOut.empty());
        QVERIFY(std::abs(cell("Total") - cell("Quantity") * cell("Price") * (1 - cell("Discount"))) < 0.006);
        QCOMPARE(result.goal.decision->cells.at(findName(result.table->names(), "Department").value_or(0)),
                 "Finish");

        const Result bolder = orders("Total", "Quantity <= 10", 0.05);
        QVERIFY(bolder.goal.decision->leftOut.empty() && valueOf(bolder) < 1290.01);
        const QJsonValue open = QJsonDocument::fromJson(
            QByteArray::fromStdString(jsonText(orders("Total", "Status = Open"))))["optimum"]["point"];
        QVERIFY(open["Postage"].isNull() && open["Total"].isDouble());
    }

    void aLawThatTheConditionsBreakIsNamed() const {
        const Result result = mixes_("minimise cement", "strength >= 30; age = 14");
        VERIFY_CONTAINS(QString::fromStdString(accountOf(result).remarks.back()),
                        "This point breaks: age in");
        QVERIFY(run("z3", {"-in"}, QByteArray::fromStdString(exportText(findExportFormat("smtlib"), result)))
                    .output.startsWith("sat"));
    }

    static void blanksLeaveRowsToBlend() {
        const Asked patchy(csvOf("a,b,rare", 400, [](int row, Random& random) {
            const double a = random.normal();
            return fmt::format("{:.3f},{},{}", a,
                               row % 9 == 0 ? "" : fmt::format("{:.3f}", a + random.normal()),
                               row % 5 == 0 ? fmt::format("{:.3f}", random.normal()) : "");
        }));
        const Result result = patchy("b", "a = 0.5005");
        QVERIFY(result.goal.decision->shares.size() == 2 && std::isinf(result.goal.decision->play[2]) &&
                glpsolAgrees(result));
    }

    /// No row has the ten dearest items.
    static void aColumnThatArraysComputeGoesBeyondItsRows() {
        SKIP_WITHOUT("minizinc");
        std::string header;
        for (int item = 1; item <= 16; ++item)
            header += fmt::format("take[{}],", item);
        const Asked picks(csvOf(header + "worth", 300, [](int, Random& random) {
            const std::vector<std::size_t> taken = random.choose(10, 16);
            std::string cells;
            std::size_t worth = 0;
            for (std::size_t item = 0; item < 16; ++item) {
                cells += fmt::format("{},", std::ranges::count(taken, item));
                worth += std::ranges::count(taken, item) * (item + 1) * (item + 1);
            }
            return cells + std::to_string(worth);
        }));
        const Result result = picks("worth");
        QCOMPARE(valueOf(result), 1405);
        QVERIFY(result.goal.decision->bestRowValue < 1405 && glpsolAgrees(result));
        const Folder folder;
        VERIFY_CONTAINS(
            run("minizinc", {folder.write("m.mzn", exportText(findExportFormat("minizinc"), result))}).output,
            "_objective = 1405;");
        QCOMPARE(valueOf(picks("worth", "take[16] = 0")), 1185);
    }

    void theQuestionIsSaved() const {
        const Study& study = mixes_.study;
        const Project project{"mixes",
                              std::make_shared<const Table>(study.part.table->table()),
                              study.points.positions(),
                              {},
                              std::make_shared<const Result>(mixes_.learned),
                              mixes_.edits(mixCost, "strength >= 40", 0.02)};
        QCOMPARE(decide(chosenFindings(parseProject(projectBytes(project)))).solution.value,
                 valueOf(mixes_(mixCost, "strength >= 40", 0.02)));
    }

    static void aLowCoverageTightensToIt() {
        for (const double target : {90.0, 70.0}) {
            const Result result = studyOf(mixesCsv(1500, 2)).run({.coverage = target}, {});
            const double inside =
                100 - static_cast<double>(checkedRows(result, mixesCsv(5000, 3)).size()) / 50;
            QVERIFY2(std::abs(inside - target) < 4 && std::abs(result.coverage.value_or(0) - inside) < 3,
                     qPrintable(QString::number(inside)));
        }
    }
};

QTEST_GUILESS_MAIN(DecisionTest)
#include "decision_test.moc"
