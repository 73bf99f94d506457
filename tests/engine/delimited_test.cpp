#include "engine/data/choice.h"
#include "engine/data/limits.h"
#include "engine/model/number.h"
#include "engine/read/read.h"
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
        addCase("subtotals",
                "n,x,y\na,1,2\nb,3,4\nNorth Total,4,6\nc,5,7\nSouth Total,5,7\nGrand Total,9,13\n",
                "x=1,3,5 y=2,4,7");
        addCase("a wrong subtotal",
                "n,x\na,1\nb,2\nTotal,4\nc,3\nd,4\nTotal,7\ne,5\nf,6\nTotal,11\ng,7\nh,8\nTotal,15\n",
                "x=1,2,4,3,4,5,6,7,8");
        addCase("a label with Total",
                "n,x,y\nMinor,1,8\nTotal loss,1,210\nMajor,2,70\nTotal loss,2,185\nMinor,1,6\n",
                "x=1,1,2,2,1 y=8,210,70,185,6");
        addCase("totals", "n,x,y\na,1,2\nb,3,4\nc,5,7\nTotal,9,13\n", "x=1,3,5 y=2,4,7");
        for (const char* mark : {"", "?", "NA", "NaN", "#N/A"})
            addCase(QByteArray("missing ") + mark, QByteArray("x,y\n") + mark + ",3\n1.5,2\n3,4\n",
                    "x=nan,1.5,3 y=3,2,4");
        addCase("mostly blank column", "x,y,z\n1,2,\n3,4,9\n5,6,\n", "x=1,3,5 y=2,4,6 z=nan,9,nan");
        addCase("no header", "1.5,2\n3,4\n", "x0=1.5,3 x1=2,4");
        addCase("one column", "x\n1\n2\n", "x=1,2");
        addCase("repeated names", "t,a,a,a_2\n1,2,3,4\n5,6,7,8\n", "t=1,5 a=2,6 a_3=3,7 a_2=4,8");
        addCase("quoted commas", "\"load, kN\",site,y\n1,\"Oslo, NO\",2\n3,\"a \"\"b\"\"\nc\",4\n",
                "load, kN=1,3 y=2,4");
        addCase("every digit", "500000.01 5600000.01\n500000.02 5600000.12\n",
                "x0=500000.01,500000.02 x1=5600000.01,5600000.12");
        addCase("thousands", "x,y\n\"1,234.5\",5%\n\"$2,000\",+6\n", "x=1234.5,2000 y=0.05,6");
        addCase("other minus signs and digits", "x,y\n1.5-,(2)\n−3,４\n", "x=-1.5,-3 y=-2,4");
        addCase("years as names", "n,2019,2020\na,1,2\nb,1,2\nc,1,2\nd,1,2\ne,1,3\n",
                "2019=1,1,1,1,1 2020=2,2,2,2,3");
        addCase("years like the values", "n,2019,2020,2021\na,2000,1990,7\nb,2030,2025,9\n",
                "2019=2000,2030 2020=1990,2025 2021=7,9");
        addCase("dates as names", "n,1/22/20,1/23/20\na,1,2\nb,3,4\n", "1/22/20=1,3 1/23/20=2,4");
        addCase("tabs, and blanks in cells",
                "at time\tx\tcity\ty\n2025-03-01 10:00\t1.5\tNew York\t2\n"
                "2025-03-01 11:00\t3\tSan Jose\t4\n",
                plain);
        addCase("a blank before a closing quote", "x,y,n\n1.5,2,\"seen twice \"\n3,4,ok\n", plain);
        addCase("inch marks within cells", "n,x,y\n3\" pipe,1.5,2\n4\" pipe,3,4\n", plain);
        for (const char* cell : {"<LOD", "**", "inf", "ND"})
            addCase(QByteArray("first rows with ") + cell,
                    QByteArray("x,y\n?,7\n?,8\n1.5,2\n3,4\n5,6\n").replace("?", cell),
                    "x=nan,nan,1.5,3,5 y=7,8,2,4,6");
        addCase("accountants", "x,y\n$-,$ (2.50)\n$3,–4\n", "x=0,3 y=-2.5,-4");
        addCase("lakhs", "x;y\n12,34,567;2.5\n3;4\n", "x=1234567,3 y=2.5,4");
        addCase("percentages are exact", "x;y\n14,1%;7 %\n100%;0,07%\n", "x=0.141,1 y=0.07,0.0007");
        addCase("another column shows the mark", "x;y\n1.377;2,5\n12;4\n", "x=1377,12 y=2.5,4");
        addCase("units in cells", "x,y\n1.5 kg,2 °C\n3 kg,4 °C\n", plain);
        addCase("labels that start with a digit", "n,x,y\n1Fam,1.5,2\n1Fam,3,4\n", plain);
        addCase("R's row names", "\"x\" \"y\"\n\"1\" 1.5 2\n\"2\" 3 4\n", plain);
        addCase("a count below the header", "//x;y\n2\n1.5;2\n3;4\n", plain);
        addCase("groups above the names", "a,,b,\nlo,hi,lo,hi\n1,2,3,4\n5,6,7,8\n",
                "a lo=1,5 a hi=2,6 b lo=3,7 b hi=4,8");
        addCase("a remark is no header", "# made by hand\n1 2 3\n4 5 7\n", "x0=1,4 x1=2,5 x2=3,7");
        addCase("statistics", "n,x,y\na,1,2\nb,3,4\nc,5,7\nSum,9,13\nMean,3,4.33\nMax,5,7\nSource: us,,\n",
                "x=1,3,5 y=2,4,7");
        addCase("a firm named Total", "n,x,y\na,5,0\nb,6,0\nTotal Wine,500,0\n", "x=5,6,500 y=0,0,0");
        addCase("years above the names", "n,2023,,2024,\nn,a,b,a,b\np,1,2,3,5\nq,5,6,7,9\n",
                "2023 a=1,5 2023 b=2,6 2024 a=3,7 2024 b=5,9");
        addCase("years below the names", "a,a,b,b\n2023,2024,2023,2024\n1,2,3,5\n5,6,7,9\n",
                "a 2023=1,5 a 2024=2,6 b 2023=3,7 b 2024=5,9");
        addCase("names with blanks between blanks", "at time  y (m)\n1.5 2\n3 4\n",
                "at time=1.5,3 y (m)=2,4");
        addCase("whole prices", "x;y\n1,5;2,-\n3;4,-\n", plain);
        addCase("Fortran", "x y\n1.5D+00 2\n0.3D+01 4\n", plain);
        addCase("a person named Max", "n,x,y\na,1,2\nb,3,4\nMax,3,4\n", "x=1,3,3 y=2,4,4");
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
        addCase("short row", "x,y,z\n1,2,3\n\n4,5\n6,7,8\n",
                "Line 4 has 2 cells, but the table has 3 columns");
        addCase("long row", "x,y\n1,2\n3,4,5\n6,7\n", "Line 3 has 3 cells");
        addCase("all rows too long", "x,y\n1,5,2,5\n3,5,4,5\n", "Line 1 has 2 names, but line 2 has 4 cells");
        addCase("open quote", "x,y\n1,2\n\"3,4\n", "Line 3 opens a quote");
        addCase("thousands or decimals", "x\ty\n1,234\t2\n3\t4\n",
                "Row 1 of 'x' has '1,234', which may mean 1234 or 1.234");
        addCase("points among whole numbers", "x;y\n977;2\n1.377;4\n", "may mean 1.377 or 1377");
        addCase("a short row in a small file", "x,y\n1,2\n5\n", "Line 3 has 1 cell");
        addCase("a cell too many is no row name", "x,y\n1,50,5\n", "Line 2 has 3 cells");
        addCase("commas in every name", "n,v\nSmith, J,3\nDoe, J,4\n", "Line 2 has 3 cells");
        addCase("one column or two", "x\n1,5\n2,5\n", "--separator");
        addCase("years or a row", "2019,2020\n2001,2030\n2024,2003\n", "may be the header or the first row");
        addCase("inch marks around rows", "n\tx\n\"3 pipe\t1\npipe\t2\npipe 3\"\t3\n", "--quotes");
        addCase("a lone number that is no count", "x,y\n7\n1,2\n3,4\n", "neither a row nor the count");
        addCase("a cell that is not UTF-8", "x,y\n1,2\n3,4 \x80\n", "Line 3 is not UTF-8");
        addCase("one endless line", QByteArray("1,").repeated(2'100'000), "longer than 4 MB");
        addCase("an endless row", "x,y\n1,2\n3,4\n5,6\n" + QByteArray("1,").repeated(2'100'000),
                "16,384 columns");
        addCase("not UTF-8", "x,h\xF6he\n1,2\n3,4\n", "--encoding");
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
        QCOMPARE(parseTable("event,price\nA at B,1\nC at D,2\nThe last game of all,NA\n").rows(), 3U);
        QCOMPARE(parseTable("n,x,y\nA1,bad,bad\nA2,ERR,ERR\nA3,5,5\nA4,6,6\n").rows(), 4U);
        QCOMPARE(parseTable("x,y\nn.d.,n.d.\n5,5\n6,6\n").rows(), 3U);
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
        QCOMPARE(learnable("n\tx\n\"3 pipe\t1\npipe\t2\npipe 3\"\t3\n", {.hasQuotes = false}), "x=1,2,3");
        QCOMPARE(learnable("x;h\xF6he\n1;2 \x80\n3;4 \x80\n", {.encoding = "windows-1252"}),
                 "x=1,3 höhe=2,4");
        VERIFY_CONTAINS(errorOf([] { parseTable("x\n1\n", {.encoding = "runes"}); }), "no encoding named");
    }

    static void lineEndsInQuotesSurviveTheCutsOfALargeFile() {
        std::string text = "x,note,y\n";
        for (int row = 0; row < 150'000; ++row)
            text += std::to_string(row) + ",\"a\n7,b,8\n\"\"c\"\"\",0.5\n";
        const Table table = parseTable(text);
        QCOMPARE(table.rows(), 150'000U);
        QCOMPARE(table.columns[0].values.back(), 149'999);
        QCOMPARE(table.columns[2].extent.max, 0.5);
        for (std::size_t row = 0; row < table.rows(); ++row)
            QVERIFY(table.columns[1].cell(row) == "a\n7,b,8\n\"c\"");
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
        QCOMPARE(table.columns[1].valueless, std::vector<std::size_t>{300'000});
        VERIFY_CONTAINS(errorOf([&] { parseTable(text + "1,2,3\n"); }), "Line 400002");
    }
};

QTEST_GUILESS_MAIN(DelimitedTest)
#include "delimited_test.moc"
