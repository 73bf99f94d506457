#include "engine/check/check_file.h"
#include "engine/check/model_file.h"
#include "engine/export/csv.h"
#include "engine/export/export.h"
#include "engine/samples/made_up.h"
#include "engine/store/open.h"
#include "tests/support/support.h"
#include "tests/support/tables.h"

#include <QTest>
#include <fmt/ranges.h>

using namespace fenceline;
using namespace fenceline::test;

namespace {

std::string solved(const std::string& model, const QStringList& options = {}) {
    const Folder folder;
    return run("minizinc", QStringList{"--solver", "gecode", folder.write("m.mzn", model)} + options)
        .output.toStdString();
}

QString endsOf(const std::string& text) {
    const Table table = parseTable(text);
    return QString::fromStdString(table.columns.front().name + ' ' + table.columns.back().name);
}

std::map<std::string, std::string> firstRowOf(const std::string& text) {
    std::map<std::string, std::string> cells;
    for (const Column& column : parseTable(text).columns)
        cells[column.name] = column.cell(0);
    return cells;
}

} // namespace

class SolutionFilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void recordsOfAnyTypeAreRows() {
        for (const char* first : {"comment", "error", "post", "solution", "status"}) {
            std::string lines;
            for (const char* type : {first, "warning", "time", "statistics", "trace", "like"})
                lines += fmt::format(R"({{"type": "{}", "status": "open", "chars": 3}})"
                                     "\n",
                                     type);
            QVERIFY2(parseTable(lines).rows() == 6, first);
        }
        QCOMPARE(parseTable("{\"type\": \"comment\", \"n\": 1}\n{\"type\": \"time\", \"n\": 2}\n").rows(),
                 2U);
    }

    static void aLogIsNoStreamOfMessages() {
        for (const char* line : {"{\"type\": \"error\", \"what\": \"disk\", \"message\": \"full\"}\n",
                                 "{\"type\": \"status\", \"status\": \"UNKNOWN\", \"time\": 4}\n"})
            QCOMPARE(parseTable(QString(line).repeated(3).toStdString()).rows(), 3U);
    }

    static void remarksAroundJsonArePassedOver() {
        for (const char* text :
             {"// exported\n{\"n\": 1}\n{\"n\": 2}\n", "```jsonl\n{\"n\": 1}\n{\"n\": 2}\n```\n"})
            QCOMPARE(csvText(parseTable(text)), "n\n1\n2\n");
    }

    static void jsonCellsComeBackAsTheyWere() {
        QCOMPARE(csvText(parseTable(
                     R"({"a": "007", "b": 1234567890123456789, "c": "3.10", "d": {"e": 1, "f": 2}})")),
                 "a,b,c,d\n007,1234567890123456789,3.10,\"{\"\"e\"\":1,\"\"f\"\":2}\"\n");
    }

    static void messagesAreNoSolutions() {
        SKIP_WITHOUT("minizinc");
        const QStringList stream{"-a", "-s", "--json-stream"};
        const Table table =
            parseTable(solved(R"(var 1..3: x; constraint trace_stdout("building\n");)", stream));
        QCOMPARE(csvText(table), "x\n1\n2\n3\n");
        VERIFY_CONTAINS(
            errorOf([&] { parseTable(solved(R"(var 1..3: x; constraint assert(false, "boo");)", stream)); }),
            "no solution in it. MiniZinc stopped with an error: assertion failed: boo");
        VERIFY_CONTAINS(errorOf([&] { parseTable(solved("var 1..3: x; constraint x > 3;", stream)); }),
                        "UNSATISFIABLE");
    }

    static void arraysHaveTheModelsOwnIndices() {
        SKIP_WITHOUT("minizinc");
        const std::string enums =
            "enum N = {A, B}; enum D = {C, E}; enum S = {F, G, H}; enum P = anon_enum(4);";
        for (const auto& [sets, ends] :
             std::vector<std::pair<std::string, QString>>{{"1..2, 0..3", "x[1,0] x[2,3]"},
                                                          {"0..1, 1..3", "x[0,1] x[1,3]"},
                                                          {"-1..0, 2..3", "x[-1,2] x[0,3]"},
                                                          {"N, 0..2", "x[1,0] x[2,2]"},
                                                          {"0..2, N", "x[0,1] x[2,2]"},
                                                          {"3..4", "x[3] x[4]"},
                                                          {"N, D, N", "x[1,1,1] x[2,2,2]"},
                                                          {"S, N, S", "x[1,1,1] x[3,2,3]"},
                                                          {"0..1, P, S", "x[0,1,1] x[1,4,3]"}})
            QCOMPARE(endsOf(solved(fmt::format("{} array[{}] of var 0..1: x;", enums, sets))), ends);
        // These could be 2 by 2 by 3, or 2 by 3 by 2.
        const std::string open = solved(enums + "array[N, D, S] of var 0..1: x;");
        QCOMPARE(endsOf(open), "x[1] x[12]");
        VERIFY_CONTAINS(QString::fromStdString(parseTable(open).notes.at(0)), "--array 'x[");
    }

    static void bothNotationsGiveTheSameLabels() {
        SKIP_WITHOUT("minizinc");
        const std::string model = R"(
            enum C = {Red, 'dark blue'}; enum P = anon_enum(3); enum N = D(1..2) ++ K(C) ++ W(P);
            array[1..6] of var set of 1..6: s; array[1..3] of var N: n; var set of N: t; var C: c; var P: p;
            constraint s = [{}, {2}, 2..4, {1, 2, 3, 5, 6}, {1, 3}, 1..2] /\ t = {D(1), K(Red)} /\ c = 'dark blue';
            constraint n = [D(2), K('dark blue'), W(to_enum(P, 2))] /\ p = to_enum(P, 3);)";
        const std::map<std::string, std::string> cells = firstRowOf(solved(model));
        QCOMPARE(cells.at("p"), "to_enum(P,3)");
        QVERIFY(firstRowOf(solved(model, {"--output-mode", "json"})) == cells);
    }

    static void aColumnMayHaveAnyName_data() {
        QTest::addColumn<QString>("array");
        QTest::addColumn<QString>("total");
        for (const auto& [array, total] :
             {std::pair{"x", "cost"}, {"x", "weight"}, {"weight", "i"}, {"x", "not"}, {"total", "v"}})
            QTest::addRow("%s %s", array, total) << array << total;
    }

    static void aColumnMayHaveAnyName() {
        QFETCH(QString, array);
        QFETCH(QString, total);
        const std::string header = QString("%1[1],%1[2],%1[3],%2").arg(array, total).toStdString();
        const Study study = studyOf(csvOf(header, 200, [](int, Random& random) {
            const std::array cells{random.below(9), random.below(9), random.below(9)};
            return fmt::format("{},{}", fmt::join(cells, ","), 3 * cells[0] + 5 * cells[1] + 2 * cells[2]);
        }));
        QCOMPARE(checkedRows(study.run({}, {}), header + "\n1,2,3,19\n1,2,3,20\n"), RowList{2});
    }

    static void solutionsOfTheExportPassTheCheck_data() {
        QTest::addColumn<QString>("csv");
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::newRow("roster") << QString::fromStdString(findMadeUpTable("roster")->csv(200, 1)) << "v_night"
                                << "v_early";
        QTest::newRow("decimals") << QString::fromStdString(csvOf(
                                         "net,fee,gross", 200,
                                         [](int, Random& random) {
                                             const std::array cents{static_cast<double>(random.below(90'000)),
                                                                    static_cast<double>(random.below(9'000))};
                                             return fmt::format("{},{},{}", cents[0] / 100, cents[1] / 100,
                                                                (cents[0] + cents[1]) / 100);
                                         }))
                                  << "v_fee = "
                                  << "v_fee = 5000; _fee = ";
        QTest::newRow("labels and dates")
            << QString::fromStdString(
                   csvOf("Order ID,blood group,fee,day,paid on", 300,
                         [](int row, Random& random) {
                             const std::size_t group = random.below(3);
                             const std::size_t day = 1 + random.below(20);
                             return fmt::format(
                                 "A{},{},{},2025-03-{:02},{}", row, std::array{"A+", "A-", "Б"}.at(group),
                                 10 + 7 * group, day,
                                 group == 0 ? "" : fmt::format("2025-03-{:02}", day + random.below(5)));
                         }))
            << "v_fee = "
            << "v_fee = 5000; _fee = ";
    }

    static void solutionsOfTheExportPassTheCheck() {
        SKIP_WITHOUT("minizinc");
        QFETCH(QString, csv);
        QFETCH(QString, from);
        QFETCH(QString, to);
        const Result result = studyOf(csv.toStdString()).run({}, {});
        const auto brokenIn = [&](const std::string& text) {
            return checkFile(parseModel(jsonText(result)), std::bind_front(parseAny, text)).brokenRows;
        };
        const std::string solutions = solved(miniZincText(result), {"-n", "20"});
        QCOMPARE(brokenIn(solutions), 0U);
        QCOMPARE(brokenIn(solved(miniZincText(result), {"-n", "20", "--output-mode", "json"})), 0U);
        QCOMPARE(brokenIn(QString::fromStdString(solutions).replace(from, to).toStdString()),
                 parseTable(solutions).rows());
    }
};

QTEST_GUILESS_MAIN(SolutionFilesTest)
#include "solution_files_test.moc"
