#include "engine/base/random.h"
#include "engine/export/export.h"
#include "engine/measure/exact.h"
#include "engine/read/file.h"
#include "engine/store/open.h"
#include "tests/support/tables.h"
#include "tests/ui/driver.h"
#include "ui/plot/flat_plot.h"
#include "ui/plot/pair_matrix.h"
#include "ui/plot/solid_plot.h"

#include <QAbstractItemModelTester>
#include <QAccessible>
#include <QHeaderView>
#include <QLabel>
#include <QSlider>
#include <QSplitter>
#include <QTableView>
#include <QTextBrowser>
#include <QToolTip>
#include <fmt/format.h>

using namespace fenceline;
using namespace fenceline::test;

namespace {

ui::Source tableOf(const char* header, int rows, const std::function<std::string(int, Random&)>& line) {
    return ui::pastedSource(QString::fromStdString(csvOf(header, rows, line)));
}

ui::Source climate() {
    return tableOf("day_low,day_high,record_low,record_high,rain", 400, [](int day, Random& random) {
        const double season = 50 + 25 * std::sin(day / 58.0);
        const double low = std::round(season - 6 + 5 * random.normal());
        const double high = low + std::round(random.uniform(4, 20));
        return fmt::format("{},{},{},{},{:.2f}", low, high,
                           std::min(low, std::round(season - 14 + 2 * random.normal())),
                           std::max(high, std::round(season + 17 + 2 * random.normal())), random.uniform());
    });
}

/// Every 400th day opens above its high.
ui::Source prices() {
    return tableOf("day,open,high,low", 2000, [](int day, Random& random) {
        const double open = 15 * std::exp(0.4 * random.normal());
        const double high = open + std::max(0.0, random.normal());
        return fmt::format("day {},{:.2f},{:.2f},{:.2f}", day, day % 400 == 7 ? high + 1 : open, high,
                           open - std::max(0.0, random.normal()));
    });
}

ui::Source mixes() {
    return tableOf("cement,water,sand,strength", 500, [](int /*row*/, Random& random) {
        const double cement = random.uniform(100, 500);
        const double water = random.uniform(120, 240);
        return fmt::format("{:.1f},{:.1f},{:.1f},{:.2f}", cement, water, random.uniform(600, 900),
                           60 + cement / 10 - water / 4 + random.uniform(0, 12));
    });
}

void selectConstraint(const Driver& driver, int row) {
    auto* list = driver.find<QListView>("constraints");
    QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                      list->visualRect(list->model()->index(row, 0)).center());
}

QPointF placeOf(const ui::Navigable& plot, const std::vector<double>& point) {
    return plot.projection().point(plot.view().place(point));
}

} // namespace

class WorkbenchTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void initTestCase() { useScratchHome(); }

    static void findSeeAndCopySomeConstraints() {
        Driver driver;
        const QAbstractItemModelTester tester(driver.find<QListView>("constraints")->model());
        QVERIFY(driver.open(climate()));
        driver.press("Ctrl+F");
        driver.write("day record rule");
        selectConstraint(driver, 0);
        const Form& form = driver.document.lit()->constraint.form;
        QCOMPARE(driver.document.view().shownColumns(), (std::vector{form[0].column, form[1].column}));
        driver.click("only");
        const QString model = driver.copied("Ctrl+Shift+C");
        VERIFY_CONTAINS(model, "constraint v_record_low <= v_day_low;");
        VERIFY_CONTAINS(model, "constraint v_day_high <= v_record_high;");
        QCOMPARE(model.count("\nconstraint "), driver.find<QListView>("constraints")->model()->rowCount());
    }

    static void exportTheRowsThatBreakARule() {
        Driver driver;
        QVERIFY(driver.open(prices()));
        driver.press("Alt+4");
        driver.find<QComboBox>("row-filter")->setCurrentText("Outside the constraints");
        auto* table = driver.find<QTableView>("row-table");
        const QAbstractItemModelTester tester(table->model());
        QVERIFY(table->isVisible());
        QCOMPARE(table->model()->index(0, 1).data().toString(), "breaks open <= high");
        driver.click("export-rows");
        driver.chooseFile(driver.folder.filePath("bad"));
        const Table saved = *readAny(driver.folder.filePath("bad.csv").toStdString()).table;
        QCOMPARE(saved.rows(), 5U);
        QCOMPARE(saved.columns[0].cell(4), "day 1607");

        table->selectRow(0);
        driver.click("restore");
        QVERIFY(driver.waitForResult());
        QVERIFY(!std::ranges::binary_search(driver.document.result()->outside, 7U));
    }

    static void pinLearnOptimiseUndoSaveAndReopen() {
        Driver driver;
        QVERIFY(driver.open(mixes()));
        driver.press("Ctrl+N");
        driver.write("wat\t <= 190\n");
        driver.press("Ctrl+P");
        const QString pinned = driver.copied("Ctrl+C");
        QVERIFY(pinned.startsWith("water <= 190\n"));
        driver.press("Ctrl+R");
        QVERIFY(driver.waitForResult());
        const QString relearned = driver.copied("Ctrl+C");
        QVERIFY(relearned.startsWith("water <= 190\n") && !relearned.contains("water <= 240"));

        driver.press("Ctrl+B");
        driver.write("strength\n");
        QVERIFY(driver.waitForResult());
        VERIFY_CONTAINS(driver.find<QTextBrowser>("optimum")->toPlainText(), "The optimum is");
        VERIFY_CONTAINS(driver.copied("Ctrl+Shift+C"), "maximize v_strength;");
        driver.press("Ctrl+Z");
        QCOMPARE(driver.copied("Ctrl+C"), relearned);
        driver.press("Ctrl+Z");
        QCOMPARE(driver.copied("Ctrl+C"), pinned);

        const QString path = driver.folder.filePath("mix.fenceline");
        driver.chooseFile("Ctrl+S", path);
        Driver again;
        QVERIFY(again.open(ui::fileSource(path)));
        QCOMPARE(again.copied("Ctrl+C"), pinned);
        QVERIFY(again.document.view() == driver.document.view());
        QCOMPARE(projectBytes(again.document.project()), InputFile(path.toStdString()).bytes());
    }

    static void aMistakeIsShownInPlaceAndTypedWorkOutlastsRuns() {
        Driver driver;
        QVERIFY(driver.open(mixes()));
        driver.press("Ctrl+N");
        driver.write("2*cement + wtaer <= 900\n");
        QCOMPARE(driver.find<QLineEdit>("constraint-entry")->selectedText(), "wtaer");
        VERIFY_CONTAINS(driver.find<QLabel>("constraint-entry-error")->text(), "No chosen column");
        driver.write("water\n");
        driver.press("F2");
        driver.write("0\n");
        driver.type("gamma", "9");
        QVERIFY(driver.waitForResult());
        QCOMPARE(texts(*driver.document.result()).front(), "2*cement + water <= 9000");

        driver.press("Ctrl+N");
        driver.write("cement >= 5000\n");
        VERIFY_CONTAINS(driver.find<QLabel>("summary")->text(), "contradict");
        driver.press("Del");
        QVERIFY(driver.document.result()->contradiction.empty());
    }

    static void draggingALineIsOneStep() {
        Driver driver;
        QVERIFY(driver.open(ui::sampleSource(findSample("square"))));
        auto* plot = driver.shown<ui::FlatPlot>();
        const QStringList before = texts(*driver.document.result());
        Driver::drag(plot->viewport(),
                     {placeOf(*plot, {0, 2}), placeOf(*plot, {2, 3}), placeOf(*plot, {2, 5})});
        const Finding& dragged = driver.document.result()->findings.front();
        QVERIFY(std::abs(dragged.constraint.lower - 12) < 0.5);
        QCOMPARE(dragged.violations, violators(dragged.constraint, driver.document.data()->points).size());
        QCOMPARE(driver.find<QAbstractButton>("show-breaking")->text(),
                 QString("%1 rows outside").arg(dragged.violations));
        QVERIFY(driver.document.result()->coverage < 95);
        driver.press("Ctrl+Z");
        QCOMPARE(texts(*driver.document.result()), before);
    }

    static void aLassoExcludesAndRestoresRows() {
        Driver driver;
        QVERIFY(driver.open(ui::sampleSource(findSample("square"))));
        auto* plot = driver.shown<ui::FlatPlot>();
        const auto lassoFrom = [&](double left) {
            Driver::drag(plot->viewport(),
                         {placeOf(*plot, {left, -7}), placeOf(*plot, {27, -7}), placeOf(*plot, {27, 27}),
                          placeOf(*plot, {left, 27})},
                         Qt::ControlModifier);
        };
        lassoFrom(15);
        const RowList picked = driver.document.focus().rows();
        QCOMPARE(driver.find<QTableView>("row-table")->model()->rowCount(), picked.size());
        driver.click("exclude");
        QVERIFY(driver.waitForResult());
        QVERIFY(std::abs(driver.document.result()->extents[0].max - 15) < 0.3);
        QCOMPARE(driver.document.result()->rows, 600 - picked.size());

        lassoFrom(14);
        driver.click("restore");
        QVERIFY(driver.waitForResult());
        QCOMPARE(driver.document.result()->rows, 600U);
    }

    static void theTableAndThePlotShareTheirSelection() {
        Driver driver;
        QVERIFY(driver.open(ui::sampleSource(findSample("sparse-square"))));
        const Points& points = driver.document.data()->points;
        auto* plot = driver.shown<ui::FlatPlot>();
        auto* table = driver.find<QTableView>("row-table");
        const QPoint place = placeOf(*plot, points.row(42)).toPoint();
        Driver::move(plot->viewport(), place);
        QVERIFY(Driver::waitFor([] { return QToolTip::text().contains("Row 43"); }));
        QTest::mouseClick(plot->viewport(), Qt::LeftButton, {}, place);
        QCOMPARE(table->selectionModel()->selectedRows().value(0).data().toString(), "43");

        table->sortByColumn(2, Qt::DescendingOrder);
        QVERIFY(Driver::waitFor([&] { return table->model()->index(0, 0).data() != "1"; }));
        table->selectRow(0);
        QCOMPARE(points.column(0)[driver.document.focus().rows().at(0)], points.extents()[0].max);
    }

    static void theViewsOfManyColumns() {
        Driver driver;
        QVERIFY(driver.open(mixes()));
        driver.press("Ctrl+4");
        auto* pairs = driver.shown<ui::PairMatrix>();
        QTest::mouseClick(pairs, Qt::LeftButton, {}, pairs->cell({1, 3}).center());
        QCOMPARE(driver.document.view().shownColumns(), (RowList{1, 3}));
        auto* plot = driver.shown<ui::FlatPlot>();
        const QPainterPath shadow = plot->region(ui::Scene::Layer::Model);
        VERIFY_CONTAINS(driver.find<QLabel>("caption")->text(), "for some values of the other columns");
        QTest::keyClick(driver.find<QSlider>("slice-0"), Qt::Key_End);
        VERIFY_CONTAINS(driver.find<QLabel>("caption")->text(), "Slice");
        QVERIFY(plot->region(ui::Scene::Layer::Model) != shadow);

        driver.press("Ctrl+N");
        driver.write("cement + water + sand + strength <= 1600\n");
        QCOMPARE(plot->view().axes[1].form, driver.document.lit()->constraint.form);
        driver.press("Ctrl+N");
        driver.write("cement + 2*water + sand <= 1700\n");
        driver.press("Ctrl+J");
        const QPolygonF face =
            std::ranges::max(driver.shown<ui::SolidPlot>()->outlines(), {}, [](const auto& each) {
                return each.stroke.isLit;
            }).points;
        const QPointF along = face[1] - face[0];
        for (const QPointF corner : face)
            QVERIFY(std::abs((corner - face[0]).x() * along.y() - (corner - face[0]).y() * along.x()) < 1);
    }

    static void aKeptResultIsComparedWithTheNext() {
        Driver driver;
        QVERIFY(driver.open(ui::sampleSource(findSample("square"))));
        driver.press("Ctrl+M");
        driver.find<QComboBox>("method")->setCurrentText("Paper");
        QVERIFY(driver.waitForResult());
        const QString report = driver.find<QTextBrowser>("comparison")->toPlainText();
        VERIFY_CONTAINS(report, "discover → paper");
        VERIFY_CONTAINS(report, "x0 + 2·x1 ≥ 4");
        ui::Scene scene(driver.document, driver.window);
        scene.follow(2);
        QCOMPARE(scene.wallsOf(scene.piecesOf(ui::Scene::Layer::Kept).at(0)).size(), 5U);
    }

    static void everyControlHasAnAccessibleName() {
        Driver driver;
        QVERIFY(driver.open(mixes()));
        selectConstraint(driver, 0);
        for (QWidget* widget : driver.window.findChildren<QWidget*>()) {
            const bool isPartOfAnother =
                widget->window() != &driver.window || widget->objectName().startsWith("qt_") ||
                widget->focusProxy() != nullptr || widget->inherits("QTableCornerButton");
            if (!isPartOfAnother && !widget->isHidden() && (widget->focusPolicy() & Qt::TabFocus) != 0)
                QVERIFY2(
                    !widget->accessibleName().isEmpty() ||
                        !QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty(),
                    qPrintable(widget->objectName() + widget->metaObject()->className()));
        }
    }

    static void theLayoutIsRemembered() {
        QList<int> sizes;
        {
            Driver driver;
            driver.press("Alt+4");
            driver.find<QSplitter>("middle")->setSizes({300, 330});
            sizes = driver.find<QSplitter>("middle")->sizes();
            driver.window.close();
        }
        const Driver driver;
        QCOMPARE(driver.find<QSplitter>("middle")->sizes(), sizes);
        QVERIFY(driver.find<QTableView>("row-table")->isVisible());
    }
};

QTEST_MAIN(WorkbenchTest)
#include "workbench_test.moc"
