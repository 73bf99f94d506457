#include "engine/check/check_file.h"
#include "engine/check/model_file.h"
#include "engine/export/export.h"
#include "engine/report/check_report.h"
#include "engine/store/open.h"
#include "tests/support/files.h"
#include "tests/support/support.h"
#include "tests/support/tables.h"

#include <QTest>
#include <fmt/ranges.h>

using namespace fenceline;
using namespace fenceline::test;

namespace {

/// By way of the JSON of a model that has only these statements.
Check checked(const std::string& learned, std::string_view statements, const std::string& next,
              const ReadOptions& options = {}) {
    return checkFile(parseModel(jsonText(givenResult(studyOf(learned), statements))),
                     std::bind_front(parseAny, next), options);
}

std::vector<double> valuesIn(const Check& check, std::size_t column) {
    return check.table->columns.at(column).values;
}

QString textOf(const Check& check) {
    std::string text;
    writeCheckText(check, [&](std::string_view piece) { text += piece; });
    return QString::fromStdString(fmt::format("{}{}", text, fmt::join(check.notes, "\n")));
}

std::string repeated(std::string_view header, std::string_view line, int times, std::string_view last = {}) {
    return csvOf(header, times, [line](int, Random&) { return std::string(line); }) + std::string(last);
}

} // namespace

class NextFileTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theDecimalMarkIsRemembered_data() {
        QTest::addColumn<QString>("learned");
        QTest::addColumn<QString>("next");
        QTest::addColumn<double>("value");
        QTest::newRow("grouped") << "a,n\nx,2.387.614\ny,70.037\n"
                                 << "a,n\nx,97.033\n"
                                 << 97033.0;
        QTest::newRow("no question") << "a;n\nx;2.387.614\ny;70.037\n"
                                     << "a;n\nx;97.033\n"
                                     << 97033.0;
        QTest::newRow("grouped by commas") << "a;n\nx;2,387,614\ny;70,037\n"
                                           << "a;n\nx;97,033\n"
                                           << 97033.0;
        QTest::newRow("a comma before") << "a;n\nx;2,5\ny;7\n"
                                        << "a;n\nx;1.234\n"
                                        << 1234.0;
        QTest::newRow("a point before") << "a;n\nx;2.5\ny;7\n"
                                        << "a;n\nx;1.234\n"
                                        << 1.234;
        QTest::newRow("saved in English") << "a;n\nx;2,5\ny;7\n"
                                          << "a,n\nx,1.234\n"
                                          << 1.234;
        QTest::newRow("saved in German") << "a,n\nx,2.5\ny,7\n"
                                         << "a;n\nx;1,234\n"
                                         << 1.234;
        QTest::newRow("shown otherwise") << "a,n\nx,2.387.614\ny,70.037\n"
                                         << "a,n\nx,97.033\ny,2.5\n"
                                         << 97.033;
        QTest::newRow("one slip") << "a,n\nx,2.387.614\ny,70.037\n"
                                  << QString::fromStdString(repeated("a,n", "x,97.033", 30, "y,2.5\n"))
                                  << 97033.0;
    }

    static void theDecimalMarkIsRemembered() {
        QFETCH(QString, learned);
        QFETCH(QString, next);
        QFETCH(double, value);
        QCOMPARE(valuesIn(checked(learned.toStdString(), "n >= 0", next.toStdString()), 1)[0], value);
    }

    static void theOrderOfDatesIsRemembered() {
        const std::string learned = "from,to,n\n25/01/2025,26/01/2025,1\n01/02/2025,03/02/2025,2\n";
        const auto firstDay = [&](const std::string& next, const ReadOptions& options = {}) {
            return (*checked(learned, "from <= to", next, options).fields)[0].values[0];
        };
        const std::string open = "from,to,n\n01/04/2025,05/04/2025,1\n";
        QCOMPARE(firstDay(open), daysOf(2025, 4, 1));
        QCOMPARE(firstDay(open, {.typing = {.dateOrder = DateOrder::MonthFirst}}), daysOf(2025, 1, 4));
        // One column shows that the whole file is written otherwise.
        QCOMPARE(firstDay("from,to,n\n01/04/2025,01/25/2025,1\n"), daysOf(2025, 1, 4));
        const Check slip = checked(learned, "from <= to",
                                   repeated("from,to,n", "01/04/2025,05/04/2025,1", 30, "04/13/2025,,1\n"));
        QCOMPARE(textOf(slip), "row 31 breaks from is a date with '04/13/2025'\n");
    }

    static void blanksAreRemembered() {
        const std::string learned = "region,n\nEU,1\nNA,2\nAPAC,3\nEU,4\nNA,5\nEU,6\n";
        const std::string next = "region,n\nNA,1\n,2\nNA,NA\n";
        const Result result = givenResult(studyOf(learned), "region is present");
        QCOMPARE(checkedRows(result, next), RowList{2});
        QCOMPARE(bySql(result, next), RowList{2});
        QCOMPARE(byPython(result, next), RowList{2});

        const Result worded = givenResult(
            studyOf("a,n\nx,1\nx,tbd\nx,3\n", {.typing = {.blankWords = {"TBD"}}}), "n >= 0; a is present");
        const std::string rows = "a,n\nx,Tbd\nx,soon\ntbd,1\n";
        QCOMPARE(checkedRows(worded, rows), (RowList{2, 3}));
        QCOMPARE(bySql(worded, rows), (RowList{2, 3}));
        QCOMPARE(byPython(worded, rows), (RowList{2, 3}));
    }

    static void labelsAreTheSameOnlyIfTheyMeanTheSame() {
        const auto broken = [](const std::string& learned, std::string_view statement,
                               const std::string& next) {
            return checkedRows(givenResult(studyOf(learned), statement), next);
        };
        QCOMPARE(broken("v,n\ndev,1\ndev,1\ndev,1\n3.10,2\n", "v in {dev, \"3.10\"}", "v,n\n3.10,1\n3.1,1\n"),
                 RowList{2});
        QCOMPARE(broken("ok,n\nTrue,1\nFalse,2\n", "ok in {True}", "ok,n\nTRUE,1\nFALSE,1\ntrue,1\n"),
                 RowList{2});
        QCOMPARE(broken("id,n\n101,1\n102,2\n", "id is unique", "id,n\n101,1\n101.0,1\n"), RowList{2});
        QCOMPARE(
            broken("city,n\nK\u00F6ln,1\nBonn,2\n", "city in {K\u00F6ln}", "city,n\nKo\u0308ln,1\nKoln,1\n"),
            RowList{2});
        // A model of 0.3.0 has the label 2.5 for the cell 2.50.
        const NamedConstraints old{
            .laws = {Law::of({Expression::among(0, std::vector<std::string>{"2.5", "x"})})},
            .fields = {{"v", ColumnType::Label}}};
        QCOMPARE(checkFile(old, std::bind_front(parseAny, "v,n\n2.50,1\nx,1\nx,1\n")).brokenRows, 0U);
    }

    static void aDurationIsTheSameInAWorkbook() {
        const std::string sheet = workbook(R"(<row><c t="str"><v>run</v></c><c t="str"><v>n</v></c></row>
            <row><c><v>1.25</v></c><c><v>1</v></c></row><row><c><v>0.5</v></c><c><v>1</v></c></row>)");
        QCOMPARE((*checked("run,n\n30:00,1\n2:00,2\n", "run is present", sheet).fields)[0].values,
                 (std::vector{1.25, 0.5}));
        QCOMPARE(valuesIn(checked(sheet, "run >= 0", "run,n\n30:00,1\n12:00,2\n"), 0),
                 (std::vector{1.25, 0.5}));
    }

    static void everyDifferenceInTheHeaderIsNamed() {
        const std::string learned = "qty,region,note,x[1],x[2]\n1,a,b,1,2\n2,a,c,2,1\n";
        const auto said = [&](const std::string& next) {
            QString text;
            const QString error = errorOf(
                [&] { text = textOf(checked(learned, "qty >= 0; region in {a}; x[1] != x[2]", next)); });
            return error.isEmpty() ? text : "Refused: " + error;
        };
        QCOMPARE(said("Qty,region,coupon,x[1],x[2]\n1,a,b,1,2\n"),
                 "The file lacks the column 'note', which no rule needs.\n"
                 "The model does not know the column 'coupon', which it cannot check.");
        QCOMPARE(said("amount,area,note,x[1],x[2]\n1,a,b,1,2\n"),
                 "Refused: The file lacks the columns 'qty', 'region', which the model needs. "
                 "The model does not know the columns 'amount', 'area', which it cannot check.");
        QCOMPARE(said("qty,region,note,x[1],x[2],qty\n1,a,b,1,2,1\n"),
                 "The file has the column 'qty' more than once.");
        VERIFY_CONTAINS(said("qty,region,note,x[1],x[2],qty\n1,a,b,1,2,-5\n"),
                        "Refused: The file has the column 'qty' more than once, with different");
        VERIFY_CONTAINS(said("qty,region,note,x[1],x[2],x[3]\n1,a,b,1,2,2\n"),
                        "Refused: The file has larger arrays than the model, with the further column 'x[3]'");
        QCOMPARE(said("qty,region,note,x[0],x[1]\n1,a,b,1,2\n"), "");
    }

    static void aViolationShowsItsCells() {
        QCOMPARE(textOf(checked("qty,region\n1,a\n2,a\n", "qty <= 5; if qty > 1 then region in {a}",
                                "qty,region\n7,a\n2,Central\n")),
                 "row 1 breaks qty <= 5 by 2: qty is 7\n"
                 "row 2 breaks if qty > 1 then region = \"a\": region is \"Central\", qty is 2\n");
    }

    static void aPlainDateLastsAllDay() {
        const Study study = studyOf("sent,due,n\n2025-04-08 09:23,2025-04-08,1\n2025-04-09 "
                                    "00:00,2025-04-08,2\n2025-04-07 23:59,2025-04-08,3\n");
        for (const auto& [statement, rows] :
             std::vector<std::pair<const char*, RowList>>{{"sent <= due", {2}},
                                                          {"due >= sent", {2}},
                                                          {"sent < due", {1, 2}},
                                                          {"sent = due", {2, 3}},
                                                          {"sent > due", {1, 3}},
                                                          {"due - sent >= 1", {1, 2}},
                                                          {"sent <= 2025-04-08", {2}},
                                                          {"sent <= 2025-04-08T09:00", {1, 2}}})
            QVERIFY2(rowNumbers(givenResult(study, statement).outside) == rows, statement);
    }
};

QTEST_GUILESS_MAIN(NextFileTest)
#include "next_file_test.moc"
