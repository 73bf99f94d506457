#include "engine/base/error.h"
#include "engine/base/stop.h"
#include "engine/data/choice.h"
#include "engine/export/csv.h"
#include "engine/store/open.h"
#include "tests/support/files.h"
#include "tests/support/regions.h"

#include <QTest>

using namespace fenceline;
using namespace fenceline::test;

namespace {

std::string changed(const std::string& file, const std::string& from, const std::string& to) {
    std::string bytes = exampleFiles().at(file);
    return bytes.replace(bytes.find(from), from.size(), to);
}

QString failure(const std::string& bytes) {
    return errorOf([&] { parseTable(bytes); });
}

} // namespace

class FormatsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void everyFormatGivesTheSamePoints() {
        const Folder folder;
        for (const auto& [name, bytes] : exampleFiles()) {
            const auto table = readAny(folder.write(QString::fromStdString(name), bytes).toStdString()).table;
            QVERIFY2(rowsOf(Points(table, chooseColumns(*table).used)) == (Rows{{1.5, -2, 3}, {4, 5.25, 6}}),
                     name.c_str());
        }
    }

    static void aWorkbookHasSheetsAndDates() {
        const std::string& bytes = exampleFiles().at("book.xlsx");
        const Table table = parseTable(bytes);
        QCOMPARE(table.sheets, (std::vector<std::string>{"Notes", "Data", "Other"}));
        QCOMPARE(table.columns[1].name, "day");
        QCOMPARE(table.columns[1].cell(0), "2023-03-15");
        QCOMPARE(table.columns[1].type, ColumnType::Date);
        QCOMPARE(parseTable(bytes, {.sheet = "Other"}).columns[0].values, (std::vector{7.0, 8.0}));
        VERIFY_CONTAINS(errorOf([&] { parseTable(bytes, {.sheet = "Fourth"}); }), "Notes, Data, Other");
    }

    static void numbersTypedAsTextKeepTheirDecimalComma() {
        std::string rows;
        for (const char* typed : {"1,5", "980,125"})
            rows += fmt::format(R"(<row><c t="str"><v>{}</v></c><c><v>1.234</v></c></row>)", typed);
        QCOMPARE(rowsOf(pointsOf(parseTable(workbook(rows)))), (Rows{{1.5, 1.234}, {980.125, 1.234}}));
    }

    static void aSheetIsReadAsItIsShown() {
        const Table table = parseTable(workbook(
            R"(<row><c t="str"><v>Flow_x000D_ (l/s)</v></c><c t="str"><v>day</v></c><c t="str"><v>zip</v></c><c t="str"><v>at</v></c></row>
            <row><c><v>50.100000000000001</v></c><c s="3"><v>45000.75</v></c><c s="4"><v>731</v></c><c s="1"><v>0.25</v></c></row>
            <row><c/><c s="3"><v>59</v></c><c s="4"><v>10001</v></c><c s="1"><v>0.5</v></c></row><mergeCell ref="A2:A3"/>)"));
        QCOMPARE(csvText(table), "Flow (l/s),day,zip,at\n50.1,2023-03-15T18:00:00,00731,06:00:00\n"
                                 "50.1,1900-02-28,10001,12:00:00\n");
    }

    static void aSheetsVoidsAreBlanksWithANote() {
        const auto read = [](const char* saved) {
            std::string rows =
                R"(<row><c t="str"><v>out</v></c><c t="str"><v>sent</v></c><c t="str"><v>total</v></c><c t="str"><v>n</v></c></row>)";
            for (const char* cells : {R"(<c s="5"><v>1</v></c><c s="1"><v>0</v></c>)",
                                      R"(<c s="5"><v>0.5</v></c><c s="1"><v>45000</v></c>)"})
                rows += fmt::format("<row>{}<c><f>D2*2</f><v>{}</v></c><c><v>3</v></c></row>", cells, saved);
            return parseTable(workbook(rows));
        };
        for (const char* saved : {"", "0"}) {
            const Table table = read(saved);
            QCOMPARE(csvText(table), "out,sent,total,n\n24:00:00,,,3\n12:00:00,2023-03-15,,3\n");
            VERIFY_CONTAINS(QString::fromStdString(table.notes.at(0)),
                            "'sent' has 0 for a date in 1 cell, such as B2");
            VERIFY_CONTAINS(QString::fromStdString(table.columns[2].note),
                            "formula with no saved value in 2 cells");
        }
        QCOMPARE(read("6").columns[2].values, (std::vector{6.0, 6.0}));
    }

    static void aMergedCellNamesTheColumnsBelowIt() {
        const Table table = parseTable(workbook(
            R"(<row><c t="str"><v>Heat</v></c><c/><c t="str"><v>n</v></c></row>
            <row><c t="str"><v>low</v></c><c t="str"><v>high</v></c></row>
            <row><c><v>1</v></c><c><v>2</v></c><c><v>4</v></c></row><row><c><v>4</v></c><c><v>5</v></c><c><v>7</v></c></row>
            <mergeCell ref="A1:B1"/><mergeCell ref="C1:C2"/>)"));
        QCOMPARE(csvText(table), "Heat low,Heat high,n\n1,2,4\n4,5,7\n");
    }

    static void binaryCellsKeepTheirMeaning() {
        const std::string cells =
            std::string("\x9A\x99\x19\x3F\x15\x81\xE9\x7D\xF4\x10\x22\x11\0\0\x80\x7F", 16) +
            std::string(8, '\0');
        const Table table = parseTable(
            npy(R"({'descr': [('it\'s "q"', '<f4'), ('n', '<i8')], 'fortran_order': False, 'shape': (2,), })",
                cells));
        QCOMPARE(table.columns[0].name, "it's \"q\"");
        QVERIFY(table.columns[0].values[0] == 0.6);
        QCOMPARE(table.columns[0].cell(1), "inf");
        QCOMPARE(table.columns[1].cell(0), "1234567890123456789");
    }

    static void anArffDateHasItsDeclaredOrder() {
        const Table table = parseTable("@relation r\n@attribute d date 'MM.dd.yyyy'\n@data\n01.02.2024\n");
        QCOMPARE(table.columns[0].values[0], daysOf(2024, 1, 2));
    }

    static void aRemarkDoesNotNameAPointListsAxes() {
        QCOMPARE(parseTable("# scanner export 7\n1 2 3\n4 5 7\n", {.isPointList = true}).columns[0].name,
                 "x");
    }

    static void aSmallFileCannotUnfoldToAHugeTable() {
        const QByteArray sparse = "@relation r\n" + QByteArray("@attribute a real\n").repeated(16'000) +
                                  "@data\n" + QByteArray("{}\n").repeated(60'000);
        VERIFY_CONTAINS(failure(sparse.toStdString()), "too large for its file");
        const std::string longCell =
            R"(<row><c t="str"><v>)" + std::string(30'000, 'a') + "</v></c><c><v>1</v></c></row>";
        VERIFY_CONTAINS(failure(workbook(longCell + R"(<row r="60000"/><mergeCell ref="A1:A60000"/>)")),
                        "too large for its file");
    }

    static void aBinaryFileCutAnywhereIsRefused() {
        for (const char* name : {"little.ply", "big.ply", "binary.pcd", "compressed.pcd", "rows.npy",
                                 "records.npy", "old.las", "book.xlsx"}) {
            const std::string& bytes = exampleFiles().at(name);
            for (std::size_t size = 24; size < bytes.size(); ++size)
                QVERIFY2(!failure(bytes.substr(0, size)).isEmpty(),
                         qPrintable(QString("%1 at %2").arg(name).arg(size)));
        }
    }

    static void aBoastfulHeaderIsRefusedBeforeAnyAllocation() {
        const char* promise = "promises 1,000,000,000,000 rows";
        VERIFY_CONTAINS(failure(changed("little.ply", "vertex 2", "vertex 1000000000000")), promise);
        VERIFY_CONTAINS(failure(changed("text.ply", "vertex 2", "vertex 1000000000000")), promise);
        VERIFY_CONTAINS(failure(changed("binary.pcd", "POINTS 2", "POINTS 1000000000000")), promise);
        VERIFY_CONTAINS(failure(changed("compressed.pcd", "POINTS 2", "POINTS 1000000000000")),
                        "cut short or damaged");
        VERIFY_CONTAINS(failure(changed("binary.pcd", "COUNT 1", "COUNT 1000000000000")), "too large");
        VERIFY_CONTAINS(failure(changed("rows.npy", " 'shape': (2, 3), }", "'shape':(9999999,3)")),
                        "promises");
        VERIFY_CONTAINS(failure(workbook(R"(<row r="1000000"><c r="XFD1000000"><v>1</v></c></row>)")),
                        "too large");
    }

    static void otherFormatsAreNamed() {
        std::string laz = exampleFiles().at("old.las");
        laz[104] = '\x80';
        VERIFY_CONTAINS(failure(laz), "LAZ");
        VERIFY_CONTAINS(failure("\xD0\xCF\x11\xE0...."), "old XLS");
        VERIFY_CONTAINS(failure({"\x1F\x8B\x08\0", 4}), "gzip");
        VERIFY_CONTAINS(failure({"SQLite format 3\0", 16}), "SQLite");
        VERIFY_CONTAINS(failure(changed("rows.npy", "<f4", "|O ")), "astype(float)");
        VERIFY_CONTAINS(failure(changed("weka.arff", "1.5, ", "")), "Line 8 has 3 values");
    }

    static void readingReportsProgressAndCanBeCancelled() {
        std::string text;
        for (int row = 0; row < 500'000; ++row)
            text += "1.5,2.5\n";
        QVERIFY_THROWS_EXCEPTION(Stopped, parseTable(text, {.progress = [](double share) {
                                                         if (share > 0.3)
                                                             throw Stopped();
                                                     }}));
    }
};

QTEST_GUILESS_MAIN(FormatsTest)
#include "formats_test.moc"
