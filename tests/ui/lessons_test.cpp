#include "tests/ui/driver.h"
#include "ui/teach/lesson_player.h"
#include "ui/teach/measures.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QLabel>

using namespace fenceline;
using namespace fenceline::test;

namespace {

QByteArray figures(const Driver& driver, const QJsonObject& ranges) {
    QString text;
    for (const QString& name : ranges.keys())
        text += QString("%1 %2; ").arg(name).arg(ui::measure(driver.document, name));
    return text.toUtf8();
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
        QCOMPARE(files.size(), 6);
        for (int number = 1; number <= files.size(); ++number)
            for (int index = 0; index < std::ssize(ui::readLesson(files[number - 1]).steps); ++index)
                QTest::addRow("%d.%d", number, index + 1) << number << index;
    }

    static void whatEachStepSaysDoesHappen() {
        QFETCH(int, number);
        QFETCH(int, index);
        Driver driver;
        auto* player = driver.find<ui::LessonPlayer>();
        driver.find<QAction>(QString("lesson-%1").arg(number))->trigger();
        for (int step = 0; step < index; ++step)
            driver.click("next-step");
        QVERIFY(Driver::waitFor([&] { return player->isReady(); }));
        const ui::LessonStep step = player->step();
        QVERIFY2(ui::measuresAreWithin(driver.document, step.before), figures(driver, step.before));
        QVERIFY(!player->isSolved() && !driver.find<QLabel>("outcome")->isVisible());

        driver.click("show-me");
        QVERIFY(Driver::waitFor([&] { return !driver.document.learning().isRunning(); }));
        QVERIFY2(player->isSolved(), figures(driver, step.after));
        const QString outcome = driver.find<QLabel>("outcome")->text();
        QVERIFY2(!outcome.isEmpty() && !outcome.contains('{') && !outcome.contains("…"), qPrintable(outcome));
    }

    static void theCourseRunsToItsEndAndLeavesNothingBehind() {
        Driver driver;
        auto* player = driver.find<ui::LessonPlayer>();
        driver.find<QAction>("lesson-1")->trigger();
        QSet<QString> titles;
        while (player->lesson()) {
            titles.insert(player->lesson()->title);
            QVERIFY(Driver::waitFor([&] { return player->isReady(); }));
            driver.click("show-me");
            QVERIFY(!driver.document.isModified());
            driver.click("next-step");
        }
        QCOMPARE(titles.size(), 6);
        QVERIFY(driver.document.state().options == Options());
        QVERIFY(driver.find<QWidget>("find")->isVisible());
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
