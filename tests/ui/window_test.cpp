#include "engine/export/export.h"
#include "engine/learn/learn.h"
#include "engine/read/file.h"
#include "engine/store/open.h"
#include "tests/ui/driver.h"
#include "ui/plot/flat_plot.h"
#include "ui/plot/raster.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QLabel>
#include <QListWidget>
#include <QMimeData>
#include <QSignalSpy>
#include <QSlider>
#include <QTextBrowser>

using namespace fenceline;
using namespace fenceline::test;

class WindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void initTestCase() { useScratchHome(); }

    static void theManualOpensInTheWindow() {
        Driver driver;
        driver.press("F1");
        VERIFY_CONTAINS(driver.find<QTextBrowser>("manual")->toPlainText(), "A tour");
    }

    static void fromOpeningAFileToTheClipboard() {
        Driver driver;
        auto* list = driver.find<QListView>("constraints");
        const QAbstractItemModelTester tester(list->model());
        const QString path = driver.sampleFile("square");
        driver.chooseFile("Ctrl+O", path);
        QVERIFY(driver.waitForResult());

        Result expected = learn(pointsOf(*readAny(path.toStdString()).table), {});
        QCOMPARE(driver.copied("Ctrl+C").toStdString(), plainText(expected));
        clickCheckBox(list, 0);
        expected.findings.erase(expected.findings.begin());
        QCOMPARE(driver.copied("Ctrl+Shift+C").toStdString(), miniZincText(expected));
        driver.chooseFile("Ctrl+E", driver.folder.filePath("model"));
        QCOMPARE(InputFile(driver.folder.filePath("model.mzn").toStdString()).bytes(),
                 miniZincText(expected));
        driver.press("Ctrl+Z");
        QCOMPARE(driver.document.chosen().findings.size(), expected.findings.size() + 1);
    }

    static void pauseStepRetuneAndStop() {
        Driver driver("Slow");
        driver.document.open(ui::sampleSource(findSample("square")));
        QVERIFY(Driver::waitFor([&] { return driver.epoch() > 2; }));
        driver.press("Space");
        QTest::qWait(300);
        const std::size_t paused = driver.epoch();
        const double anchor = driver.document.learning().snapshot()->losses[0].anchor;
        QVERIFY(anchor > 0);

        QTest::keyClick(driver.find<QSlider>("alpha3-slider"), Qt::Key_Home);
        QCOMPARE(driver.find<QAbstractSpinBox>("alpha3")->text(), "0");
        driver.press("Right");
        QVERIFY(Driver::waitFor([&] { return driver.epoch() != paused; }));
        QCOMPARE(driver.epoch(), paused + 1);
        QCOMPARE(driver.document.learning().snapshot()->losses[0].anchor, 0);

        driver.press("Esc");
        QVERIFY(driver.waitForResult());
        QVERIFY(driver.document.result()->stopped);
        QVERIFY(!driver.copied("Ctrl+C").isEmpty());
    }

    static void aChangedSettingLearnsAgainAndUndoRestores() {
        Driver driver;
        driver.document.open(ui::sampleSource(findSample("circle")));
        QVERIFY(driver.waitForResult());
        const auto first = driver.document.state().run->result;
        driver.type("gamma", "25");
        QVERIFY(driver.waitForResult());
        const auto second = driver.document.state().run->result;
        QCOMPARE(second->options.tuning.gamma, 25);
        driver.document.undoStack().undo();
        QCOMPARE(driver.document.state().run->result, first);
        QCOMPARE(driver.find<QAbstractSpinBox>("gamma")->text(), "5");
        driver.document.undoStack().redo();
        QCOMPARE(driver.document.state().run->result, second);
    }

    static void badInputLeavesTheDocumentAsItWas() {
        Driver driver;
        driver.document.open(ui::sampleSource(findSample("square")));
        QVERIFY(driver.waitForResult());
        const ui::State before = driver.document.state();
        auto* message = driver.find<QLabel>("message");

        driver.document.open(ui::fileSource(driver.folder.write("ragged.csv", "x,y\n1,2\n3,4,5\n6,7\n")));
        QVERIFY(Driver::waitFor([&] { return message->isVisible(); }));
        VERIFY_CONTAINS(message->text(), "ragged.csv: Line 3");
        driver.type("rate", "900");
        QVERIFY(Driver::waitFor([&] { return message->text().contains("diverged"); }));
        QCOMPARE(driver.document.state().data, before.data);
        QCOMPARE(driver.document.result()->constraints(), before.run->result->constraints());
    }

    static void reloadingAndClosingInTheMiddleOfARun() {
        for (const char* speed : {"Slow", "Instant"}) {
            Driver driver(speed);
            driver.type("epochs", "100000");
            driver.document.open(ui::sampleSource(findSample("square")));
            QVERIFY(Driver::waitFor([&] { return driver.epoch() > 0; }));

            QMimeData dropped;
            dropped.setUrls({QUrl::fromLocalFile(driver.sampleFile("cube"))});
            QDragEnterEvent enter({9, 9}, Qt::CopyAction, &dropped, {}, {});
            QDropEvent drop({9, 9}, Qt::CopyAction, &dropped, {}, {});
            QApplication::sendEvent(&driver.window, &enter);
            QApplication::sendEvent(&driver.window, &drop);
            QVERIFY(Driver::waitFor(
                [&] { return driver.document.data()->points.width() == 3 && driver.epoch() > 0; }));
            QVERIFY(driver.document.learning().isRunning());
            QVERIFY(driver.window.close());
        }
    }

    static void thePlotAndTheListAreLinked() {
        Driver driver;
        driver.document.open(ui::sampleSource(findSample("cube")));
        QVERIFY(driver.waitForResult());
        QVERIFY(!driver.shown<ui::FlatPlot>());
        clickCheckBox(driver.find<QListWidget>("columns"), 2);
        QVERIFY(Driver::waitFor([&] { return driver.document.data()->points.width() == 2; }) &&
                driver.waitForResult());

        auto* plot = driver.shown<ui::FlatPlot>();
        const QPolygonF ends = plot->outlines().front().points;
        QTest::mouseClick(plot->viewport(), Qt::LeftButton, {}, ((ends[0] + ends[1]) / 2).toPoint());
        QVERIFY(driver.document.focus().line());
        QVERIFY(driver.find<QListView>("constraints")->selectionModel()->hasSelection());

        const double fitted = plot->view().axes[0].radius;
        plot->zoom({200, 200}, 2);
        QCOMPARE(plot->view().axes[0].radius, fitted / 2);
        driver.press("Ctrl+0");
        QCOMPARE(plot->view().axes[0].radius, fitted);
    }

    static void theStagesPlayAndTheHeadsStayAsALayer() {
        Driver driver("Fast");
        std::set<Stage> stages;
        connect(&driver.document.learning(), &ui::Learning::advanced,
                [&] { stages.insert(driver.document.learning().snapshot()->stage); });
        driver.document.learning().setPaused(true);
        driver.type("epochs", "40");
        driver.document.open(ui::sampleSource(findSample("square")));
        QVERIFY(Driver::waitFor([&] { return driver.epoch() > 0; }));
        while (driver.document.learning().isRunning()) {
            QSignalSpy advanced(&driver.document, &ui::Document::linesChanged);
            driver.press("Right");
            QVERIFY(advanced.wait(120'000));
        }
        for (const Stage stage : {Stage::Training, Stage::Resting, Stage::Choosing, Stage::Snapping})
            QVERIFY(stages.contains(stage));

        ui::Scene scene(driver.document, driver.window);
        scene.follow(2);
        QCOMPARE(scene.strokes().size(), 5U);
        QCOMPARE(scene.piecesOf(ui::Scene::Layer::Network).at(0).drawn.size(),
                 driver.document.refined()->network.lines.size());
        VERIFY_CONTAINS(driver.find<QLabel>("summary")->text(), "of new rows should fall inside");

        driver.find<QCheckBox>("refine")->click();
        QVERIFY(driver.waitForResult());
        QCOMPARE(driver.document.result()->findings.front().kind, Kind::Candidate);
    }

    static void planesRespectDepth() {
        const QRgb blue = qRgb(0, 0, 255);
        ui::Raster raster({20, 20}, 1);
        raster.drawDot({5, 10, -1}, ui::Dot(2), blue);
        raster.drawDot({15, 10, 1}, ui::Dot(2), blue);
        raster.fillPolygon(std::vector<ui::Pixel>{{0, 0}, {20, 0}, {20, 20}, {0, 20}},
                           ui::premultiplied(Qt::red, 0.5));
        QCOMPARE(raster.image().pixel(5, 10), blue);
        QVERIFY(qRed(raster.image().pixel(15, 10)) > 100);
    }
};

QTEST_MAIN(WindowTest)
#include "window_test.moc"
