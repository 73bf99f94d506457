#include "engine/check/check_file.h"
#include "engine/check/model_file.h"
#include "engine/export/export.h"
#include "engine/store/open.h"
#include "engine/study/typed.h"
#include "tests/support/files.h"
#include "tests/support/solvers.h"
#include "tests/support/support.h"
#include "tests/support/tables.h"

#include <QTest>

using namespace fenceline;
using namespace fenceline::test;

namespace {

constexpr const char* sales =
    "item,price,shelf\nnail,0.1,A\nbolt,0.3,B\nglue,4,A\nnail,0.2,A\n,1,B\nbolt,0.3,A\nrope,9,C\n";
constexpr const char* stock = "name,list price,place\nnail,0.1,A\nbolt,0.3,B\nnail,7,B\nrope,,C\n";

std::string rowsOf(const QString& csv) {
    QString xml;
    for (const QString& line : csv.split('\n', Qt::SkipEmptyParts)) {
        xml += "<row>";
        for (const QString& cell : line.split(','))
            xml += QString(parseNumber(cell.toStdString()) ? "<c><v>%1</v></c>" : "<c t='str'><v>%1</v></c>")
                       .arg(cell);
        xml += "</row>";
    }
    return xml.toStdString();
}

std::string shop(const char* other = stock) {
    return workbook(rowsOf(sales), rowsOf(other));
}

} // namespace

class SheetsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aLawMayNameAnotherSheet_data() {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<RowList>("broken");
        QTest::newRow("listed") << "item in Other!name" << RowList{3};
        QTest::newRow("number") << "price = lookup(item, other!name, Other!\"list price\")" << RowList{4};
        QTest::newRow("label") << "shelf = lookup(item, Other!name, Other!place)" << RowList{6};
        QTest::newRow("blank") << "lookup(item, Other!name, Other!\"list price\") is present"
                               << RowList{3, 5, 7};
    }
    static void aLawMayNameAnotherSheet() {
        QFETCH(QString, typed);
        QFETCH(RowList, broken);
        const Result result = givenResult(studyOf(shop()), typed.toStdString());
        QCOMPARE(rowNumbers(result.outside), broken);
        for (const RowList& rows : {checkedRows(result, shop()), checkedRows(result, sales),
                                    bySql(result, sales), byPython(result, sales)})
            QCOMPARE(rows, broken);
        if (isInstalled("ssconvert"))
            QCOMPARE(bySpreadsheet(spelledOut(result), sales), broken);
    }

    static void aCheckTakesTheSheetOfItsOwnFile() {
        const Result result = givenResult(studyOf(shop()), "item in Other!name");
        QCOMPARE(checkedRows(result, shop("name,place\nglue,1\nnail,2\nrope,3\n")), (RowList{2, 6}));
        VERIFY_CONTAINS(errorOf([&] { checkedRows(result, shop("title,place\nglue,1\nnail,2\n")); }),
                        "needs the column 'name' of the sheet 'Other'");
        const Check alone = checkFile(parseModel(jsonText(result)), std::bind_front(parseAny, sales));
        VERIFY_CONTAINS(QString::fromStdString(alone.notes.at(0)), "the model's copy");
    }

    static void aProjectKeepsTheOtherSheets() {
        const Study study = studyOf(shop());
        Project project{"shop", std::make_shared<const Table>(study.part.table->table()),
                        study.points.positions()};
        project.others = except(study.part.columns, project.columns);
        project.result = std::make_shared<const Result>(blankResult(study.points, {}));
        project.edits.add(typedFindings("item in Other!name", study).at(0), study.points);
        QCOMPARE(chosenFindings(parseProject(projectBytes(project))).outside, RowList{2});
    }

    static void mistakesAreNamed() {
        const Study study = studyOf(shop());
        for (const auto& [text, cause] : {std::pair{"item in Stock!name", "no other sheet named 'Stock'"},
                                          {"item in Other!nam", "has no column 'nam'"},
                                          {"item = Other!name", "lookup("},
                                          {"price = lookup(item, Other!name)", "two columns of one sheet"}})
            VERIFY_CONTAINS(errorOf([&, text = text] { typedFindings(text, study); }), cause);
    }
};

QTEST_GUILESS_MAIN(SheetsTest)
#include "sheets_test.moc"
