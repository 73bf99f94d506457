#include "engine/data/missing_codes.h"
#include "engine/data/reshape.h"
#include "engine/export/csv.h"
#include "engine/read/read.h"
#include "engine/report/inspection.h"
#include "tests/support/support.h"

#include <QRandomGenerator>
#include <QTest>
#include <QTimeZone>
#include <fmt/format.h>

using namespace fenceline;
using namespace fenceline::test;

namespace {

/// A table of this column, whose cells are separated by bars, and two others of numbers.
Table tableWith(const QString& name, const QString& cells, const Typing& typing = {}) {
    QString text = name + "\tu\tv\n";
    for (const QString& cell : cells.split('|'))
        text += cell + "\t0.5\t0.25\n";
    return parseTable(text.toStdString(), {.separator = '\t', .headerLine = 1, .typing = typing});
}

Column columnOf(const QString& name, const QString& cells, const Typing& typing = {}) {
    return tableWith(name, cells, typing).columns.front();
}

QString typeOf(const QString& title, const QString& cells) {
    return QString::fromStdString(std::string(name(columnOf(title, cells).type)));
}

QString rangeOf(const Column& column) {
    const auto [first, last] = rangeTexts(column);
    return QString::fromStdString(first + ' ' + last);
}

QString counting(int first, int step, const QString& pattern = "%1") {
    QStringList cells;
    for (int row = 0; row < 30; ++row)
        cells.append(pattern.arg(first + step * row));
    return cells.join('|');
}

} // namespace

class TypesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void datesAreReadInTheirCommonSpellings() {
        const QString days = "2024-03-09 2024-11-25";
        const QString times = "2024-03-09T00:05:00 2024-11-25T14:30:00";
        const QList<std::pair<QString, QString>> cases{{"2024-11-25|2024-03-09", days},
                                                       {"2024/3/9|2024/11/25", days},
                                                       {"09.03.2024|25.11.2024", days},
                                                       {"9/3/2024|25/11/2024", days},
                                                       {"3/9/24|11/25/24", days},
                                                       {"09-Mar-2024|25-NOV-24", days},
                                                       {"March 9th, 2024|Mon, 25 Nov. 2024", days},
                                                       {"3/9/2024 12:05 AM|11/25/2024 2:30 pm", times},
                                                       {"20240309T000500|Mon Nov 25 14:30:00 2024", times},
                                                       {"2024-03|Nov 2024", "2024-03-01 2024-11-01"},
                                                       {"01.02.2024|03.02.2024", "2024-02-01 2024-02-03"},
                                                       {"8:05|17:00:01.25", "08:05:00 17:00:01.250"},
                                                       // The later one on the clock is the earlier moment.
                                                       {"2024-03-09T10:00:00Z|2024-03-09 11:00+05:30",
                                                        "2024-03-09T11:00:00+05:30 2024-03-09T10:00:00Z"}};
        for (const auto& [cells, range] : cases)
            QCOMPARE(rangeOf(columnOf("a", cells)), range);
        QCOMPARE(columnOf("a", "1970-01-02 06:00").values[0], 1.25);
        QCOMPARE(rangeOf(columnOf("Due date", "20240309|20241125")), days);
        QCOMPARE(rangeOf(columnOf("Due date", "45360|45621")), days);
    }

    static void monthsAreReadInEuropeanLanguages() {
        for (const QLocale::Language language :
             {QLocale::German, QLocale::French, QLocale::Spanish, QLocale::Italian, QLocale::Portuguese,
              QLocale::Dutch, QLocale::Swedish, QLocale::Danish, QLocale::Finnish, QLocale::Polish,
              QLocale::Czech, QLocale::Turkish, QLocale::Greek, QLocale::Russian})
            for (int month = 1; month <= 12; ++month)
                for (const char* format : {"d MMMM yyyy", "dd. MMM yyyy", "dddd, d MMMM yyyy"}) {
                    const QString text = QLocale(language).toString(QDate(2024, month, 9), format);
                    QVERIFY2(parseDate(text.toStdString()).value_or(WrittenDate()).days[0] ==
                                 daysOf(2024, month, 9),
                             qPrintable(text));
                }
        QCOMPARE(rangeOf(columnOf("a", "9. Mrz 24|5 de mayo de 2024|mar, 12 mar 2024|1er AOUT 2024")),
                 "2024-03-09 2024-08-01");
    }

    static void timesHaveZonesAndDurationsHaveDays() {
        const auto minutes = [](const char* text) {
            return std::round(1440 * parseDate(text).value_or(WrittenDate{{NAN}}).days[0]);
        };
        for (const char* text :
             {"2024-07-01 12:00 CEST", "Jul 1, 2024 6:00:00.000 AM EDT", "Mon Jul 01 11:00:00 BST 2024",
              "2024-07-01 12:00 Europe/Berlin", "2024-07-01T12:00+02:00[Europe/Paris]",
              "2024-07-01 13:00 UTC+3", "Mon Jul 01 2024 12:00:00 GMT+0200 (Central European Summer Time)"})
            QVERIFY2(minutes(text) == minutes("2024-07-01T10:00Z"), text);
        for (const char* text : {"26:30", "26:30:00", "1 day, 2:30:00", "1 days 02:30:00", "1-02:30:00"})
            QVERIFY2(minutes(text) == 1590, text);
        QCOMPARE(minutes("90:01.5"), 90);
        QCOMPARE(minutes("-1:30"), -90);
        QCOMPARE(minutes("-1 days +22:30:00"), -90);
        QCOMPARE(rangeOf(columnOf("a", "-0:30:00|4:51:00|154:55:00")), "-00:30:00 154:55:00");
        VERIFY_CONTAINS(QString::fromStdString(columnOf("a", "2024-07-01 12:00 IST").note), "time zone IST");
    }

    static void lookalikesAreNoDates() {
        for (const char* cells :
             {"1.2.10|1.3.11", "2023-02-30|2023-13-01", "2019-20|2020-21", "8:00-12:00|9:00-13:00",
              "2003-04|2004-05|2011-12", "LED-2020|PRO-2021", "01-PRO-10|02-SET-11", "50:50|70:30|50:50",
              "SO2024-01|SO2024-02", "1990:01|1990:02", "2024-01-01 25:00", "May|June", "45360|45621",
              "3/4|1/2", "25/11/2024|11/25/2024|x"})
            QVERIFY2(typeOf("a", cells) != "date", cells);
    }

    static void everyDayComesBackFromItsText() {
        QRandomGenerator random(1);
        for (int trial = 0; trial < 2000; ++trial) {
            const QDateTime moment(QDate(1700, 1, 1).addDays(random.bounded(200'000)),
                                   QTime(0, 0).addSecs(random.bounded(86'400)), QTimeZone::utc());
            const WrittenDate date =
                parseDate(QLocale::c().toString(moment, "d MMMM yyyy h:mm:ss AP").toStdString())
                    .value_or(WrittenDate());
            QCOMPARE(isoText(date.days[0], date), moment.toString("yyyy-MM-ddTHH:mm:ss").toStdString());
        }
    }

    static void anOpenOrderIsAskedForAndNeverGuessed() {
        const QString cells = "01/02/2024|03/02/2024";
        const Column open = columnOf("a", cells);
        QCOMPARE(open.type, ColumnType::Text);
        VERIFY_CONTAINS(QString::fromStdString(open.note), "--dates dmy or mdy");
        VERIFY_CONTAINS(errorOf([&] { retyped(open, ColumnType::Date); }), "day or the month");
        QCOMPARE(rangeOf(columnOf("a", cells, {.dateOrder = DateOrder::MonthFirst})),
                 "2024-01-02 2024-03-02");
        const Column settled = retyped(open, ColumnType::Date, DateOrder::DayFirst);
        QCOMPARE(rangeOf(settled), "2024-02-01 2024-02-03");
        QVERIFY(settled.note.empty());
        QCOMPARE(rangeOf(parseTable("a,b,x\n01/02/2024,13/02/2024,1\n").columns[0]), "2024-02-01 2024-02-01");
        QCOMPARE(parseTable("a,b,x\n01/02/2024,13.02.2024,1\n").columns[0].type, ColumnType::Text);
        VERIFY_CONTAINS(QString::fromStdString(columnOf("a", "24-03-15|24-11-25").note), "dmy or ymd");
    }

    static void eachColumnGetsItsType() {
        QCOMPARE(typeOf("a", "1234567890123456789|1234567890123456790"), "identifier");
        QCOMPARE(typeOf("a", "00731|10001"), "identifier");
        QCOMPARE(typeOf("a", counting(100'001, 1)), "identifier");
        QCOMPARE(typeOf("a", counting(1, 1)), "identifier");
        QCOMPARE(typeOf("a", counting(7, 13, "INV-%1")), "identifier");
        QCOMPARE(typeOf("customerId", "7|7|12"), "identifier");
        QCOMPARE(typeOf("Order No", counting(7, 13)), "identifier");
        QCOMPARE(typeOf("a", "2011-12|2011-12|2011-12|2012-13"), "identifier");
        QCOMPARE(typeOf("App version", "3.1|3.10|3.9"), "label");
        QCOMPARE(typeOf("a", "3.1|3.10|3.9|dev"), "label");
        VERIFY_CONTAINS(QString::fromStdString(readingNotes(tableWith("a", "3.1|3.10|3.9")).at(0)),
                        "3.1 and 3.10");
        QCOMPARE(typeOf("a", "Yes|no|Yes|no"), "label");
        QCOMPARE(typeOf("a", "TRUE|FALSE"), "label");
        QCOMPARE(typeOf("a", "one two|three|four five"), "text");
        for (const auto& [title, cells] : QList<std::pair<QString, QString>>{{"a", counting(1990, 1)},
                                                                             {"a", counting(0, 5)},
                                                                             {"a", "07|12|09"},
                                                                             {"paid", "7|12"},
                                                                             {"ID", "1.5|2.25"},
                                                                             {"ID mm", "15|22"},
                                                                             {"lines of code", "70|1200"},
                                                                             {"a", "0|1|1|0"}})
            QVERIFY2(typeOf(title, cells) == "number", qPrintable(title + ' ' + cells));
        QCOMPARE(
            parseTable("y,x\n" + counting(0, 1, "0.5,%1").replace('|', '\n').toStdString()).columns[1].type,
            ColumnType::Number);
    }

    static void aWordForNothingIsALabelAmongLabels() {
        QCOMPARE(columnOf("a", "None|wood|None|wood|NA").missing(), 1U);
        QCOMPARE(columnOf("a", "None|1|2").missing(), 1U);
    }

    static void naIsALabelAmongItsLike() {
        for (const char* cells : {"EU|NA|APAC|EU", "Na|K|Ca|Mg", "Na|K|K", "NA|ZA|DE|FR"})
            QVERIFY2(columnOf("a", cells).missing() == 0, cells);
        for (const char* cells : {"M|NA|F|M", "YES|NO|NA|NO", "Gd|Ex|NA|Fa", "red|na|blue|red", "Na|K|NA|Ca"})
            QVERIFY2(columnOf("a", cells).missing() == 1, cells);
        const Column beside = parseTable("a,n\nEU,1\nNA,NA\nUS,2\n").columns[0];
        QCOMPARE(beside.missing(), 1U);
        VERIFY_CONTAINS(QString::fromStdString(beside.note), "--not-missing NA");
    }

    static void aPercentageAmongPlainNumbersGetsANote() {
        QCOMPARE(
            readingNotes(tableWith("a", "0.12|0.09%|0.3")),
            std::vector<std::string>{
                "'a' has a percent sign in 1 row and none in 2. Its '0.09%' in row 2 is read as 0.0009."});
        QVERIFY(readingNotes(tableWith("a", "12%|0|9%")).empty());
    }

    static void aSpreadsheetsDaysGetANote() {
        VERIFY_CONTAINS(QString::fromStdString(readingNotes(tableWith("sent", "45360|45621")).at(0)),
                        "45360 is 2024-03-09");
        QVERIFY(readingNotes(tableWith("salary", "38000|49000")).empty());
    }

    static void dashesUnderTheNamesAreNoRow() {
        QCOMPARE(csvText(parseTable("a,b\n-,-\n1,2\n3,4\n")), "a,b\n1,2\n3,4\n");
    }

    static void numbersBesideOneNameMayBeAHeader() {
        const auto namesAbove = [](const QString& first, const QString& pattern) {
            QString names;
            const QString error = errorOf([&] {
                for (const std::string& name :
                     parseTable((first + '\n' + counting(411, 7, pattern).replace('|', '\n')).toStdString())
                         .names())
                    names += QString::fromStdString(name + ' ');
            });
            return names + error.left(24);
        };
        QCOMPARE(namesAbove("sample,450,550,650", "S%1,0.%1,0.3,0.%1"), "sample 450 550 650 ");
        QCOMPARE(namesAbove("site,10,2.5,1", "S%1,%1,%1,%1"), "site 10 2.5 1 ");
        QCOMPARE(namesAbove("sample,450,550,650", "S%1,%1,%1,%1"), "Line 1 may be the header");
        QCOMPARE(namesAbove("S1,450,550,650", "S%1,%1,%1,%1"), "x0 x1 x2 x3 ");
    }

    static void aRepeatedFarCodeIsABlank() {
        const Table table = tableWith("a", "-999|3|-999.0|5|-9999|-9999|8");
        Column column = table.columns[0];
        QCOMPARE(column.missing(), 4U);
        QCOMPARE(column.cell(2), "-999.0");
        QCOMPARE(readingNotes(table),
                 std::vector<std::string>{"Read -9999 or -999 as a blank in 4 rows of 'a'."});
        setMissingCodes(column, {});
        QCOMPARE(column.values, (std::vector<double>{-999, 3, -999, 5, -9999, -9999, 8}));
        for (const char* cells :
             {"-999|3|5", "999|999|700|20", "99|99|9|19", "-999|-999|-800|900", "-500|-500|1|2"})
            QVERIFY2(columnOf("a", cells).missing() == 0, cells);
        QCOMPARE(columnOf("a", "-999|-999|1", {.missingCodes = std::vector<double>()}).missing(), 0U);
        QCOMPARE(columnOf("a", "-1|4|1", {.missingCodes = std::vector{-1.0}}).missing(), 1U);
    }

    static void theUserCanChangeATypeAndChangeItBack() {
        const Column dates = columnOf("a", "20240309|20241125", {.types = {{"A", ColumnType::Date}}});
        QCOMPARE(rangeOf(dates), "2024-03-09 2024-11-25");
        QCOMPARE(retyped(dates, ColumnType::Number).values, (std::vector{20240309.0, 20241125.0}));
        QCOMPARE(retyped(retyped(columnOf("a", "$5|15%"), ColumnType::Label), ColumnType::Number).values,
                 (std::vector{5.0, 0.15}));
        VERIFY_CONTAINS(errorOf([] { retyped(columnOf("a", "b|c"), ColumnType::Number); }),
                        "does not hold numbers");
        VERIFY_CONTAINS(errorOf([] {
                            columnOf("a", "1|2", {.types = {{"b", ColumnType::Text}}});
                        }),
                        "no column named 'b'");
    }

    static void cellsComeBackAsTheyWereRead() {
        const std::string header = "id,zip,row,when,price,share,note\n";
        const std::string first =
            "1234567890123456789,00731,1.50e-07,25/11/2024,\"-$1,234.50\",NA,\"two\nlines\"\n";
        const std::string second = "1234567890123456790,10001,+5,9/3/2024,50.10,15%,-\n";
        const Table table = parseTable(header + first + second);
        QCOMPARE(csvText(table), header + first + second);
        QCOMPARE(csvText(withoutRows(table, {0})), header + second);
        QVERIFY(csvText(table, RowList{0}, [](std::size_t) {
                    return "";
                }).starts_with("id,zip,row,when,price,share,note,Row_2,Status\n"));
    }

    static void printedNumbersComeBackWithoutTheirText() {
        QRandomGenerator random(2);
        std::string text = "a,b,c\n";
        for (int row = 0; row < 500; ++row)
            text +=
                fmt::format("{0:.{1}f},{0:.{1}e},{0}\n", random.bounded(2000.0) - 1000, random.bounded(9));
        const Table table = parseTable(text);
        QCOMPARE(csvText(table), text);
        QVERIFY(
            std::ranges::all_of(table.columns, [](const Column& column) { return column.texts.empty(); }));
    }
};

QTEST_GUILESS_MAIN(TypesTest)
#include "types_test.moc"
