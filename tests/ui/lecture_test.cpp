#include "tests/ui/driver.h"
#include "ui/document/commands.h"
#include "ui/document/line_text.h"
#include "ui/plot/flat_plot.h"
#include "ui/plot/network_diagram.h"
#include "ui/plot/solid_plot.h"
#include "ui/teach/side_by_side.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QLabel>
#include <QPushButton>
#include <QSlider>
#include <QToolBar>

using namespace fenceline;
using namespace fenceline::test;

namespace {

bool openSample(Driver& driver, const char* name, const char* method = "Discover") {
    driver.find<QComboBox>("method")->setCurrentText(method);
    return driver.open(ui::sampleSource(findSample(name)));
}

std::size_t lastEpoch(const ui::Document& document) {
    return ui::trainingUpTo(document.history())->epoch;
}

} // namespace

class LectureTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void initTestCase() { useScratchHome(); }

    static void aChangeGoesOnFromTheWeightsThatAreShown() {
        Driver driver;
        QVERIFY(openSample(driver, "square", "Paper"));
        const auto weightsAt = [&](std::size_t epoch) {
            return ui::trainingUpTo(driver.document.history(), epoch)->networks[0].parameters;
        };
        const std::vector<double> early = weightsAt(41);
        const QString first = driver.copied("Ctrl+C");
        driver.type("gamma", "20");
        QVERIFY(driver.waitForResult());
        QCOMPARE(lastEpoch(driver.document), 800U);

        driver.document.rewind(ui::trainingUpTo(driver.document.history(), 41));
        driver.type("gamma", "5");
        QVERIFY(driver.waitForResult());
        QCOMPARE(lastEpoch(driver.document), 441U);
        QVERIFY(weightsAt(41) == early);

        const std::vector<double> late = weightsAt(441);
        ui::addRows(driver.document, Rows{{30, 30}});
        QVERIFY(driver.waitForResult());
        QVERIFY(driver.document.history().front()->epoch == 441 && weightsAt(441) == late);
        driver.press("Ctrl+Z");
        driver.press("Ctrl+R");
        QVERIFY(driver.waitForResult());
        QCOMPARE(driver.copied("Ctrl+C"), first);
    }

    static void endlessTrainingEndsWhenSwitchedOff() {
        Driver driver;
        QVERIFY(openSample(driver, "square"));
        driver.press("Ctrl+8");
        QVERIFY(Driver::waitFor([&] { return driver.epoch() > 2000; }));
        QVERIFY(driver.document.history().size() <= ui::HistoryKeeper::mostSteps);
        driver.press("Ctrl+8");
        QVERIFY(driver.waitForResult());
        VERIFY_CONTAINS(driver.copied("Ctrl+C"), "x0 + 2*x1 >= 4");
    }

    static void aDraggedWeightMovesItsLineAndTrainingGoesOn() {
        for (const char* method : {"Paper", "Discover"}) {
            Driver driver;
            QVERIFY(openSample(driver, "square", method));
            driver.press("Alt+2");
            driver.settle();
            auto* diagram = driver.shown<ui::NetworkDiagram>();
            const ui::Subject subject = ui::subjectOf(driver.document).value_or(ui::Subject());
            const std::size_t id = subject.network;
            const Network before = subject.snapshot->networks[id];
            const Constraint line = subject.snapshot->lines.front().constraint;
            const QPointF number = diagram->layoutOf(subject).wires[1].number.center();
            Driver::drag(diagram, {number, number + QPointF(0, -60)});
            QVERIFY(Driver::waitFor([&] { return driver.epoch() == 400; }));
            QVERIFY(driver.document.learning().isPaused() && driver.document.line(id)->constraint != line);
            const std::vector<double>& after = driver.document.snapshot()->networks[id].parameters;
            QVERIFY(after[1] > before.parameters[1] + 0.5 &&
                    std::abs(after[0] - before.parameters[0]) < 0.01);
            driver.press("Space");
            QVERIFY(driver.waitForResult());
            QCOMPARE(lastEpoch(driver.document), 800U);
        }
    }

    static void twoSettingsShareOneTimeline() {
        Driver driver;
        QVERIFY(openSample(driver, "square"));
        driver.find<QAction>("paper-against-discover")->trigger();
        auto* pair = driver.shown<ui::SideBySide>();
        const ui::Document& left = pair->documents[0];
        const ui::Document& right = pair->documents[1];
        const auto haveResults = [&] { return left.result() != nullptr && right.result() != nullptr; };
        QVERIFY(Driver::waitFor(haveResults));
        QVERIFY(left.lines().size() == 10 && right.refined() != nullptr);
        pair->findChild<QSlider*>("timeline")->setValue(99);
        QVERIFY(Driver::waitFor([&] { return left.isRewound(); }));
        QVERIFY(left.snapshot()->epoch == 100 && right.snapshot()->epoch == 100);

        pair->findChildren<QComboBox*>("method").back()->setCurrentText("Paper");
        QVERIFY(Driver::waitFor(haveResults));
        QVERIFY(left.constraints() == right.constraints());
        QVERIFY(!driver.document.isModified());
    }

    static void theCircleIsRoundUntilScalesAreFree() {
        Driver driver;
        QVERIFY(openSample(driver, "circle"));
        auto* plot = driver.shown<ui::FlatPlot>();
        const auto isRound = [plot] {
            const auto at = [plot](const std::vector<double>& point) {
                return plot->projection().point(plot->view().place(point));
            };
            return std::abs((at({1, 0}) - at({0, 0})).x() / (at({0, 0}) - at({0, 1})).y() - 1) < 0.021;
        };
        QVERIFY(Driver::waitFor(isRound));
        driver.window.resize(1100, 900);
        driver.settle();
        QVERIFY(Driver::waitFor(isRound));
        driver.find<QAction>("equal-scales")->trigger();
        QVERIFY(!isRound());
    }

    static void onePlaneCanBeFollowedAlone() {
        Driver driver;
        QVERIFY(openSample(driver, "cube", "Paper"));
        driver.document.focus().selectLines({3});
        QCOMPARE(driver.shown<ui::SolidPlot>()->outlines().size(), 10U);
        driver.press("Ctrl+1");
        QCOMPARE(driver.shown<ui::SolidPlot>()->outlines().size(), 1U);
        QVERIFY(ui::explanationOf(driver.document));
    }

    static void noLineHasTheHueOfSomethingElse() {
        for (const ui::Theme theme : {ui::Theme::Dark, ui::Theme::Light}) {
            ui::applyTheme(theme);
            using namespace ui::colours;
            for (const QColor& other : {lossTerm(0), lossTerm(1), lossTerm(2), truth(), violation()})
                for (std::size_t index = 0; index < lineCount; ++index)
                    QVERIFY(std::abs(std::remainder(other.hue() - line(index).hue(), 360)) > 35);
        }
    }

    static void inequalitiesAreTypesetAndShortWhileTheyMove() {
        QCOMPARE(typeset("-5 <= -x^2 - 2*\"a*b - c\" <= 1e-14 on 2020-01-02"),
                 "−5 ≤ −x² − 2·\"a*b - c\" ≤ 1e-14 on 2020-01-02");
        QCOMPARE(typeset("D^3*n/d^4 >= x^2.5 + y^40"), "D³·n/d⁴ ≥ x^2.5 + y^40");
        const Points points = pointsOf({{1000, 0}, {1030, 30}}, {"a", "b"});
        const auto rough = [&](const char* text) {
            return ui::printedText(parseConstraintsOn(points.names(), text).front(), points, true);
        };
        QCOMPARE(rough("0.48666*a + b >= 500"), "0.49·a + b ≥ 503.4");
        QCOMPARE(rough("a + 0.000205*b <= 1029.123"), "a + 0.0002·b ≤ 1029.1");
    }

    static void aPresentationIsMostlyPlotAndKeepsItsControls() {
        Driver driver;
        QVERIFY(openSample(driver, "square", "Paper"));
        const int usual = driver.find<QLabel>("stage")->fontMetrics().height();
        driver.press("F5");
        QVERIFY(driver.window.isFullScreen() && !driver.find<QToolBar>()->isVisible());
        driver.settle();
        const QSize plot = driver.shown<ui::FlatPlot>()->size();
        QVERIFY(2 * plot.width() * plot.height() > driver.window.width() * driver.window.height());
        QVERIFY(driver.find<QLabel>("stage")->fontMetrics().height() > 1.15 * usual);

        auto* slider = driver.find<QSlider>("alpha2-slider");
        QVERIFY(slider->isVisible());
        const QPointF handle(slider->width() / 6.0, slider->height() / 2.0);
        Driver::drag(slider, {handle, handle + QPointF(30, 0)});
        QVERIFY(driver.waitForResult());
        const Tuning dragged = driver.document.state().options.tuning;
        QVERIFY(dragged.alpha2 > 0.6);
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_Left);
        QVERIFY(driver.document.isRewound() && driver.document.state().options.tuning == dragged);
        driver.click("transport-step");
        QVERIFY(!driver.document.isRewound() && !driver.document.isModified());

        driver.find<QAction>("reset")->trigger();
        QVERIFY(driver.document.state().options == Options{Method::Paper});
        driver.press("F5");
        QVERIFY(!driver.window.isFullScreen() && driver.find<QListView>("constraints")->isVisible());
    }

    static void aRunAndItsViewsExportForSlides() {
        Driver driver;
        driver.type("epochs", "20");
        QVERIFY(openSample(driver, "square", "Paper"));
        for (const char* view : {"loss", "network", "landscape"}) {
            const QString path = driver.folder.filePath(QString(view) + ".png");
            driver.find<QAction>(QString("export-") + view)->trigger();
            driver.chooseFile(path);
            QCOMPARE(QImage(path).width() % driver.find<QWidget>(view)->width(), 0);
            QVERIFY(QImage(path).height() > 200);
        }
        for (const char* name : {"run.mp4", "run.gif"}) {
            const QString path = driver.folder.filePath(name);
            driver.find<QAction>("export-animation")->trigger();
            driver.chooseFile(path);
            QVERIFY(Driver::waitFor(
                [&] { return QFile::exists(path) || driver.find<QLabel>("message")->isVisible(); }));
            driver.settle();
            const Outcome frames = run("ffprobe", {"-v", "error", "-count_frames", "-show_entries",
                                                   "stream=nb_read_frames", "-of", "csv=p=0", path});
            QCOMPARE(frames.output.trimmed().toInt(), 19 + 50); // The epochs, and two seconds of the result.
        }
    }

    static void noTwoCommandsShareAKey() {
        Driver driver;
        driver.find<QAction>("lesson-1")->trigger();
        QStringList keys;
        for (const QAction* action : driver.window.findChildren<QAction*>())
            keys.append(action->shortcut().toString());
        for (const QPushButton* button : driver.window.findChildren<QPushButton*>())
            keys.append(button->shortcut().toString());
        for (const QString& key : keys)
            QVERIFY2(key.isEmpty() || keys.count(key) == 1, qPrintable(key));
    }

    static void theWelcomeLeadsToTheFirstLesson() {
        Driver driver;
        driver.window.welcome();
        QVERIFY(openSample(driver, "square"));
        auto* words = driver.find<QLabel>("welcome");
        QVERIFY(words->isVisible() && driver.document.view().showsLegend);
        words->parentWidget()->findChild<QPushButton*>()->click();
        QVERIFY(!words->isVisible() && driver.find<QAbstractButton>("show-me")->isVisible());
    }
};

QTEST_MAIN(LectureTest)
#include "lecture_test.moc"
