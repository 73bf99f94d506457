#include "engine/measure/faults.h"
#include "engine/read/read.h"
#include "engine/report/export_formats.h"
#include "engine/samples/made_up.h"
#include "engine/solve/array_variables.h"
#include "tests/support/support.h"
#include "tests/support/tables.h"

#include <QRegularExpression>
#include <QTest>
#include <fmt/ranges.h>

using namespace fenceline;
using namespace fenceline::test;

namespace {

constexpr int rows = 24;

/// Small enough that each rule below is true of some rows and false of others.
std::string table() {
    const std::array<std::string_view, 3> labels{"", "o'clock", "end if"};
    return csvOf(R"(x[0],x[1],x[2],"g[1,1]","g[1,2]","g[2,1]","g[2,2]",s[1],s[2],s[3],n)", rows,
                 [&](int row, Random& random) {
                     std::vector<std::string> cells;
                     cells.reserve(10);
                     for (int cell = 0; cell < 10; ++cell)
                         cells.push_back(
                             cell < 7 ? std::to_string(static_cast<int>(random.below(3)) - (cell < 3 ? 0 : 1))
                                      : std::string(labels.at(random.below(3))));
                     if (row == 0)
                         std::ranges::copy(std::array{"1", "2", "0"}, cells.begin());
                     return fmt::format("{},{}", fmt::join(cells, ","), 2 + random.below(3));
                 });
}

/// Each variable with its number in this row, in the pattern.
std::string settings(const Result& result, std::size_t row, const char* pattern, bool isMiniZinc = false) {
    const ArrayVariables all(result);
    std::string text;
    for (const auto& [index, name] : all.names) {
        const Column& column = (*result.table)[index];
        text += fmt::format(fmt::runtime(pattern), isMiniZinc ? "v_" + column.name : name,
                            isQuantity(column.type) ? column.values[row] : all.numberOf(column.label(row)));
    }
    return text;
}

RowList rowsWhere(const std::function<bool(std::size_t)>& isSo) {
    RowList found = firstRows(rows);
    std::erase_if(found, std::not_fn(isSo));
    return rowNumbers(found);
}

/// It is asked once, for the rows that it can take.
RowList byMiniZinc(const Result& result) {
    std::string model = miniZincText(result);
    model.erase(model.find("\noutput"));
    model += fmt::format("var 1..{}: line;\noutput [show(line)];\n", rows);
    for (std::size_t row = 0; row < rows; ++row)
        model += fmt::format("constraint line = {} -> ({}true);\n", row + 1,
                             settings(result, row, "{} + 0 = {} /\\ ", true));
    const Outcome outcome =
        run("minizinc", {"--solver", "gecode", "-a", "--input-from-stdin"}, QByteArray::fromStdString(model));
    return rowsWhere(
        [&](std::size_t row) { return !outcome.output.split('\n').contains(QString::number(row + 1)); });
}

RowList byZ3(const Result& result) {
    std::string text = smtLibText(result);
    text.erase(text.find("(check-sat)"));
    for (std::size_t row = 0; row < rows; ++row)
        text += "(push)" + settings(result, row, "(assert (= {} (+ 0 {})))") + "(check-sat)(pop)\n";
    const QStringList answers = run("z3", {"-in"}, QByteArray::fromStdString(text)).output.split('\n');
    return rowsWhere([&](std::size_t row) { return answers.value(static_cast<qsizetype>(row)) != "sat"; });
}

RowList byGlpk(const Result& result) {
    const std::string model = lpText(result);
    return rowsWhere([&](std::size_t row) {
        return !glpsolReport(std::string(model).insert(model.find("\nBounds\n"),
                                                       settings(result, row, "\n is_{0}: {0} = {1}")))
                    .contains("INTEGER OPTIMAL");
    });
}

Table solved(const QStringList& files) {
    return parseTable(run("minizinc", QStringList{"--solver", "gecode"} + files).output.toStdString());
}

} // namespace

class ArrayExportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void everyExportAgreesWithTheCheck_data() {
        QTest::addColumn<QString>("rule");
        QTest::addColumn<bool>("isLinear");
        for (const char* rule :
             {"alldifferent(i in 0..2)(x[i] + i)", "alldifferent(i in 0..1)(x[i + 1] - x[i])",
              "forall(i in 1..2)(-1 <= sum(j in 1..2)(w[j]*g[i,j]) < m[i,1]) with w=[1,-2], m=[[2],[3]]",
              R"(count(i in 1..3)(s[i] = "" or s[i] = "end if") = 2)",
              "forall(i in 1..2)(if s[i] != s[i + 1] then not x[i] = 1)",
              "alldifferent(i in 1..2)(s[i]) and exists(i in 0..2)(x[i] > 1)",
              "lex(j in 1..2)(g[1,j] < g[2,j])",
              "n = max(i in 0..2)(x[i] + i) or abs(g[1,1] - min(j in 1..2)(g[2,j])) >= 2"})
            QTest::newRow(rule) << rule << true;
        QTest::newRow("index") << "g[1,x[0]] < w[x[1] + 1] or not s[x[2]] = s[3] with w = [0, 1, 2]" << false;
        QTest::newRow("functions")
            << "max(x[0], x[1]^2) + (if s[1] in {\"o'clock\"} then 1 else -1) in {0, 2, 3}" << false;
        QTest::newRow("product") << "sum(j in 1..2)(g[1,j]*g[2,j]) >= 0" << false;
        QTest::newRow("remainder") << "(g[1,1] - x[0]) mod 2 = (g[2,2] - x[1]) div 2" << false;
    }

    static void everyExportAgreesWithTheCheck() {
        SKIP_WITHOUT("minizinc");
        QFETCH(QString, rule);
        QFETCH(bool, isLinear);
        const std::string csv = table();
        const Result result = givenResult(studyOf(csv), rule.toStdString());
        const RowList broken = checkedRows(result, csv);
        QVERIFY(!broken.empty() && broken.size() < rows);
        QCOMPARE(bySql(result, csv), broken);
        QCOMPARE(byPython(result, csv), broken);
        QCOMPARE(byMiniZinc(result), broken);
        QCOMPARE(byZ3(result), broken);
        QCOMPARE(fitsLp(*result.laws[0].law), isLinear);
        if (isLinear)
            QCOMPARE(byGlpk(result), broken);
    }

    static void onlyMiniZincSaysACircuit() {
        SKIP_WITHOUT("minizinc");
        const Result result = givenResult(studyOf(table()), "circuit(i in 0..2)(x[i]); x[0] >= 0");
        const RowList broken = checkedRows(result, table());
        QVERIFY(broken.size() < rows && broken.front() > 1);
        QCOMPARE(byMiniZinc(result), broken);
        for (const char* format : {"lp", "smtlib", "python", "sql"}) {
            VERIFY_CONTAINS(QString::fromStdString(exportText(findExportFormat(format), result)),
                            "Left out, as this format cannot say it: circuit");
            QCOMPARE(exportNotes(findExportFormat(format), result).size(), 1U);
        }
    }

    static void aBlankIsSkippedAndAFractionIsAFault() {
        const Result result =
            givenResult(studyOf("x[1],x[2],x[3]\n1,2,3\n2,3,1\n"), "forall(i in 1..2)(x[i] != x[i + 1])");
        const std::string next = "x[1],x[2],x[3]\n,2,3\n,2,2\n1,2.5,3\n1,two,3\n1,2,1\n";
        for (const RowList& found : {checkedRows(result, next), bySql(result, next), byPython(result, next)})
            QCOMPARE(found, (RowList{2, 3, 4}));
    }

    static void theModelServesAnotherSize() {
        SKIP_WITHOUT("minizinc");
        const Folder folder;
        const Result result = studyOf(sudokuCsv(10, 1)).run({}, {});
        const QString model = folder.write("model.mzn", miniZincModelText(result));
        const QString data = QString::fromStdString(miniZincDataText(result));
        QCOMPARE(solved({model, folder.write("9.dzn", data.toStdString())}).columns.size(), 81U);
        const Table small = solved(
            {model,
             folder.write("4.dzn", QString(data).replace("9;", "4;").replace("3;", "2;").toStdString())});
        QCOMPARE(small.columns.size(), 16U);
        for (const std::array<std::size_t, 4>& group :
             {std::array<std::size_t, 4>{12, 13, 14, 15}, {3, 7, 11, 15}, {10, 11, 14, 15}}) {
            double product = 1;
            for (const std::size_t cell : group)
                product *= small.columns[cell].values[0];
            QCOMPARE(product, 24);
        }
    }

    static void aRosterReadsAsAModellerWouldWriteIt() {
        SKIP_WITHOUT("minizinc");
        const Folder folder;
        const std::string model = miniZincText(studyOf(rosterCsv(200, 1)).run({}, {}));
        for (const char* line :
             {"enum Label = {v_early, v_late, v_night, v_off};",
              "array[Rows_shift, Columns_shift] of var Label: v_shift;",
              "% The count of \"night\" in each row of shift is at most 3\n", "j in 1..columns_shift - 4"})
            VERIFY_CONTAINS(QString::fromStdString(model), line);
        QCOMPARE(solved({folder.write("model.mzn", model)}).columns.back().element, "v_shift[8,14]");
    }

    static void plainColumnsHaveTheirRangesAsDomains() {
        SKIP_WITHOUT("minizinc");
        const Folder folder;
        const Study study = studyOf("chairs,y[1],y[2]\n3,0.5,1.5\n9,1.5,2.5\n");
        Result result = givenResult(
            study, R"(0 <= chairs <= 80; 0 <= "y[1]" <= 2; 1 <= "y[2]" <= 3; chairs + 40*"y[1]" <= 100)");
        result.goal.objective = Objective{{{0, 2}}, 1, true};
        const QString model = QString::fromStdString(miniZincText(result));
        VERIFY_CONTAINS(model, "var 0..80: v_chairs;");
        VERIFY_CONTAINS(model, "array[1..2] of var 0.0..3.0: v_y;");
        QCOMPARE(model.count("80"), 1);
        for (const QStringList& files : {QStringList{folder.write("whole.mzn", model.toStdString())},
                                         {folder.write("model.mzn", miniZincModelText(result)),
                                          folder.write("data.dzn", miniZincDataText(result))}}) {
            const Column objective = solved(files).columns.back();
            QVERIFY(objective.name == "_objective" && objective.values.back() == 161);
        }
    }
};

QTEST_GUILESS_MAIN(ArrayExportTest)
#include "array_export_test.moc"
