#include "tests/ui/driver.h"
#include "ui/document/timeline.h"
#include "ui/plot/flat_plot.h"
#include "ui/teach/lesson_panel.h"
#include "ui/teach/lesson_player.h"
#include "ui/teach/lesson_scene.h"
#include "ui/teach/measures.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QLabel>
#include <QTabBar>

using namespace fenceline;
using namespace fenceline::test;

namespace {

constexpr int lessonCount = 13;

QByteArray figures(const Driver& driver, const QJsonObject& ranges) {
    QString text;
    for (const QString& name : ranges.keys())
        text += QString("%1 %2; ").arg(name).arg(ui::measure(driver.document, name));
    return text.toUtf8();
}

/// Returns once its scene has played.
ui::LessonPlayer& openStep(Driver& driver, int number, int index) {
    auto* player = driver.find<ui::LessonPlayer>();
    driver.find<QAction>(QString("lesson-%1").arg(number))->trigger();
    player->goTo(index);
    driver.waitForResult();
    return *player;
}

bool waitForMove(const ui::LessonPlayer& player) {
    return Driver::waitFor(
        [&] { return player.isStill() && (player.isSolved() || !player.hint().isEmpty()); });
}

} // namespace

class LessonsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void initTestCase() { useScratchHome(); }

    static void whatEachStepSaysDoesHappen_data() {
        QTest::addColumn<int>("number");
        QTest::addColumn<int>("index");
        const QStringList files = ui::lessonFiles();
        QCOMPARE(files.size(), lessonCount);
        for (int number = 1; number <= files.size(); ++number)
            for (int index = 0; index < std::ssize(ui::readLesson(files[number - 1]).steps); ++index)
                QTest::addRow("%d.%d", number, index + 1) << number << index;
    }

    static void whatEachStepSaysDoesHappen() {
        QFETCH(int, number);
        QFETCH(int, index);
        Driver driver;
        const ui::LessonPlayer& player = openStep(driver, number, index);
        const ui::LessonStep step = player.step();
        QVERIFY2(ui::measuresAreWithin(driver.document, step.before), figures(driver, step.before));
        QVERIFY(!player.isSolved() && player.hint().isEmpty() &&
                !driver.find<QLabel>("outcome")->isVisible());

        driver.click("show-me");
        QVERIFY(waitForMove(player));
        QVERIFY2(player.isSolved(), figures(driver, step.after));
        const QString outcome = driver.find<QLabel>("outcome")->text();
        QVERIFY2(!player.outcome().isEmpty() && !outcome.contains('{') && !outcome.contains("…"),
                 qPrintable(outcome));
        const auto isBorneOut = [&](const ui::Remark& guess) {
            return ui::measuresAreWithin(driver.document, guess.when);
        };
        QCOMPARE(std::ranges::count_if(step.guesses, isBorneOut), step.guesses.empty() ? 0 : 1);

        QVERIFY(!step.hints.empty() || player.option()->words.size() == 2); // A switch cannot be set wrongly.
        for (const ui::Remark& hint : step.hints) {
            openStep(driver, number, index);
            ui::makeMove(driver.document, *driver.find<ui::Timeline>(), hint.example);
            QVERIFY(waitForMove(player));
            QCOMPARE(player.hint(), ui::withMeasures(hint.text, driver.document));
        }
    }

    static void aPredictionComesBeforeTheTaskAndIsJudged() {
        Driver driver;
        QStringList infeasible;
        for (const char* guess : {"guess-1", "guess-2"}) {
            const ui::LessonPlayer& player = openStep(driver, 4, 0);
            driver.settle();
            auto* panel = driver.shown<ui::LessonPanel>();
            QVERIFY(!panel->findChild<QWidget*>("gamma")->isVisible());
            panel->findChild<QAbstractButton*>(guess)->click();
            QVERIFY(panel->findChild<QWidget*>("gamma")->isVisible());
            driver.click("show-me");
            QVERIFY(waitForMove(player));
            infeasible.append(player.outcome().section('.', 0, 0));
        }
        QCOMPARE(infeasible, (QStringList{"Not as you predicted", "As you predicted"}));
    }

    static void aMoveIsJudgedAtOnce() {
        Driver driver;
        const ui::LessonPlayer& player = openStep(driver, 1, 0);
        driver.settle();
        ui::makeMove(driver.document, *driver.find<ui::Timeline>(), player.step().move);
        QVERIFY(player.isSolved());
    }

    static void aPauseKeepsTheControlsAndSaysSo() {
        Driver driver("Slow");
        driver.find<QAction>("lesson-4")->trigger();
        QVERIFY(Driver::waitFor([&] { return driver.epoch() > 0; }));
        driver.press("Space");
        QVERIFY(Driver::waitFor([&] { return driver.find<QLabel>("hint")->text().contains("paused"); }));
        QVERIFY(driver.shown<ui::LessonPanel>()->findChild<QWidget*>("gamma")->isEnabled());
        driver.find<QComboBox>("speed")->setCurrentText("Instant");
        driver.click("show-me");
        QVERIFY(Driver::waitFor([&] { return driver.find<ui::LessonPlayer>()->isSolved(); }));
    }

    static void aWordLightsItsThing() {
        Driver driver;
        openStep(driver, 3, 0);
        auto* plot = driver.shown<ui::FlatPlot>();
        const QImage usual = plot->grab().toImage();
        const QList labels = driver.shown<ui::LessonPanel>()->findChildren<QLabel*>();
        QLabel* words = *std::ranges::find_if(
            labels, [](const QLabel* label) { return label->text().contains("href='border'"); });
        Q_EMIT words->linkHovered("border");
        QVERIFY(driver.document.focus().isSpotlit(ui::PlotPart::Border) && plot->grab().toImage() != usual);
        Q_EMIT words->linkHovered({});
        QCOMPARE(plot->grab().toImage(), usual);
        VERIFY_CONTAINS(errorOf([] { ui::lessonHtml("[it](bordr)"); }), "'bordr' is not one of");
        VERIFY_CONTAINS(ui::lessonHtml("a <b> c"), "&lt;b&gt;");
    }

    static void theCourseRunsToItsEndAndLeavesNothingBehind() {
        Driver driver;
        auto* player = driver.find<ui::LessonPlayer>();
        driver.find<QAction>("lesson-1")->trigger();
        QSet<QString> titles;
        while (player->lesson()) {
            titles.insert(player->lesson()->title);
            driver.click("show-me"); // Before its scene has played.
            QVERIFY(Driver::waitFor([&] { return player->isSolved(); }));
            QVERIFY(!driver.document.isModified());
            driver.click("next-step");
        }
        QCOMPARE(titles.size(), lessonCount);
        QVERIFY(driver.document.state().options == Options());
        QVERIFY(driver.find<QWidget>("find")->isVisible());
    }

    static void theTabsComeBackAfterALesson() {
        for (const char* lesson : {"lesson-1", "lesson-2", ""}) {
            Driver driver;
            auto* tabs = driver.find<ui::PanelTabs>("panels");
            if (*lesson != 0) {
                driver.find<QAction>(lesson)->trigger();
                driver.settle();
                driver.click("end-lesson");
            }
            driver.settle();
            QVERIFY(tabs->room() == ui::PanelTabs::Size::Folded);
            QVERIFY(tabs->visibleRegion().boundingRect().height() >= tabs->tabBar()->height());
            driver.window.close();
        }
    }

    static void aTeachersOwnLessonOpensOrSaysWhatIsWrong() {
        const Folder folder;
        const auto lessonWith = [&](const QString& measure) {
            const QJsonObject step{{"scene", QJsonObject{{"table", "own.csv"}}},
                                   {"move", QJsonObject{{"type", "a <= 1"}}},
                                   {"after", QJsonObject{{measure, QJsonArray{1, 9}}}}};
            return ui::readLesson(folder.write(
                "own.json", QJsonDocument(QJsonObject{{"steps", QJsonArray{step}}}).toJson().toStdString()));
        };
        VERIFY_CONTAINS(errorOf([&] { lessonWith("outsid"); }), "own.json, step 1: ");
        Driver driver;
        auto* player = driver.find<ui::LessonPlayer>();
        player->start(lessonWith("outside"));
        VERIFY_CONTAINS(driver.find<QLabel>("message")->text(), "own.csv");
        QVERIFY(!player->lesson());
        folder.write("own.csv", "a,b\n0.5,2\n3,1\n2,7\n");
        player->start(lessonWith("outside"));
        QVERIFY(driver.waitForResult());
        driver.click("show-me");
        QVERIFY(player->isSolved());
    }
};

QTEST_MAIN(LessonsTest)
#include "lessons_test.moc"
