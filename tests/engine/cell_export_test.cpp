#include "engine/read/read.h"
#include "engine/report/export_formats.h"
#include "tests/support/solvers.h"
#include "tests/support/support.h"
#include "tests/support/tables.h"

#include <QTest>
#include <QTimeZone>
#include <fmt/format.h>

using namespace fenceline;
using namespace fenceline::test;

namespace {

using Spell = std::function<QString(Random&)>;

std::string inCell(const QString& text) {
    return inQuotes(text.toStdString());
}

/// Two columns that are spelled so, with blanks and slips, and a third of plain numbers.
std::string tableOf(const Spell& spell, std::uint64_t seed, const QStringList& slips) {
    Random random(seed);
    std::string csv = "a,b,n\n";
    for (qsizetype row = 0; row < 60; ++row)
        csv += fmt::format("{},{},1\n", inCell(row < slips.size() ? slips[row] : spell(random)),
                           inCell(row % 9 == 8 ? "NA" : spell(random)));
    return csv;
}

QDateTime anyMoment(Random& random) {
    return {QDate(2023, 1, 1).addDays(static_cast<qint64>(random.below(730))),
            QTime(0, 0).addSecs(static_cast<int>(random.below(86'400))), QTimeZone::utc()};
}

/// The export's verdicts on the next file are the check's, and neither passes or refuses all.
void compareAll(const Spell& spell, std::string_view statements, const QStringList& slips) {
    const Result result = givenResult(studyOf(tableOf(spell, 1, {})), statements);
    const std::string next = tableOf(spell, 2, slips);
    const RowList expected = checkedRows(result, next);
    QVERIFY(expected.size() > 10 && expected.size() < 58);
    QCOMPARE(bySql(result, next), expected);
    QCOMPARE(byPython(result, next), expected);
}

} // namespace

class CellExportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void dates_data() {
        QTest::addColumn<QString>("locale");
        QTest::addColumn<QString>("format");
        for (const char* format :
             {"yyyy-MM-dd", "yyyy-MM", "MM/yyyy", "yyyy-MM-dd H:mm", "yyyyMMddTHHmmss", "dd.MM.yy",
              "d/M/yyyy HH:mm:ss.zzz", "MM/dd/yyyy, hh:mm:ss AP", "yyyy-MM-ddTHH:mm:ss'Z'",
              "yyyy-MM-dd HH:mm:ss'+01'", "yyyy-MM-dd HH:mm '-0330'", "yyyy-MM-dd HH:mm 'UTC'", "dd-MMM-yy",
              "MMMM d, yyyy h:mm ap 'EDT'", "MMM yyyy", "ddd MMM dd HH:mm:ss 'CEST' yyyy",
              "dd/MMM/yyyy:HH:mm:ss '+0100'"})
            QTest::newRow(format) << "en_US" << format;
        for (const char* locale : {"de", "fr", "es", "cs", "ru"})
            QTest::newRow(locale) << locale << "dddd, d. MMMM yyyy";
    }

    static void dates() {
        QFETCH(QString, locale);
        QFETCH(QString, format);
        compareAll([&](Random& random) { return QLocale(locale).toString(anyMoment(random), format); },
                   "a - b <= 200.3; a >= 2023-03-01T05:00",
                   {"soon", "2024-02-30", "45000", "", "2024-13-01"});
    }

    static void aShiftOfOneMinuteShows() {
        const std::string csv =
            "a,b,n\n2024-07-01 12:00 CEST,2024-07-01T10:00Z,1\n2024-07-01 12:01+02,7/1/2024 10:00 AM,1\n"
            "2024-07-13 06:30 -0330,7/13/2024 10:00,1\n2024-07-13 12:00 AM,7/13/2024 00:01,1\n";
        const Result result = givenResult(studyOf(csv), "a = b");
        for (const RowList& rows : {checkedRows(result, csv), bySql(result, csv), byPython(result, csv)})
            QCOMPARE(rows, (RowList{2, 4}));
    }

    static void timesAndDurations() {
        for (const char* pattern :
             {"{}:{:02}", "{}:{:02}:07", "-{}:{:02}:00", "{}:{:02}.5", "2 days {}:{:02}:00", "1-{}:{:02}:00"})
            compareAll(
                [&](Random& random) {
                    return QString::fromStdString(
                        fmt::format(fmt::runtime(pattern), random.below(30), random.below(60)));
                },
                "a <= b", {"soon", "1:75"});
    }

    static void datesThatAreNumbers() {
        for (const auto& [first, second] : {std::pair{"20240309", "20240310"}, {"45360", "45361"}}) {
            const std::string csv = fmt::format("due date,n\n{},1\n{},1\n", first, second);
            const Result result = givenResult(studyOf(csv), "\"due date\" <= 2024-03-09");
            for (const RowList& rows : {checkedRows(result, csv), bySql(result, csv), byPython(result, csv)})
                QCOMPARE(rows, RowList{2});
        }
    }

    static void numbers_data() {
        QTest::addColumn<QString>("locale");
        QTest::addColumn<QString>("pattern");
        for (const char* pattern : {"%1", "$%1", "%1 kg", "%1%", "(%1)", "%1-", "-£%1"})
            QTest::newRow(pattern) << "en_US" << pattern;
        for (const char* locale : {"de", "fr", "de_CH"})
            QTest::newRow(locale) << locale << "%1 €";
    }

    static void numbers() {
        QFETCH(QString, locale);
        QFETCH(QString, pattern);
        compareAll(
            [&](Random& random) {
                return pattern.arg(QLocale(locale).toString(random.uniform(1, 3000), 'f', 2));
            },
            "a <= b; -2500 <= a <= 2500", {"soon", "1O", "1/2", "?"});
    }

    static void labels() {
        const QStringList words{"True", "FALSE", "101", "101.0", "7.5", "3.10", "3.1", "007", "a b", "a  b"};
        compareAll([&](Random& random) { return words[static_cast<qsizetype>(random.below(words.size()))]; },
                   R"(a in {TRUE, 101, "3.10", "a b", "007"})", {"true", "101.00", "7"});
    }

    static void namesAreFoundAsTheFileHasThem() {
        const std::string csv = "price,Price,\"Unit\nprice\"\n1,2,3\n2,1,3\n1,2,1\n";
        const Result result =
            givenResult(studyOf(csv), "price <= Price; if price > 0 then \"Unit price\" > 2");
        for (const RowList& rows : {checkedRows(result, csv), bySql(result, csv), byPython(result, csv)})
            QCOMPARE(rows, (RowList{2, 3}));
    }

    static void whatCannotBeReadIsSaid() {
        const std::string csv = "at,n\n2024-07-01 12:00 Europe/Berlin,1\n2024-01-01 12:00 Europe/Berlin,2\n";
        const Result result = givenResult(studyOf(csv), "at <= 2024-07-01T10:00; at > 2024-01-01T11:00");
        QCOMPARE(byPython(result, csv), RowList{2});
        QVERIFY(exportNotes(findExportFormat("python"), result).empty());
        VERIFY_CONTAINS(QString::fromStdString(exportNotes(findExportFormat("sql"), result).at(0)),
                        "cannot read 'at'");
    }

    static void pythonTakesTheRowsOfPandas() {
        if (!hasPandas())
            QSKIP("pandas is not installed.");
        const std::string learned =
            "zip,city,paid,day\n01067,Dresden,TRUE,2024-03-09\n10115,Berlin,FALSE,2024-03-10\n";
        const Result result =
            givenResult(studyOf(learned), "zip determines city; paid in {TRUE, FALSE}; day >= 2024-01-01");
        const std::string next =
            "zip,city,paid,day\n01067,Bonn,TRUE,\n,Bonn,FALSE,2024-05-05\n10115,Berlin,TRUE,2023-12-31\n";
        QCOMPARE(byPandas(result, next, "parse_dates=['day']"), (RowList{1, 3}));
    }

    static void aSpreadsheetAgreesToo() {
        SKIP_WITHOUT("ssconvert");
        const std::string csv =
            "part,age,note,paid\nM8  bolt,-999,NA,True\nM8 bolt,30,a,True\nM8  bolt,-999,b,False\n"
            "M8  bolt,70,a,True\nM8  bolt,40,NA,True\nM8  bolt,20,c,True\nM8  bolt,25,a,True\n";
        const Result result = givenResult(
            studyOf(csv), "part in {\"M8  bolt\"}; 0 <= age <= 60; note in {a, b}; paid in {True}; "
                          "if age < 35 then note is present");
        QCOMPARE(checkedRows(result, csv), (RowList{2, 3, 4, 6}));
        QCOMPARE(bySpreadsheet(result, csv), (RowList{2, 3, 4, 6}));
    }
};

QTEST_GUILESS_MAIN(CellExportTest)
#include "cell_export_test.moc"
