#include "engine/base/error.h"
#include "engine/base/stop.h"
#include "engine/data/choice.h"
#include "engine/io/read.h"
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
        QCOMPARE(table.columns[1].texts[0].text, "2023-03-15");
        QCOMPARE(parseTable(bytes, {.sheet = "Other"}).columns[0].values, (std::vector{7.0, 8.0}));
        VERIFY_CONTAINS(errorOf([&] { parseTable(bytes, {.sheet = "Fourth"}); }), "Notes, Data, Other");
    }

    static void numbersTypedAsTextKeepTheirDecimalComma() {
        std::string rows;
        for (const char* typed : {"1,5", "980,125"})
            rows += fmt::format(R"(<row><c t="str"><v>{}</v></c><c><v>1.234</v></c></row>)", typed);
        QCOMPARE(rowsOf(pointsOf(parseTable(workbook(rows)))), (Rows{{1.5, 1.234}, {980.125, 1.234}}));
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
