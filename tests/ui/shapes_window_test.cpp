#include "engine/solve/decision.h"
#include "tests/ui/driver.h"
#include "ui/document/commands.h"
#include "ui/plot/flat_plot.h"

#include <QCheckBox>
#include <QLabel>
#include <QMenu>

using namespace fenceline;
using namespace fenceline::test;

namespace {

bool isShaded(const Driver& driver, const std::vector<double>& point) {
    auto* plot = driver.shown<ui::FlatPlot>();
    return plot->region(ui::Scene::Layer::Model)
        .contains(plot->projection().point(plot->view().place(point)));
}

} // namespace

class ShapesWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void initTestCase() { useScratchHome(); }

    static void aCurveIsDrawnAndSaved() {
        Driver driver;
        QVERIFY(driver.open(ui::sampleSource(findSample("circle"))));
        QCOMPARE(driver.copied("Ctrl+C"), "x0^2 + x1^2 <= 200\n");
        QVERIFY(driver.find<QCheckBox>("sin")->isChecked());
        QVERIFY(isShaded(driver, {9.9, 9.9}) && !isShaded(driver, {10.1, 10.1}));
        const QImage plain = driver.shown<ui::FlatPlot>()->grab().toImage();
        driver.find<QAction>("function")->trigger();
        QVERIFY(driver.shown<ui::FlatPlot>()->grab().toImage() != plain);

        const QString path = driver.folder.filePath("circle.fenceline");
        driver.document.save(path);
        QVERIFY(driver.waitForFiles());
        Driver again;
        QVERIFY(again.open(ui::fileSource(path)));
        QCOMPARE(again.copied("Ctrl+C"), "x0^2 + x1^2 <= 200\n");
    }

    static void regionsAreOfferedAndDrawn() {
        Driver driver;
        QVERIFY(driver.open(ui::generatedSource({"0 <= x <= 10; 0 <= y <= 4; (x - 5)^2 >= 4", 600})));
        ui::setOption(driver.document, findOption("primitives"), "none");
        QVERIFY(driver.waitForResult());
        driver.click("offer-regions");
        QVERIFY(driver.waitForResult());
        VERIFY_CONTAINS(driver.copied("Ctrl+C"), "or region 2:");
        QVERIFY(isShaded(driver, {1, 2}) && !isShaded(driver, {5, 2}) && isShaded(driver, {9, 2}));
    }

    static void answersAndRejectionsChangeTheModel() {
        Driver driver;
        QVERIFY(driver.open(ui::sampleSource(findSample("sparse-square"))));
        driver.press("Alt+8");
        const std::vector<double> asked = driver.document.focus().question().value_or(std::vector{9.0, 9.0});
        driver.press("F7");
        QVERIFY(driver.waitForResult());
        QVERIFY(!holdAt(driver.document.constraints(), asked) && driver.document.focus().question() != asked);
        driver.press("F6");
        QVERIFY(driver.waitForResult());
        QCOMPARE(driver.document.result()->rows, 101U);

        driver.press("Ctrl+B");
        driver.write("x0 + x1\n");
        QVERIFY(driver.waitForResult());
        const Solution first = driver.document.decision()->solution;
        driver.click("reject");
        QVERIFY(driver.waitForResult());
        QVERIFY(driver.document.decision()->solution.value < first.value &&
                !holdAt(driver.document.constraints(), first.point));
        VERIFY_CONTAINS(driver.find<QLabel>("summary")->text(), "of the 2 infeasible let in");
    }

    static void rowsAreLabelledByAColumnOrByHand() {
        Driver driver;
        QVERIFY(driver.open(ui::pastedSource("x,y,ok\n0,0,1\n4,0,1\n0,4,1\n4,4,1\n2,2,1\n9,2,0\n")));
        for (QMenu* menu : driver.window.findChildren<QMenu*>())
            if (menu->title() == "Label &by Column") {
                Q_EMIT menu->aboutToShow();
                menu->actions().back()->menu()->actions().back()->trigger();
                break;
            }
        QVERIFY(driver.waitForResult());
        QVERIFY(driver.document.result()->columns.size() == 2 &&
                driver.document.result()->labels.infeasible == 1);
        driver.document.focus().selectRows({4});
        driver.press("Ctrl+Shift+I");
        QVERIFY(driver.waitForResult());
        QCOMPARE(driver.document.result()->labels.admitted, RowList{4});
    }

    /// Every view is painted, in training and after it.
    static void curvedNetworksAndSurfacesAreDrawn() {
        Driver driver;
        driver.find<QCheckBox>("sin")->click();
        QVERIFY(driver.open(ui::generatedSource({"x^2 + y^2 + z^2 + w^2 <= 9", 500})));
        QCOMPARE(driver.copied("Ctrl+C"), "x^2 + y^2 + z^2 + w^2 <= 9\n");
        for (const bool isRewound : {false, true}) {
            driver.document.rewind(isRewound ? driver.document.history()[200] : nullptr);
            driver.document.focus().selectLines({driver.document.lines().back().id});
            QImage before;
            for (const char* keys : {"Ctrl+3", "Alt+2", "Ctrl+4", "Alt+3", "Ctrl+2"}) {
                driver.press(keys);
                const QImage image = driver.window.grab().toImage();
                QVERIFY(std::exchange(before, image) != image);
            }
            VERIFY_CONTAINS(driver.find<QLabel>("caption")->text(), "Slice");
        }
    }
};

QTEST_MAIN(ShapesWindowTest)
#include "shapes_window_test.moc"
