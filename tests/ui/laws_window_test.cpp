#include "engine/samples/made_up.h"
#include "tests/support/tables.h"
#include "tests/ui/driver.h"
#include "ui/arrays/array_grid.h"
#include "ui/document/commands.h"

#include <QAbstractItemModelTester>
#include <QLabel>
#include <QMenu>
#include <QSpinBox>
#include <QTableView>
#include <fmt/ranges.h>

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
        QVERIFY(driver.open(ui::madeUpSource(*findMadeUpTable("orders"))));
        QCOMPARE(entries(driver, "Total = ").value(0).row(), 0);
        QVERIFY(entries(driver, "Depot in").isEmpty());
        clickEntry(driver, "Each column");
        QCOMPARE(entries(driver, "Depot in").size(), 1);

        for (const auto& [law, caption] : {std::pair{"Total = ", "only on the dashed line"},
                                           {"if Status in", "how often elsewhere"},
                                           {"Product determines", "each of 12 values"}}) {
            clickEntry(driver, law);
            QVERIFY(driver.find<QWidget>("proof")->isVisible());
            QTRY_VERIFY(driver.find<QLabel>("proof-caption")->text().contains(caption));
        }
        clickEntry(driver, "<= Quantity <=");
        QVERIFY(!driver.find<QWidget>("proof")->isVisible());
    }

    static void aBadRowShowsItsCellAndWhatWasExpected() {
        Driver driver;
        QVERIFY(driver.open(ui::madeUpSource(*findMadeUpTable("orders"))));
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
        QVERIFY(driver.open(ui::madeUpSource(*findMadeUpTable("orders"))));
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

    static void aRuleLightsItsSlicesAndABadRowShowsWhere() {
        Driver driver;
        QVERIFY(driver.open(ui::madeUpSource(*findMadeUpTable("roster"))));
        const auto* grid = driver.shown<ui::ArrayGrid>();
        QVERIFY(grid != nullptr && grid->marginTexts().isEmpty());
        QCOMPARE(driver.find<QListView>("columns")->model()->rowCount(), 1);
        auto* list = driver.find<QListView>("constraints");
        Driver::move(list->viewport(),
                     list->visualRect(entries(driver, "night\" in each column").value(0)).center());
        QCOMPARE(grid->marginTexts(), QStringList(14, "1"));
        driver.press("Shift+F8");
        QCOMPARE(driver.find<QSpinBox>("array-row")->value(), 16);
        QCOMPARE(grid->marginTexts().count("2"), 1);
        VERIFY_CONTAINS(driver.find<QLabel>("array-verdict")->text(),
                        R"(breaks: The count of "night" in each column)");
        for (int panel = 1; panel <= 9; ++panel) {
            driver.press(QString("Alt+%1").arg(panel));
            QVERIFY(!driver.window.grab().isNull());
        }
    }

    static void aSolutionIsShownAndRejected() {
        SKIP_WITHOUT("minizinc");
        Driver driver;
        QVERIFY(driver.open(ui::madeUpSource(*findMadeUpTable("sudoku"))));
        const auto verdict = [&] { return driver.find<QLabel>("array-verdict")->text(); };
        driver.press("F9");
        QVERIFY(Driver::waitFor([&] { return verdict().contains("MiniZinc found"); }));
        driver.press("Shift+F9");
        QVERIFY(driver.waitForResult());
        QCOMPARE(driver.document.result()->labels.infeasible, 1U);
        VERIFY_CONTAINS(verdict(), "You rejected this row");
        driver.press("Ctrl+Z");
        QCOMPARE(driver.document.data()->table->rows(), 40U);
    }

    static void aPinnedRuleWaitsWhileItsArrayIsGone() {
        Driver driver;
        QVERIFY(driver.open(ui::madeUpSource(*findMadeUpTable("roster"))));
        ui::pinLines(driver.document, std::array{driver.document.result()->laws.at(0).id}, true);
        ui::changeTable(driver.document, [](Table& table) {
            for (Column& column : table.columns)
                column.element.clear();
        });
        driver.find<QAction>("show-exports")->trigger();
        QVERIFY(driver.waitForResult());
        QVERIFY(!driver.copied("Ctrl+Shift+C").contains("forall"));
        driver.press("Ctrl+Z");
        QVERIFY(driver.waitForResult());
        QVERIFY(driver.document.result()->laws.at(0).isPinned);
    }

    static void anArrayIsOfferedReshapedAndGivenARule() {
        Driver driver;
        QVERIFY(driver.open(ui::pastedSource(
            QString::fromStdString(csvOf("q_1,q_2,q_3,q_4,q_5,q_6", 40, [](int /*row*/, Random& random) {
                return fmt::format("{}", fmt::join(random.choose(6, 6), ","));
            })))));
        for (QAbstractButton* button : driver.window.findChildren<QAbstractButton*>())
            if (button->text() == "Use as an Array")
                button->click();
        QVERIFY(driver.waitForResult());
        QCOMPARE(entries(driver, "No value comes twice in q").size(), 1);

        auto* columns = driver.find<QListView>("columns");
        const QRect item = columns->visualRect(columns->model()->index(0, 0));
        QTest::mouseClick(columns->viewport(), Qt::LeftButton, {}, {item.right() - 10, item.center().y()});
        driver.find<QMenu>("column-menu")->actions().at(1)->trigger();
        driver.find<QMenu>("column-menu")->close();
        auto* shape = driver.find<QLineEdit>("array-shape");
        for (const char* text : {"4 x 2", "3 x 2"}) {
            QVERIFY(shape->isVisible());
            shape->setText(text);
            QTest::keyClick(shape, Qt::Key_Return);
        }
        driver.settle();
        QVERIFY(driver.waitForResult());
        driver.press("Ctrl+N");
        driver.write("fora\t(i in 1..3)(sum(j in 1..2)(q[i,j]) <= 8)\n");
        driver.press("Ctrl+P");
        QVERIFY(driver.waitForResult());
        const Finding& own = driver.document.result()->laws.at(0);
        QVERIFY(own.isPinned && own.violations > 0);
        QCOMPARE(driver.shown<ui::ArrayGrid>()->marginTexts().size(), 3);
    }
};

QTEST_MAIN(LawsWindowTest)
#include "laws_window_test.moc"
