#include "engine/data/array_naming.h"
#include "engine/data/choice.h"
#include "engine/export/export.h"
#include "engine/export/solver.h"
#include "engine/measure/row_tests.h"
#include "engine/model/grammar.h"
#include "engine/model/law_text.h"
#include "engine/samples/made_up.h"
#include "engine/store/open.h"
#include "engine/study/typed.h"
#include "tests/support/support.h"
#include "tests/support/tables.h"

#include <QTest>
#include <fmt/ranges.h>

using namespace fenceline;
using namespace fenceline::test;

namespace {

using Numbers = std::vector<std::size_t>;

std::string headerOf(std::string_view name, std::size_t count) {
    std::vector<std::string> cells;
    for (std::size_t index = 1; index <= count; ++index)
        cells.push_back(fmt::format("{}[{}]", name, index));
    return fmt::format("{}", fmt::join(cells, ","));
}

Numbers drawn(std::size_t count, std::size_t values, Random& random) {
    Numbers numbers(count);
    std::ranges::generate(numbers, [&] { return random.below(values); });
    return numbers;
}

Numbers shuffled(std::size_t count, Random& random) {
    return rowNumbers(random.choose(count, count));
}

/// Draws until a row is valid.
std::string solutions(const std::string& header, int rows, const std::function<Numbers(Random&)>& draw,
                      const std::function<bool(const Numbers&)>& isValid) {
    return csvOf(header, rows, [&](int /*row*/, Random& random) {
        Numbers cells = draw(random);
        while (!isValid(cells))
            cells = draw(random);
        return fmt::format("{}", fmt::join(cells, ","));
    });
}

QStringList learned(const std::string& csv) {
    const Study study = studyOf(csv);
    const Result result = study.run({}, {});
    const CellIndex cells(cellsAmong(fieldsOf(study)));
    // A family builds a tree, and a user who edits its text must start from that same tree.
    for (const Finding& finding : result.laws)
        if (const IndexedRule* rule = finding.law->overArrays();
            rule != nullptr && *readIndexed(indexedText(*rule), cells) != *rule)
            return {QString::fromStdString("Reads back as another rule: " + indexedText(*rule))};
    return relations(result);
}

QString cellsOf(const Table& table, std::size_t row) {
    QStringList cells;
    for (const Column& column : table.columns)
        cells.append(QString::fromStdString((column.element.empty() ? column.name : column.element) + '=' +
                                            column.cell(row)));
    return cells.join(' ');
}

Table withArray(const std::string& csv, const std::string& declaration) {
    return parseTable(csv, {.typing = {.arrays = {declaration}}});
}

} // namespace

class ArraysTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void tenSudokusGiveItsThreeRules() {
        QStringList rules = learned(sudokuCsv(10, 3));
        rules.sort();
        QCOMPARE(rules,
                 (QStringList{
                     "forall(a in 0..2, b in 0..2)(alldifferent(i in 1..3, j in 1..3)(x[3*a + i,3*b + j]))",
                     "forall(i in 1..9)(alldifferent(j in 1..9)(x[i,j]))",
                     "forall(j in 1..9)(alldifferent(i in 1..9)(x[i,j]))"}));
    }

    static void aRosterGivesItsRulesAndItsSlips() {
        const Result result = studyOf(rosterCsv(300, 2)).run({}, {});
        QStringList words;
        for (const Finding& finding : result.laws)
            words.append(QString::fromStdString(finding.gloss));
        words.sort();
        QCOMPARE(words, (QStringList{
                            R"("early" never follows "night" along a row of shift)",
                            R"(The count of "early" in each column of shift is 2)",
                            R"(The count of "late" in each column of shift is from 1 to 2)",
                            R"(The count of "night" in each column of shift is 1)",
                            R"(The count of "night" in each row of shift is at most 3)",
                            R"(The count of "off" in any 5 in succession along a row of shift is at least 1)",
                            "The labels of shift"}));
        QCOMPARE(result.setAside, (RowList{16, 166}));
        QCOMPARE(checkedRows(result, rosterCsv(400, 7)), (RowList{16, 166, 316}));
    }

    static void aStrayValueOrAMisspeltLabelIsSetAside() {
        const auto withFirst = [](std::string csv, std::string_view cell) {
            const std::size_t start = csv.find('\n') + 1;
            return studyOf(csv.replace(start, csv.find(',', start) - start, cell)).run({}, {});
        };
        for (const Result& result : {withFirst(sudokuCsv(40, 1), "77"), withFirst(sudokuCsv(40, 1), "0")}) {
            QCOMPARE(result.setAside, RowList{1});
            VERIFY_CONTAINS(listedTexts(result).back(), "1 <= x[i,j] <= 9");
        }
        QVERIFY(!listedTexts(withFirst(rosterCsv(100, 1), "Late")).join(' ').contains("Late"));
    }

    static void aBlankIsALabel() {
        const std::string csv = csvOf("s[1],s[2],s[3],s[4],s[5]", 60, [](int /*row*/, Random& random) {
            std::array<std::string_view, 5> cells{};
            const Numbers places = random.choose(2, 4);
            cells.at(places[0]) = "a";
            cells.at(places[1]) = "b";
            return fmt::format("{}", fmt::join(cells, ","));
        });
        const Result result = studyOf(csv).run({}, {});
        QCOMPARE(checkedRows(result, "s[1],s[2],s[3],s[4],s[5]\nb,,a,,\na,,,,\n"), RowList{2});
    }

    static void aRowThatIsVouchedForIsKept() {
        const Study study = studyOf(rosterCsv(300, 2));
        const auto table = std::make_shared<const Table>(study.part.table->table());
        QCOMPARE(std::ranges::count(
                     Study(table, {}, {.trusted = {15}}, study.part.columns).run({}, {}).setAside, 16),
                 0);
        QVERIFY(study.run({.keepAllRows = true}, {}).setAside.empty());
    }

    static void weightsAreWholeAndTheirCostIsDefined() {
        const Numbers weights{12, 7, 11, 8, 9, 6, 14, 5, 3};
        const Numbers prices{1, 0, 4, 2, 2, 9, 1, 7, 5};
        const auto total = [](const Numbers& by, const Numbers& cells) {
            return std::inner_product(by.begin(), by.end(), cells.begin(), 0UL);
        };
        const QStringList rules = learned(solutions(
            headerOf("take", 9) + ",cost", 900,
            [&](Random& random) {
                Numbers cells = drawn(9, 3, random);
                cells.push_back(total(prices, cells) + 2);
                return cells;
            },
            [&](const Numbers& cells) { return total(weights, cells) <= 65; }));
        QCOMPARE(
            rules,
            (QStringList{
                "sum(i in 1..9)(weight[i]*take[i]) <= 65 with weight = [12, 7, 11, 8, 9, 6, 14, 5, 3]",
                "cost = sum(i in 1..9)(weight[i]*take[i]) + 2 with weight = [1, 0, 4, 2, 2, 9, 1, 7, 5]"}));
    }

    static void binsHoldOnlySoMuch() {
        const Numbers sizes{6, 2, 5, 3, 8, 4, 7, 1, 9};
        const auto fits = [&](const Numbers& bins) {
            Numbers loads(3);
            for (std::size_t item = 0; item < bins.size(); ++item)
                loads[bins[item]] += sizes[item];
            return std::ranges::max(loads) <= 19;
        };
        QCOMPARE(learned(solutions(headerOf("bin", 9), 600, std::bind_front(drawn, 9, 3), fits)),
                 QStringList{"forall(v in 0..2)(sum(i in 1..9)(weight[i]*(bin[i] = v)) <= 19) with weight = "
                             "[6, 2, 5, 3, 8, 4, 7, 1, 9]"});
    }

    static void aTourAndItsInverseAreFound() {
        const auto tour = [](Random& random) {
            const Numbers order = shuffled(8, random);
            Numbers cells(16);
            for (std::size_t place = 0; place < 8; ++place) {
                cells[order[place] - 1] = order[(place + 1) % 8];
                cells[order[(place + 1) % 8] + 7] = order[place];
            }
            return cells;
        };
        const QString rules = learned(solutions(headerOf("next", 8) + ',' + headerOf("last", 8), 60, tour,
                                                [](const Numbers& /*cells*/) { return true; }))
                                  .join('\n');
        VERIFY_CONTAINS(rules, "circuit(i in 1..8)(");
        VERIFY_CONTAINS(rules, "[j] = i)");
        QCOMPARE(rules.count('\n'), 1);
    }

    static void tasksKeepApartByTheirLengths() {
        const Numbers lengths{4, 2, 5, 3};
        const auto isApart = [&](const Numbers& starts) {
            Numbers busy(30);
            for (std::size_t task = 0; task < lengths.size(); ++task)
                for (std::size_t step = 0; step < lengths[task]; ++step)
                    ++busy[starts[task] + step];
            return std::ranges::max(busy) == 1;
        };
        QCOMPARE(learned(solutions(headerOf("start", 4), 500, std::bind_front(drawn, 4, 22), isApart)),
                 QStringList{"forall(i in 1..3, h in i + 1..4)(start[i] + length[i] <= start[h] or start[h] "
                             "+ length[h] <= start[i]) with length = [4, 2, 5, 3]"});
    }

    static void oddCellsAndSetsAreListed() {
        QCOMPARE(learned(solutions(headerOf("x", 8), 300, std::bind_front(drawn, 8, 4),
                                   [](const Numbers& x) { return x[0] == 2 && x[2] != x[6] && x[4] != 1; })),
                 (QStringList{"x[1] = 2", "x[5] != 1", "x[3] != x[7]"}));
        QCOMPARE(learned(solutions(
                     headerOf("x", 12), 600, std::bind_front(drawn, 12, 2),
                     [](const Numbers& x) { return x[0] + x[4] + x[9] > 0 && x[1] + x[4] + x[7] > 0; })),
                 QStringList{"forall(n in 1..2)(exists(m in 1..3)(x[member[n,m]] = 1)) with member = [[1, 5, "
                             "10], [2, 5, 8]]"});
    }

    static void flowsAreConserved() {
        const auto isConserved = [](const Numbers& f) { return f[0] == f[2] + f[3] && f[1] + f[3] == f[4]; };
        QStringList rules =
            learned(solutions(headerOf("f", 6), 200, std::bind_front(drawn, 6, 6), isConserved));
        rules.sort();
        QCOMPARE(rules, (QStringList{"f[2] + f[4] = f[5]", "f[3] + f[4] = f[1]"}));
    }

    /// Any two lines of the Fano plane share one point, which leaves a walk no small step.
    static void aRigidDesignKeepsItsSums() {
        std::vector<std::string> header;
        header.reserve(49);
        for (int cell = 0; cell < 49; ++cell)
            header.push_back(fmt::format("\"b[{},{}]\"", cell / 7 + 1, cell % 7 + 1));
        const auto plane = [](Random& random) {
            const Numbers lines = random.choose(7, 7);
            const Numbers points = random.choose(7, 7);
            Numbers cells(49);
            for (std::size_t line = 0; line < 7; ++line)
                for (const std::size_t step : {0, 1, 3})
                    cells[7 * lines[line] + points[(line + step) % 7]] = 1;
            return cells;
        };
        const QString rules = learned(solutions(fmt::format("{}", fmt::join(header, ",")), 80, plane,
                                                [](const Numbers& /*cells*/) { return true; }))
                                  .join('\n');
        for (const char* rule : {"(sum(j in 1..7)(b[i,j]) = 3)", "(sum(i in 1..7)(b[i,j]) = 3)", "]) = 1)"})
            VERIFY_CONTAINS(rules, rule);
    }

    static void noiseHasNoRules() {
        for (const std::size_t values : {2, 3, 7, 40})
            for (const int rows : {8, 60, 400})
                QCOMPARE(learned(solutions(headerOf("x", 14), rows, std::bind_front(drawn, 14, values),
                                           [](const Numbers& /*cells*/) { return true; })),
                         QStringList());
    }

    static void aRejectedSolutionIsRefused() {
        const Study study = studyOf(solutions(headerOf("x", 30), 40, std::bind_front(drawn, 30, 2),
                                              [](const Numbers& /*cells*/) { return true; }));
        CellsOfRow ones;
        for (const std::size_t column : study.part.columns)
            ones[column] = "1";
        const auto table = std::make_shared<const Table>(withRow(study.part.table->table(), ones));
        const Result result = Study(table, {}, {.infeasible = {40}}, study.part.columns).run({}, {});
        QCOMPARE(relations(result).size(), 1);
        QVERIFY(result.labels.infeasible == 1 && result.labels.admitted.empty() && result.outside.empty());
    }

    static void anotherSolutionKeepsTheRules() {
        SKIP_WITHOUT("minizinc");
        const Study study = studyOf(rosterCsv(100, 1));
        const Result result = study.run({}, {});
        const QByteArray path = qgetenv("PATH");
        for (const bool hasMiniZinc : {false, true}) {
            qputenv("PATH", hasMiniZinc ? path : "/nowhere");
            const DrawnSolution solution = drawSolution(result, study.part, 1);
            QCOMPARE(solution.isByMiniZinc, hasMiniZinc);
            const CodedTable longer(
                std::make_shared<const Table>(withRow(study.part.table->table(), solution.cells)));
            for (const Finding& finding : result.laws)
                QCOMPARE(RowTests(*finding.law, longer)({100}), Truth::True);
        }
        VERIFY_CONTAINS(errorOf([&] {
                            drawSolution(givenResult(study, "shift[1,1] = off; shift[1,1] = late"),
                                         study.part, 1);
                        }),
                        "contradict");
    }

    static void badRulesNameTheirCause() {
        const Study study = studyOf("x[1],x[2],x[3],s[1],s[2],n\n1,2,3,a,b,4\n2,2,1,b,b,5\n");
        for (const auto& [text, cause] :
             {std::pair{"forall(i in 1..4)(x[i] > 0)", "There is no x[4]"},
              {"sum(i in 1..3)(x[i])", "true or false"},
              {"s[1] + 1 = 2", "labels"},
              {"s[1] = x[1]", "labels"},
              {"x[1] = m", "'m' is no index"},
              {"x[1] mod x[2] = 1", "follows from the indices"},
              {"sqrt(x[1]) = 1", "it has no sqrt"},
              {"x[1] <= 0.5", "whole numbers"},
              {"x[1] <= w[1,1] with w = [[1], [2, 3]]", "equally long"},
              {"forall(i in 1..99999, j in 1..99999 where i < 0)(x[1] > 0)", "more than"}})
            VERIFY_CONTAINS(errorOf([&, text = text] { typedFindings(text, study); }), cause);
    }

    static void namesSuggestArrays() {
        const std::string csv =
            "week,total_hours,Ann_Mon,Ann_Tue,Bob_Mon,Bob_Tue,Eve_Mon,Eve_Tue\n1,8,a,b,c,d,e,f\n";
        const std::vector<Array> offers = offeredArrays(parseTable(csv));
        QCOMPARE(offers.size(), 1U);
        const Table table = withArray(csv, declarationOf(offers[0], parseTable(csv)));
        QCOMPARE(cellsOf(table, 0),
                 "week=1 total_hours=8 x[1,1]=a x[1,2]=b x[2,1]=c x[2,2]=d x[3,1]=e x[3,2]=f");
        QCOMPARE(headingsOf(markedArrays(table)[0], table),
                 (std::vector<std::vector<std::string>>{{"Ann", "Bob", "Eve"}, {"Mon", "Tue"}}));
        QCOMPARE(cellsOf(withArray("q_0_1,q_1_1,q_0_2,q_1_2,q_0_3,q_1_3\n1,2,3,4,5,6\n", "q"), 0),
                 "q[0,1]=1 q[1,1]=2 q[0,2]=3 q[1,2]=4 q[0,3]=5 q[1,3]=6");
        QCOMPARE(cellsOf(withArray("x[1],x[2],x[3],x[4]\n5,6,7,-999\n", "x[2,2]"), 0),
                 "x[1,1]=5 x[1,2]=6 x[2,1]=7 x[2,2]=-999");
        VERIFY_CONTAINS(errorOf([&] { withArray(csv, "y[4,2]=Ann_Mon..Eve_Tue"); }),
                        "4 × 2 cannot be made of 6 columns");
        QVERIFY(offeredArrays(parseTable("a_min,a_max,a_mid,a_low,a_top,a_all\n1,2,3,4,5,6\n")).empty());
    }

    static void solutionsAreReadAsMiniZincWritesThem() {
        SKIP_WITHOUT("minizinc");
        const Folder folder;
        const QString model = folder.write(
            "m.mzn", "enum Who = {Ann, Bob}; array[0..1, 2..3] of var 1..9: x; array[1..2] of var Who: who;"
                     "array[1..2, 1..1, 1..2] of var bool: b; var 1..2: n;"
                     "constraint forall(i in 0..1, j in 2..3)(x[i,j] = 2*i + j + n) /\\ who = [Bob, Ann] /\\ "
                     "array1d(b) = [true, false, false, true];");
        const auto secondOf = [&](const QStringList& options) {
            const Table table =
                parseTable(run("minizinc", QStringList{"--solver", "gecode", "-a", "-s", model} + options)
                               .output.toStdString());
            QStringList cells = cellsOf(table, table.rows() - 1).split(' ');
            cells.sort();
            return QString("%1: %2").arg(table.rows()).arg(cells.join(' '));
        };
        const QString others = "2: b[1,1,1]=1 b[1,1,2]=0 b[2,1,1]=0 b[2,1,2]=1 n=2 who[1]=Bob who[2]=Ann ";
        for (const QStringList& options : {QStringList(), {"--json-stream"}})
            QCOMPARE(secondOf(options), others + "x[0,2]=4 x[0,3]=5 x[1,2]=6 x[1,3]=7");
        for (const QStringList& options :
             {QStringList{"--output-mode", "json"}, {"--output-mode", "json", "--json-stream"}})
            QCOMPARE(secondOf(options), others + "x[1,1]=4 x[1,2]=5 x[2,1]=6 x[2,2]=7");
    }

    static void aFolderHasASolutionInEachFile() {
        const Folder folder;
        folder.write("10.json", R"({"x": [[5, 6], [7, 8]], "s": "b"})");
        folder.write(
            "2.DZN",
            "\xEF\xBB\xBF% first\r\nx = array2d(1..2, Day, [1, 2, /* ; */ 3, 4]);\r\ns = \"a;\\\"\"");
        folder.write("notes.txt", "?");
        const auto table = readAny(folder.path().toStdString()).table;
        QCOMPARE(cellsOf(*table, 0), "x[1,1]=1 x[1,2]=2 x[2,1]=3 x[2,2]=4 s=a;\"");
        QCOMPARE(cellsOf(*table, 1), "x[1,1]=5 x[1,2]=6 x[2,1]=7 x[2,2]=8 s=b");
        for (const auto& [text, cause] :
             {std::pair{"x = [1, 2];\n----------\nx = [1, 2, 3];\n", "Solution 2: It has x[3]"},
              {"x = [1, 2];\n----------\nx = [1];\n", "Solution 2: It lacks x[2]"},
              {"x = [1, 2];\nx = [2, 1];\n", "twice"},
              {"x = [| 1, 2 | 3 |];", "equally long"},
              {"x = [1, 2", "cut short"},
              {"Q . .\n. . Q\n----------\n", "--output-mode"},
              {"=====UNSATISFIABLE=====\n", "no solution"},
              {"{\"x\": [1, 2", "JSON"}})
            VERIFY_CONTAINS(errorOf([text = text] { parseTable(text); }), cause);
    }

    static void aProjectKeepsItsArraysAndRules() {
        const auto table = std::make_shared<const Table>(withArray(sudokuCsv(10, 1), "grid[9,9]"));
        Project project{.title = "Sudoku", .table = table, .others = chooseColumns(*table).others};
        const Study study = project.study();
        project.edits.add(typedFindings("grid[1,1] < grid[9,9]", study)[0], study.points);
        project.result = std::make_shared<const Result>(study.learn({}, {}));
        QCOMPARE(jsonText(chosenFindings(parseProject(projectBytes(project)))),
                 jsonText(chosenFindings(project)));
        // The user's rule waits for the day when its array comes back.
        Table reshaped = *table;
        declareArray(reshaped, "grid[81]");
        project.table = std::make_shared<const Table>(reshaped);
        const Project reopened = parseProject(projectBytes(project));
        QVERIFY(reopened.edits.own.size() == 1 &&
                reopened.edits.lawsOn(reopened.study().points, reopened.study().part).empty());
    }
};

QTEST_GUILESS_MAIN(ArraysTest)
#include "arrays_test.moc"
