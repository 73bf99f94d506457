#include "engine/geometry/scatter.h"
#include "tests/ui/driver.h"
#include "ui/document/subject.h"
#include "ui/plot/flat_plot.h"

#include <QDoubleSpinBox>
#include <QLabel>
#include <QPlainTextEdit>
#include <QSlider>
#include <QTreeWidget>

using namespace fenceline;
using namespace fenceline::test;

class TeachingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void initTestCase() { useScratchHome(); }

    static void theTimelineGoesBackThroughRefinementAndEpochs() {
        Driver driver;
        QVERIFY(driver.open(ui::sampleSource(findSample("square"))));
        const QString result = driver.copied("Ctrl+C");
        driver.press("Left");
        QVERIFY(driver.document.snapshot()->stage > Stage::Training);
        QTest::keyClick(driver.find<QSlider>("timeline"), Qt::Key_Home);
        driver.press("Right");
        QCOMPARE(driver.find<QLabel>("stage")->text(), "Epoch 2 of 400");
        QCOMPARE(driver.document.lines().size(), 16U + 2); // The heads, and the ranges.

        driver.document.focus().selectLines({3});
        QVERIFY(driver.find<QWidget>("formula")->isVisible());
        QCOMPARE(ui::explanationOf(driver.document).value_or(Explanation()).terms.total(),
                 driver.document.history()[1]->losses[3].total());
        QTest::keyClick(driver.find<QSlider>("timeline"), Qt::Key_End);
        QCOMPARE(driver.copied("Ctrl+C"), result);
        QVERIFY(!driver.find<QWidget>("formula")->isVisible() && !driver.document.isModified());
    }

    static void aRewoundRunPlaysOnToItsEnd() {
        Driver driver("Fast");
        driver.type("epochs", "30");
        driver.document.open(ui::sampleSource(findSample("square")));
        QVERIFY(Driver::waitFor([&] { return driver.epoch() > 3; }));
        driver.window.setFocus();
        driver.press("Left");
        QVERIFY(driver.document.isRewound());
        driver.press("Space");
        QVERIFY(driver.waitForResult());
        QVERIFY(driver.document.refined());
    }

    static void learningAgainStartsFromTheSameWeights() {
        Driver driver;
        driver.type("rate", "1e-8");
        QVERIFY(driver.open(ui::sampleSource(findSample("square"))));
        const auto start = [&] {
            return driver.document.history().front()->networks.back().parameters.front();
        };
        const double first = start();
        driver.type("alpha2", "2");
        driver.press("Ctrl+R");
        QVERIFY(driver.waitForResult() && std::abs(start() - first) < 1e-6);
        driver.press("Ctrl+Shift+N");
        QVERIFY(driver.waitForResult() && std::abs(start() - first) > 1e-6);
    }

    static void historyKeepsWithinItsBounds() {
        for (const std::size_t runs : {1, 20'000}) {
            ui::HistoryKeeper keeper;
            for (std::size_t epoch = 1; epoch <= 1234; ++epoch)
                keeper.add(std::make_shared<Snapshot>(
                    Snapshot{.epoch = epoch, .losses = std::vector<LossTerms>(runs)}));
            const ui::History& history = keeper.history();
            QVERIFY(history.size() <= ui::HistoryKeeper::mostSteps &&
                    history.size() * ui::bytesOf(*history.front()) <= ui::HistoryKeeper::mostBytes);
            QVERIFY(history.size() > 15 && history.front()->epoch == 1 && history.back()->epoch == 1234);
        }
    }

    static void paintEraseAndDrawAStart() {
        Driver driver;
        driver.find<QAction>("canvas")->trigger();
        QVERIFY(driver.waitForResult());
        auto* plot = driver.shown<ui::FlatPlot>();
        const auto stroke = [&](const Point& from, const Point& to) {
            Driver::drag(plot->viewport(), {plot->projection().point(plot->view().place(from)),
                                            plot->projection().point(plot->view().place(to))});
            QVERIFY(driver.waitForResult());
        };
        stroke({1, 8}, {9, 8});
        const Result painted = *driver.document.result();
        QVERIFY(painted.rows > 60 && painted.extents[0].min < 1.2 && painted.extents[1].max > 8);
        driver.click("erase");
        stroke({0, 8}, {10, 8});
        QVERIFY(driver.document.result()->rows < 14);
        driver.press("Ctrl+Z");
        QCOMPARE(driver.document.result()->rows, painted.rows);

        driver.click("start-line");
        stroke({0, 2}, {10, 2});
        const Constraint start = driver.document.history().front()->lines.front().constraint;
        QVERIFY(std::abs(start.lower - 2) < 0.5);
    }

    static void generatedPointsAreJudgedAgainstTheirTruth() {
        Driver driver;
        driver.press("Ctrl+Shift+G");
        driver.find<QPlainTextEdit>("region")->setPlainText("a >= 0; b >= 0");
        driver.click("generate-points");
        QVERIFY(driver.find<QDialog>()->isVisible());
        driver.find<QPlainTextEdit>("region")->setPlainText("a >= 0; b >= 0\n2*a + b <= 10");
        driver.find<QDialog>()->findChild<QDoubleSpinBox*>("rows")->setValue(900);
        driver.click("generate-points");
        QVERIFY(driver.waitForResult());
        QCOMPARE(driver.document.result()->rows, 900U);
        VERIFY_CONTAINS(driver.find<QLabel>("summary")->text(), "3 of its 3 edges");
        QVERIFY(driver.document.overlap() > 0.98);
    }

    static void thePaperIsReproduced() {
        Driver driver;
        driver.find<QAction>("paper")->trigger();
        auto* lines = driver.find<QTreeWidget>("paper-lines");
        QVERIFY(Driver::waitFor([&] {
            return lines->topLevelItemCount() == 35 && lines->findItems({}, Qt::MatchExactly, 5).isEmpty();
        }));
        for (int row = 0; row < 35; ++row) {
            QCOMPARE(lines->topLevelItem(row)->text(0).toInt(), row + 1);
            QVERIFY(lines->topLevelItem(row)->text(5).toDouble() <= 4.68);
        }
        const auto* ranges = driver.find<QTreeWidget>("paper-ranges");
        QCOMPARE(ranges->topLevelItem(1)->text(1), "1.34 to 1.67");
        QCOMPARE(ranges->topLevelItem(0)->text(3), "3 of 10");

        const auto exported = [&](const char* name) {
            driver.find<QAbstractButton>("export-table")->click();
            driver.chooseFile(driver.folder.filePath(name));
            return QString::fromStdString(
                std::string(InputFile(driver.folder.filePath(name).toStdString()).bytes()));
        };
        const QString csv = exported("table.csv");
        VERIFY_CONTAINS(csv, "\n1,Square,'-4.402 <= x0,1.45,");
        const QString tex = exported("table.tex");
        VERIFY_CONTAINS(tex, R"(3 & Square & $2.1469 \le 0.4772\,x_0 + x_1$ & 0.91 & $)");
    }
};

QTEST_MAIN(TeachingTest)
#include "teaching_test.moc"
