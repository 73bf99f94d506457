#include "engine/samples/orders.h"
#include "tests/support/tables.h"
#include "tests/ui/driver.h"

#include <QAbstractItemModelTester>
#include <QLabel>
#include <QTableView>
#include <fmt/core.h>

using namespace fenceline;
using namespace fenceline::test;

namespace {

QModelIndexList entries(const Driver& driver, const QString& text) {
    const QAbstractItemModel& model = *driver.find<QListView>("constraints")->model();
    return model.match(model.index(0, 0), Qt::DisplayRole, text, -1, Qt::MatchContains);
}

void clickEntry(const Driver& driver, const QString& text) {
    auto* list = driver.find<QListView>("constraints");
    const QModelIndex index = entries(driver, text).value(0);
    list->scrollTo(index);
    QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualRect(index).center());
}

} // namespace

class LawsWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void initTestCase() { useScratchHome(); }

    static void lawsComeFirstAndShowTheirPictures() {
        Driver driver;
        const QAbstractItemModelTester tester(driver.find<QListView>("constraints")->model());
        QVERIFY(driver.open(ui::ordersSource()));
        QCOMPARE(entries(driver, "Total = ").value(0).row(), 0);
        QVERIFY(entries(driver, "Depot in").isEmpty());
        clickEntry(driver, "Each column");
        QCOMPARE(entries(driver, "Depot in").size(), 1);

        for (const auto& [law, caption] : {std::pair{"Total = ", "only on the dashed line"},
                                           {"if Status in", "how often elsewhere"},
                                           {"determines Price", "each of 12 values"}}) {
            clickEntry(driver, law);
            QVERIFY(driver.find<QWidget>("proof")->isVisible());
            QTRY_VERIFY(driver.find<QLabel>("proof-caption")->text().contains(caption));
        }
        clickEntry(driver, "<= Quantity <=");
        QVERIFY(!driver.find<QWidget>("proof")->isVisible());
    }

    static void aBadRowShowsItsCellAndWhatWasExpected() {
        Driver driver;
        QVERIFY(driver.open(ui::ordersSource()));
        driver.click("show-outside");
        const auto* table = driver.find<QTableView>("bad-rows");
        const QAbstractItemModelTester tester(table->model());
        const auto cell = [&](int section, int role = Qt::DisplayRole) {
            return table->model()->index(0, section).data(role);
        };
        QVERIFY(table->isVisible());
        QCOMPARE(table->model()->rowCount(), 8);
        QCOMPARE(cell(0), "126");
        QCOMPARE(cell(1).toString().section(' ', 1).toDouble(), 10 * cell(2).toDouble());
        QVERIFY(cell(4 + 10, Qt::BackgroundRole).isValid() && !cell(4 + 9, Qt::BackgroundRole).isValid());
    }

    static void aLawIsTypedNamedPinnedAndEdited() {
        Driver driver;
        QVERIFY(driver.open(ui::ordersSource()));
        driver.press("Ctrl+N");
        driver.write("if Dep\t");
        QVERIFY(driver.find<QLineEdit>("constraint-entry")->text().startsWith("if Dep"));
        driver.find<QLineEdit>("constraint-entry")->setText("if Depot = Quar");
        driver.write("r\t then Quantity<39\n");
        QCOMPARE(entries(driver, "if Depot = Quarry then Quantity<39").size(), 1);
        driver.press("Shift+F2");
        driver.find<QLineEdit>("remarks-name")->setText("Small van");
        QTest::keyClick(driver.find<QLineEdit>("remarks-name"), Qt::Key_Return);
        driver.settle();
        driver.press("Ctrl+P");
        driver.press("F2");
        driver.write(" and Price > 0\n");
        driver.press("Ctrl+R");
        QVERIFY(driver.waitForResult());
        const Finding& own = driver.document.result()->laws.at(0);
        QVERIFY(own.isPinned && own.law->tests.size() == 2);
        VERIFY_CONTAINS(driver.copied("Ctrl+Shift+C"), "then Quantity<39 and Price > 0 (Small van)");
    }

    static void aTableOfLabelsOpens() {
        Driver driver;
        QVERIFY(driver.open(ui::pastedSource(
            QString::fromStdString(csvOf("town,county", 200, [](int row, Random& /*random*/) {
                return fmt::format("Town {},{}", row % 20, row % 20 < 7 ? "Hill" : "Vale");
            })))));
        QVERIFY(driver.find<QWidget>("proof")->isVisible());
        for (int panel = 1; panel <= 9; ++panel) {
            driver.press(QString("Alt+%1").arg(panel));
            QVERIFY(!driver.window.grab().isNull());
        }
        VERIFY_CONTAINS(driver.copied("Ctrl+C"), "town determines county");
    }
};

QTEST_MAIN(LawsWindowTest)
#include "laws_window_test.moc"
