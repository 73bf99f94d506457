#include "engine/data/choice.h"
#include "engine/data/limits.h"
#include "engine/io/read.h"
#include "engine/model/number.h"
#include "tests/support/support.h"

#include <QStringEncoder>
#include <QTest>

using namespace fenceline;
using namespace fenceline::test;

namespace {

/// The points that would be learned from: "x=1,3 y=2,4".
QString learnable(const QByteArray& bytes, const ReadOptions& options = {}) {
    const auto table = std::make_shared<const Table>(parseTable(bytes.toStdString(), options));
    const Points points(table, chooseColumns(*table).used);
    std::string text;
    for (std::size_t column = 0; column < points.width(); ++column) {
        text += ' ' + points.names()[column];
        for (std::size_t row = 0; row < points.rows(); ++row)
            text += (row == 0 ? '=' : ',') + numberText(points.column(column)[row]);
    }
    return QString::fromStdString(text).mid(1);
}

void addCase(const char* name, const QByteArray& bytes, const QString& expected) {
    QTest::newRow(name) << bytes << expected;
}

} // namespace

class DelimitedTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void reads_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("expected");
        const QString plain = "x=1.5,3 y=2,4";
        addCase("commas", "x,y\n1.5,2\n3,4\n", plain);
        addCase("tabs, no last line end", "x\ty\n1.5\t2\n3\t4", plain);
        addCase("aligned with blanks", "  x   y\n 1.5  2 \n 3 \t 4\n", plain);
        addCase("decimal commas", "x;y\n1,5;2\n3;4\n", plain);
        addCase("quoted decimal commas", "x,y\n\"1,5\",2\n3,4\n", plain);
        addCase("CRLF and trailing separators", "x,y,\r\n1.5,2,\r\n3,4,\r\n", plain);
        addCase("byte-order mark", "\xEF\xBB\xBFx,y\n1.5,2\n3,4\n", plain);
        addCase(
            "UTF-16",
            QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(u"x\ty\n1.5\t2\n3\t4\n"),
            plain);
        addCase("title", "Trial 7\n\nx,y\n1.5,2\n3,4\n", plain);
        addCase("padded title and empty rows", "Trial 7,\n,\nx,y\n1.5,2\n,\n\n3,4\n", plain);
        addCase("units", "x,y\nkg,m\n1.5,2\n3,4\n", plain);
        addCase("comments", "# made by hand\n# x y\n1.5 2\n# pause\n3 4\n", plain);
        addCase("footnote", "x,y\n1.5,2\n3,4\nSource: the lab\n", plain);
        addCase("joined files", "x,y\n1.5,2\nx,y\n3,4\n", plain);
        addCase("totals", "n,x,y\na,1,2\nb,3,4\nc,5,7\nTotal,9,13\n", "x=1,3,5 y=2,4,7");
        for (const char* mark : {"", "?", "NA", "NaN", "#N/A"})
            addCase(QByteArray("missing ") + mark, QByteArray("x,y\n") + mark + ",3\n1.5,2\n3,4\n", plain);
        addCase("mostly blank column", "x,y,z\n1,2,\n3,4,9\n5,6,\n", "x=1,3,5 y=2,4,6");
        addCase("no header", "1.5,2\n3,4\n", "x0=1.5,3 x1=2,4");
        addCase("one column", "x\n1\n2\n", "x=1,2");
        addCase("repeated names", "t,a,a,a_2\n1,2,3,4\n5,6,7,8\n", "t=1,5 a=2,6 a_3=3,7 a_2=4,8");
        addCase("quoted commas", "\"load, kN\",site,y\n1,\"Oslo, NO\",2\n3,\"a \"\"b\"\"\nc\",4\n",
                "load, kN=1,3 y=2,4");
        addCase("every digit", "500000.01 5600000.01\n500000.02 5600000.12\n",
                "x0=500000.01,500000.02 x1=5600000.01,5600000.12");
        addCase("thousands", "x,y\n\"1,234.5\",5%\n\"$2,000\",+6\n", "x=1234.5,2000 y=5,6");
        addCase("other minus signs and digits", "x,y\n1.5-,(2)\n−3,４\n", "x=-1.5,-3 y=-2,4");
        addCase("years as names", "n,2019,2020\na,1,2\nb,1,2\nc,1,2\nd,1,2\ne,1,3\n",
                "2019=1,1,1,1,1 2020=2,2,2,2,3");
    }
    static void reads() {
        QFETCH(QByteArray, bytes);
        QTEST(learnable(bytes), "expected");
    }

    static void refuses_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("expected");
        addCase("empty", "\n\n", "The file is empty");
        addCase("header alone", "x,y\n", "no rows");
        addCase("one row", "x,y\n1,2\n", "at least 2 rows");
        addCase("no numbers", "a,b\nc,d\ne,f\n", "no column of numbers");
        addCase("short row", "x,y,z\n1,2,3\n\n4,5\n6,7,8\n",
                "Line 4 has 2 cells, but the table has 3 columns");
        addCase("long row", "x,y\n1,2\n3,4,5\n6,7\n", "Line 3 has 3 cells");
        addCase("all rows too long", "x,y\n1,5,2,5\n3,5,4,5\n", "Line 1 has 2 names, but line 2 has 4 cells");
        addCase("open quote", "x,y\n1,2\n\"3,4\n", "Line 3 opens a quote");
        addCase("thousands or decimals", "x\ty\n1,234\t2\n3\t4\n",
                "Line 2 has '1,234', which may mean 1234 or 1.234");
        addCase("not UTF-8", "x,h\xF6he\n1,2\n3,4\n", "Save the file as UTF-8");
        addCase("binary",
                QByteArray("\x7F"
                           "ELF\0\0\1",
                           7),
                "not a text table");
    }
    static void refuses() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, expected);
        VERIFY_CONTAINS(errorOf([&] { learnable(bytes); }), expected);
    }

    static void nothingIsPassedOverInSilence() {
        const Table table = parseTable("site,x,y\nOslo,1,2\nBern,,\nsee note\nRiga,3,4\n");
        QCOMPARE(table.rows(), 3U);
        QCOMPARE(table.notes, std::vector<std::string>{"Passed over 1 other line among or below the rows."});
    }

    static void aBlankLastColumnIsNoDecimalComma() {
        const Table table = parseTable("x,y\n1,\n2,\n");
        QCOMPARE(table.columns.size(), 2U);
        QCOMPARE(table.columns[1].missing(), 2U);
    }

    static void theUserCanSettleTheLayout() {
        QCOMPARE(learnable("x\ty\n1,234\t2\n3\t4\n", {.decimalMark = ','}), "x=1.234,3 y=2,4");
        QCOMPARE(learnable("x\n1,5\n2,5\n", {.separator = ';'}), "x=1.5,2.5");
        VERIFY_CONTAINS(errorOf([] { parseTable("#\n1 2\n3 4\n", {.headerLine = 1}); }), "Line 2");
        QCOMPARE(learnable("7,8\n1,2\n3,4\n", {.headerLine = 1}), "7=1,3 8=2,4");
    }

    static void lineEndsInQuotesSurviveTheCutsOfALargeFile() {
        std::string text = "x,note,y\n";
        for (int row = 0; row < 150'000; ++row)
            text += std::to_string(row) + ",\"a\n7,b,8\n\"\"c\"\"\",0.5\n";
        const Table table = parseTable(text);
        QCOMPARE(table.rows(), 150'000U);
        QCOMPARE(table.columns[0].values.back(), 149'999);
        QCOMPARE(table.columns[2].extent.max, 0.5);
        QCOMPARE(std::ranges::count(table.columns[1].texts, "a 7,b,8 \"c\"", &TextCell::text), 150'000);
    }

    static void wideTablesAreReadUpToTheLimits() {
        std::string text = "1";
        for (int column = 1; column < 16'000; ++column)
            text += ",1";
        text += '\n';
        for (int doubling = 0; doubling < 8; ++doubling)
            text += text;
        QCOMPARE(parseTable(text).rows(), 256U);
        VERIFY_CONTAINS(errorOf([] { requireRoomFor(62'501, 16'000); }), "1,000,000,000 cells");
        QVERIFY(!hasMemoryFor(std::size_t{1} << 50U));
    }

    static void largeFilesKeepTheirOrderAndLineNumbers() {
        std::string text = "x,y\n";
        for (int row = 0; row < 400'000; ++row)
            text += std::to_string(row) + (row == 300'000 ? ",oops\n" : ",0.5\n");
        const Table table = parseTable(text);
        QCOMPARE(table.rows(), 400'000U);
        QVERIFY(std::ranges::is_sorted(table.columns[0].values));
        QCOMPARE(table.columns[1].texts.at(0).row, 300'000U);
        VERIFY_CONTAINS(errorOf([&] { parseTable(text + "1,2,3\n"); }), "Line 400002");
    }
};

QTEST_GUILESS_MAIN(DelimitedTest)
#include "delimited_test.moc"
