#include "engine/report/export_formats.h"
#include "engine/samples/orders.h"
#include "tests/support/solvers.h"
#include "tests/support/support.h"
#include "tests/support/tables.h"

#include <QTest>
#include <fmt/format.h>

using namespace fenceline;
using namespace fenceline::test;

namespace {

/// Names and labels that would end a string or a comment, if they were not kept as text.
constexpr std::string_view awkwardTable = R"(id,"st'a""te; --",n,price,cut,total,from,to,zone,a,b,both
1,'); DROP TABLE data; --,2,1.25,0,2.5,2024-01-01,2024-01-03,x,1,2,3
2,"say ""hi"" \",3,0.1,0.5,0.15,2024-01-05,,y,,2,2
3,plain,4,2.5,0.25,7.5,2024-02-01,2024-02-01,y,4,,4
4,plain,4,2.5,0.25,7.6,2024-02-01,2024-02-02,y,1,1,2
5,plain,12,2,0,24,2024-02-03,2024-02-04,y,1,1,2
6,plain,1,2,0,2,2024-02-05,2024-02-04,y,1,1,2
7,plain,1,2,0,2,2024-02-05,2024-03-04,y,1,1,2
8,plain,1,2,0,2,2024-02-05,,y,1,1,2
9,plain,1,2,0,2,2024-02-05,2024-02-06,x,1,1,2
10,other,1,2,0,2,2024-02-05,2024-02-06,y,1,1,2
11,plain,1,2.01,0,2.01,2024-02-05,2024-02-06,y,1,1,2
12,plain,1,2,0,2,2024-02-05,2024-02-06,y,1,,2
13,plain,7,2,0,14,2024-02-05,2024-02-06,y,1,1,2
14,plain,1,2,0,2,2023-12-31,2024-01-01,y,1,1,2
15,plain,5,8,0.25,30,2024-02-05,2024-02-06,y,9,1,10
3,plain,1,2,0,2,2024-02-05,2024-02-06,y,1,1,2
)";

constexpr std::string_view awkwardRules = R"(total = n*price*(1 - cut) (within 0.005)
if n >= 10 then cut > 0
0 <= to - from <= 14 and from >= 2024-01-01
if "st'a""te; --" = plain then to is present
"st'a""te; --" determines zone
"st'a""te; --" in {"'); DROP TABLE data; --", "say ""hi"" \", plain}
price is a multiple of 0.05
both = sum(a, b)
n != 7
if zone = y then a/both < 0.85 (within 1%)
id is unique)";

const RowList awkwardRows{3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};

} // namespace

class LawExportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theCheckListsOneRowForEachRule() const { QCOMPARE(checkedRows(result_, table_), awkwardRows); }

    void sqlAndPythonAgreeWithTheCheck() const {
        QCOMPARE(bySql(result_, table_), awkwardRows);
        QCOMPARE(byPython(result_, table_), awkwardRows);
    }

    static void soDoTheyOnNewOrders() {
        const Result result = studyOf(ordersCsv(1000, 4)).run({}, {});
        // A new product goes by its first row, and text where a number or a date belongs is a fault.
        const std::string next = ordersCsv(1900, 5) +
                                 "1,2026-01-02,,Open,Quarry,Nail,Hardware,1,3.00,0.00,3.00,\n"
                                 "2,soon,,Open,Quarry,Post,Timber,1,12.50,0.00,12.50,\n"
                                 "3,2026-01-02,,Open,Quarry,Post,Timber,1O,12.50,0.00,12.50,\n";
        const RowList expected = checkedRows(result, next);
        QVERIFY(std::ranges::includes(expected, RowList{126, 876, 1901, 1902, 1903}) && expected.size() < 20);
        QCOMPARE(bySql(result, next), expected);
        QCOMPARE(byPython(result, next), expected);
    }

    static void datesAreReadAsTheyAreSpelled() {
        for (const char* pattern :
             {"{1}/{2}/20{0}", "{2:02}.{1:02}.{0}", "20{0}/{1}/{2} 7:05", "{1}/{2}/{0} 12:30:15 AM"}) {
            const auto date = [&](int day) {
                return fmt::format(fmt::runtime(pattern), 24, 2 + day / 28, 1 + day % 28);
            };
            const std::string csv = csvOf("from,to", 40, [&](int row, Random& /*random*/) {
                return date(row + 1) + ',' + date(row == 27 ? 27 : row + 3);
            });
            const Result result = givenResult(studyOf(csv), "from <= to; from < 2024-03-13");
            for (const RowList& rows : {checkedRows(result, csv), bySql(result, csv), byPython(result, csv)})
                QCOMPARE(rows, (RowList{28, 40}));
        }
    }

    static void aKeyThatIsNotListedGoesByItsFirstRow() {
        const Result result =
            givenResult(studyOf("code,name\na,Ash\na,Ash\nb,Box\n"), "code determines name");
        const std::string next = "code,name\nc,\nc,Cedar\nc,Cypress\na,Alder\nc,Cedar\n,Elm\n";
        for (const RowList& rows : {checkedRows(result, next), bySql(result, next), byPython(result, next)})
            QCOMPARE(rows, (RowList{3, 4}));
    }

    void solversAgreeButForTheKey() const {
        SKIP_WITHOUT("minizinc");
        const RowList expected = except(awkwardRows, RowList{16});
        QCOMPARE(byMiniZinc(result_), expected);
        QCOMPARE(byZ3(result_), expected);
    }

    static void theLearnedOrdersSolve() {
        SKIP_WITHOUT("minizinc");
        const Folder folder;
        const Result result = studyOf(ordersCsv(1000, 4)).run({}, {});
        const Outcome outcome =
            run("minizinc", {"--solver", "gecode", folder.write("model.mzn", miniZincText(result))});
        VERIFY_CONTAINS(outcome.output + outcome.errors, "v_Status = v_Status_");
    }

    static void whatAFormatCannotSayIsNamed() {
        const Result result = studyOf(ordersCsv(1000, 4)).run({}, {});
        for (const auto& [format, rule] : {std::pair{"lp", "Ordered <= Dispatched"},
                                           {"minizinc", "is unique"},
                                           {"smtlib", "is unique"},
                                           {"excel", "Product determines Price"}}) {
            const QStringList lines = QString::fromStdString(exportText(findExportFormat(format), result))
                                          .replace('\t', '\n')
                                          .split('\n');
            QCOMPARE(lines.filter("Left out").filter(rule).size(), 1);
            QCOMPARE(exportNotes(findExportFormat(format), result).size(), 1U);
        }
        QVERIFY(exportNotes(findExportFormat("sql"), result).empty());
        VERIFY_CONTAINS(glpsolReport(lpText(result)), "OPTIMAL");
    }

private:
    std::string table_{awkwardTable};
    Result result_ = givenResult(studyOf(table_), awkwardRules);
};

QTEST_GUILESS_MAIN(LawExportTest)
#include "law_export_test.moc"
