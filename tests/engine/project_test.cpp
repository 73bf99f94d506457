#include "engine/check/model_file.h"
#include "engine/export/csv.h"
#include "engine/export/export.h"
#include "engine/learn/learn.h"
#include "engine/model/text.h"
#include "engine/read/file.h"
#include "engine/report/inspection.h"
#include "engine/store/open.h"
#include "tests/support/support.h"
#include "tests/support/tables.h"

#include <QTest>

using namespace fenceline;
using namespace fenceline::test;

namespace {

Project example() {
    const auto table = std::make_shared<const Table>(
        parseTable("site,x,y,day,zip,depth\nOslo,0.10,2,25/11/2024,00731,-999\nKöln,?,5,9/3/2024,10001,3\n"
                   "Bern,4,3,,10001,-999\nRiga,2,1e-7,1/4/2024,20002,4\n"));
    Project project{"sites.csv", table, {2, 1}, {.tuning = {.gamma = 7.5}, .keepAllRows = true}};
    project.result = std::make_shared<const Result>(
        learn(Points(table, project.columns).without(RowList{1}), project.options));
    learn(samplePoints("square"), {.refine = false, .epochs = 2}, [&](const auto& snapshot) {
        project.history.push_back(snapshot);
        return project.options.tuning;
    });
    project.edits.switchedOff = {project.result->findings[0].id};
    project.edits.add({.constraint = {{{0, 2}, {1, 1}}, 1}, .kind = Kind::Given, .isPinned = true},
                      Points(table, project.columns));
    project.edits.objective = Objective{{{1, 3}}, 0.5, false};
    project.edits.kept = KeptResult{{.seed = 4}, {{{{2, 1}}, 0, 9}}, 97.5};
    project.marks = {{1}, {3}};
    project.view = {{"solid", true}};
    return project;
}

} // namespace

class ProjectTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aProjectReopensWhole() {
        const Project saved = example();
        const Project opened = parseProject(projectBytes(saved));
        QCOMPARE(projectBytes(opened), projectBytes(saved));
        QCOMPARE(jsonText(chosenFindings(opened)), jsonText(chosenFindings(saved)));
        QVERIFY(opened.options == saved.options && opened.marks == saved.marks &&
                opened.edits.kept->options.seed == 4 && opened.view == saved.view);
        QCOMPARE(csvText(*opened.table), csvText(*saved.table));
        QCOMPARE(inspectionJson(*opened.table), inspectionJson(*saved.table));
        QCOMPARE(opened.table->columns[1].missing(), 1U);
        QCOMPARE(opened.history[1]->losses[0].total(), saved.history[1]->losses[0].total());
    }

    static void rowsThatAnOlderRunSkippedAreJudged() {
        Project project = example();
        project.marks = {};
        project.edits = {};
        Result result = *project.result;
        result.findings = {{.constraint = {{{0, 1}}, 0, 4}}};
        project.result = std::make_shared<const Result>(result);
        QCOMPARE(chosenFindings(parseProject(projectBytes(project))).outside, RowList{1});
    }

    static void format1StillOpens() {
        const Project project = readAny(QFINDTESTDATA("format-1.fenceline").toStdString());
        QCOMPARE(project.title, "Square");
        QCOMPARE(project.table->rows(), 600U);
        QCOMPARE(project.options.tuning.gamma, 7.5);
        QCOMPARE(texts(chosenFindings(project)), (QStringList{"x0 + 2*x1 >= 4", "-5 <= x1 <= 25"}));
        QCOMPARE(project.result->network.lines.size(), 16U);
        QCOMPARE(project.history.size(), 20U);
        QCOMPARE(project.view["heads"].toBool(), true);
    }

    static void format2StillOpens() {
        const Project project = readAny(QFINDTESTDATA("format-2.fenceline").toStdString());
        const Result result = chosenFindings(project);
        QCOMPARE(texts(result), (QStringList{"x + y <= 14", "(x - 10)^2 + y^2 <= 9", "x^2 + y^2 <= 9"}));
        QCOMPARE(regionsOf(result.constraints()).size(), 2U);
        QVERIFY(result.findings.front().isPinned);
        QCOMPARE(objectiveText(*result.goal.objective, result.columns), "maximise x - y");
        QVERIFY(project.marks == (RowMarks{{1}, {3}, {800}}));
        QCOMPARE(constraintText(project.edits.kept->constraints.front(), result.columns), "x*y <= 40");
        QCOMPARE(constraintText(project.truth.front(), result.columns), "y^2 <= 9");
    }

    static void format2GetsTypesAndKeepsWhatItLearnedFrom() {
        const Project project = readAny(QFINDTESTDATA("format-2-words.fenceline").toStdString());
        std::vector<ColumnType> types;
        for (const Column& column : project.table->columns)
            types.push_back(column.type);
        using enum ColumnType;
        QCOMPARE(types, (std::vector{Number, Date, Label, Number, Identifier}));
        QCOMPARE(project.study().points.rows(), 4U);
        QCOMPARE(project.table->columns[3].extent.min, -999);
    }

    static void format3StillOpens() {
        const Project project = readAny(QFINDTESTDATA("format-3.fenceline").toStdString());
        QCOMPARE(csvText(*project.table), csvText(*example().table));
        QCOMPARE(inspectionJson(*project.table), inspectionJson(*example().table));
        QVERIFY(project.marks == example().marks && chosenFindings(project).findings.front().isPinned);
    }

    static void format3KeepsItsLawsAndWhatTheUserMadeOfThem() {
        const Project project = readAny(QFINDTESTDATA("format-3-laws.fenceline").toStdString());
        const QStringList saved = listedTexts(project.study().edited(*project.result, {}));
        for (const char* law : {"total = price*qty", "order is unique", "product determines price",
                                "shipped - ordered <= 9", R"(if shipped is blank then status = "open")",
                                "alldifferent(i in 1..4)(slot[i])", "total is a multiple of 0.05"})
            QVERIFY2(saved.contains(law), law);
        // The key was deleted and the lookup switched off, and then a run began.
        const QStringList again = listedTexts(project.study().run(project.options, project.edits));
        QVERIFY(again.contains("total = price*qty") && again.contains("slot[1] + slot[2] >= 3"));
        QVERIFY(!again.contains("order is unique") && !again.contains("product determines price"));
    }

    static void format4KeepsEachKindOfExpression() {
        const Project project = readAny(QFINDTESTDATA("format-4-laws.fenceline").toStdString());
        QCOMPARE(listedTexts(chosenFindings(project)),
                 (QStringList{"total = round(price*qty, 2)",
                              R"(if qty > 7 or not status = "open" then abs(qty - 4) <= 4)",
                              R"(matches(order, "A\d+"))", "(order, month(ordered)) is unique",
                              "product determines total/qty",
                              "running_total(qty by product order by ordered descending) >= qty",
                              "price = lookup(product, Prices!name, Prices!price)",
                              "forall(i in 1..4)(slot[slot[i]] >= 1)"}));
        QVERIFY(chosenFindings(project).outside.empty());
    }

    static void format4StillOpens() {
        const Project project = readAny(QFINDTESTDATA("format-4.fenceline").toStdString());
        const std::vector<Column>& columns = project.table->columns;
        QVERIFY(columns.at(0).conventions.labelWords == std::vector<std::string>{"NA"} &&
                columns[0].missing() == 0);
        QVERIFY(columns.at(1).conventions.dateOrder == DateOrder::DayFirst);
        QVERIFY(columns.at(2).conventions.decimalMark == ',' && columns[2].conventions.groupsThousands);
        QVERIFY(columns.at(3).conventions.isTimeAlone && columns.at(4).conventions.keepsZeros);
        VERIFY_CONTAINS(QString::fromStdString(plainText(chosenFindings(project))),
                        "region in {\"APAC\", \"EU\", \"NA\"}");
    }

    static void jsonFormat1StillOpens() {
        const NamedConstraints model =
            parseModel(InputFile(QFINDTESTDATA("model-format-1.json").toStdString()).bytes());
        QCOMPARE(model.names, (std::vector<std::string>{"low", "high"}));
        QCOMPARE(model.whole, (std::vector{true, true}));
        QVERIFY(holdAt(model.constraints, std::array{3.0, 5.0}) &&
                !holdAt(model.constraints, std::array{3.0, 50.0}));
    }

    static void noChangedByteGoesUnnoticed() {
        const std::string bytes = projectBytes(example());
        for (std::size_t place = 0; place < bytes.size(); place += 3) {
            std::string changed = bytes;
            changed[place] ^= 1;
            QVERIFY2(!errorOf([&] { parseProject(changed); }).isEmpty(), qPrintable(QString::number(place)));
        }
        std::string older = bytes;
        older[older.find("version") + 7] = 2;
        VERIFY_CONTAINS(errorOf([&] { parseProject(older); }), "damaged");
    }

    static void aDamagedOrLaterFileIsRefused() {
        std::string bytes = projectBytes(example());
        for (std::size_t size = 0; size < bytes.size(); size += 7)
            VERIFY_CONTAINS(errorOf([&] { parseProject(bytes.substr(0, size)); }), "cut short or damaged");
        bytes[bytes.find("version") + 7] = 20;
        VERIFY_CONTAINS(errorOf([&] { parseProject(bytes); }), "later Fenceline");
    }
};

QTEST_GUILESS_MAIN(ProjectTest)
#include "project_test.moc"
