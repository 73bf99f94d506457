#include "engine/read/file.h"
#include "engine/store/open.h"
#include "tests/support/files.h"
#include "tests/ui/driver.h"
#include "ui/document/commands.h"
#include "ui/files/recovery.h"
#include "ui/plot/plot_area.h"

#include <QLabel>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QStandardPaths>
#include <QTableView>

using namespace fenceline;
using namespace fenceline::test;

namespace {

ui::Source sample(const char* name) {
    return ui::sampleSource(findSample(name));
}

void answer(Driver& driver, QMessageBox::StandardButton button) {
    QTest::mouseClick(driver.find<QMessageBox>()->button(button), Qt::LeftButton);
    driver.settle();
}

void click(const Driver& driver, const QString& text) {
    for (QPushButton* button : driver.window.findChildren<QPushButton*>())
        if (button->text() == text && button->isVisible())
            return button->click();
    QFAIL(qPrintable(text));
}

} // namespace

class FilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void initTestCase() { useScratchHome(); }

    static void aSavedProjectReopensToTheSameState() {
        Driver first;
        QVERIFY(first.open(sample("cube")));
        first.type("gamma", "9");
        QVERIFY(first.waitForResult());
        clickCheckBox(first.find<QListView>("constraints"), 1);
        first.press("Ctrl+2");
        QVERIFY(first.window.isWindowModified());
        first.chooseFile("Ctrl+S", first.folder.filePath("work"));
        QVERIFY(!first.window.isWindowModified());
        const QString path = first.folder.filePath("work.fenceline");

        Driver second("Slow");
        second.chooseFile("Ctrl+O", path);
        QVERIFY(second.waitForResult());
        QCOMPARE(projectBytes(second.document.project()), InputFile(path.toStdString()).bytes());
        QCOMPARE(second.find<QAbstractSpinBox>("gamma")->text(), "9");
        QVERIFY(second.find<QAction>("flat")->isChecked());

        Q_EMIT second.find<QMenu>("recent")->aboutToShow();
        QCOMPARE(second.find<QMenu>("recent")->actions().front()->text(), path);
    }

    static void unsavedWorkIsNeverDroppedWithoutAsking() {
        Driver driver;
        QVERIFY(driver.open(ui::fileSource(driver.sampleFile("square"))));
        driver.type("gamma", "9");
        driver.find<QAction>("cube")->trigger();
        answer(driver, QMessageBox::Cancel);
        QVERIFY(!driver.document.loading().isRunning() && driver.document.data()->points.width() == 2);

        QVERIFY(!driver.window.close());
        answer(driver, QMessageBox::Save);
        driver.chooseFile("/proc/work");
        QVERIFY(driver.window.isVisible() && driver.document.isModified());
        QVERIFY(!driver.window.close());
        answer(driver, QMessageBox::Discard);
        QVERIFY(!driver.window.isVisible());
    }

    static void anotherWindowsSaveIsNotOverwrittenWithoutAsking() {
        Driver first;
        QVERIFY(first.open(sample("square")));
        const QString path = first.folder.filePath("work.fenceline");
        first.chooseFile("Ctrl+S", path);
        Driver second;
        QVERIFY(second.open(ui::fileSource(path)));
        second.type("gamma", "9");
        second.press("Ctrl+S");
        QVERIFY(second.waitForFiles() && !second.document.hasChangedOnDisk());

        first.activate();
        first.type("gamma", "12");
        first.press("Ctrl+S");
        answer(first, QMessageBox::Cancel);
        QCOMPARE(readAny(path.toStdString()).options.tuning.gamma, 9);
        first.press("Ctrl+S");
        first.click("overwrite");
        QVERIFY(first.waitForFiles());
        QCOMPARE(readAny(path.toStdString()).options.tuning.gamma, 12);
    }

    static void theTableIsNotOverwritten() {
        Driver driver;
        const QString path = driver.sampleFile("square");
        QVERIFY(driver.open(ui::fileSource(path)));
        driver.document.writeFile(path, [] { return "x <= 3"; });
        QVERIFY(driver.waitForFiles());
        QCOMPARE(readAny(path.toStdString()).table->rows(), 600U);
    }

    static void anEditDuringASaveStaysUnsaved() {
        Driver driver;
        QVERIFY(driver.open(sample("square")));
        driver.type("gamma", "9");
        const QString path = driver.folder.filePath("work.fenceline");
        driver.document.save(path);
        ui::setOption(driver.document, findOption("gamma"), 12);
        QVERIFY(driver.waitForFiles());
        QVERIFY(driver.document.isModified());
        QCOMPARE(readAny(path.toStdString()).options.tuning.gamma, 9);
    }

    static void aProjectSavedInMidRunStandsForThatRun() {
        Driver driver;
        QVERIFY(driver.open(sample("square")));
        ui::deleteLines(driver.document, std::array{driver.document.lines().front().id});
        ui::setOption(driver.document, findOption("gamma"), 9);
        const Project saved = parseProject(projectBytes(driver.document.project()));
        QVERIFY(saved.isLearning && driver.waitForResult());
        QCOMPARE(texts(chosenFindings(saved)), texts(driver.document.chosen()));
        QCOMPARE(driver.document.chosen().findings.size(), 2U);
    }

    static void anEditDuringReadingIsNotDropped() {
        Driver driver;
        QVERIFY(driver.open(ui::fileSource(driver.sampleFile("square"))));
        driver.document.open(sample("cube"));
        ui::setOption(driver.document, findOption("gamma"), 9);
        QVERIFY(Driver::waitFor([&] { return driver.find<QMessageBox>() != nullptr; }));
        answer(driver, QMessageBox::Cancel);
        QVERIFY(driver.document.title() == "square.csv" && driver.document.isModified());
    }

    static void aFailedWriteKeepsTheWindowOpen() {
        Driver driver;
        QVERIFY(driver.open(sample("square")));
        driver.document.save("/proc/work.fenceline");
        QVERIFY(!driver.window.close());
        QVERIFY(driver.waitForFiles());
        driver.settle();
        QVERIFY(driver.window.isVisible() && driver.find<QLabel>("message")->text().contains("Cannot write"));
    }

    static void closingWaitsForASave() {
        Driver driver;
        QVERIFY(driver.open(sample("square")));
        driver.type("gamma", "9");
        const QString path = driver.folder.filePath("work.fenceline");
        driver.document.save(path);
        QVERIFY(!driver.window.close());
        QVERIFY(Driver::waitFor([&] { return !driver.window.isVisible(); }));
        QCOMPARE(readAny(path.toStdString()).options.tuning.gamma, 9);
    }

    static void workIsOfferedBackAfterACrash() {
        const QDir copies(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/recovery");
        {
            Driver crashing;
            QVERIFY(crashing.open(ui::fileSource(crashing.sampleFile("circle"))));
            crashing.type("gamma", "11");
            QVERIFY(Driver::waitFor([&] { return !copies.entryList({"*.fenceline"}).isEmpty(); }));
            QCOMPARE(ui::Recovery::abandonedCopy(), "");
            // A crash leaves the copy, with no process behind its lock.
            QVERIFY(QFile::copy(copies.entryInfoList({"*.fenceline"}).front().filePath(),
                                copies.filePath("crashed.fenceline")));
        }
        {
            Driver hesitant;
            click(hesitant, "Restore");
            hesitant.document.loading().cancel();
        }
        {
            Driver driver;
            click(driver, "Restore");
            QVERIFY(driver.waitForResult());
            QCOMPARE(driver.document.title(), "circle.csv");
            QCOMPARE(driver.document.state().options.tuning.gamma, 11);
            QVERIFY(driver.document.isModified());
        }
        QCOMPARE(copies.entryList(QDir::Files), QStringList());
    }

    static void anAmbiguousPasteIsSettledWithAPreview() {
        Driver driver;
        QApplication::clipboard()->setText("<b>x</b>\ty\n1,234\t2\n3\t5\n2\t4\n");
        driver.press("Ctrl+V");
        QVERIFY(Driver::waitFor(
            [&] { return driver.find<QLabel>("message")->text().contains("1234 or 1.234"); }));
        click(driver, "Reading Options…");
        driver.find<QComboBox>("decimal")->setCurrentText("Comma");
        QVERIFY(Driver::waitFor([&] { return driver.find<QPushButton>("use")->isEnabled(); }));
        QCOMPARE(driver.find<QDialog>()->findChild<QTableView*>()->model()->index(0, 0).data().toString(),
                 "1.234");
        driver.find<QPushButton>("use")->click();
        driver.settle();
        QVERIFY(driver.waitForResult());
        QCOMPARE(driver.document.data()->points.names()[0], "<b>x</b>");
        QVERIFY(driver.document.isModified());
    }

    static void everyFormatOpens() {
        Driver driver;
        for (const auto& [name, bytes] : exampleFiles()) {
            QVERIFY(driver.open(ui::fileSource(driver.folder.write(QString::fromStdString(name), bytes))));
            QCOMPARE(driver.document.title().toStdString(), name);
            QCOMPARE(driver.document.data()->points.width(), 3U);
        }
    }

    static void readingCanBeCancelled() {
        Driver driver;
        QVERIFY(driver.open(sample("square")));
        driver.document.open({"endless", {}, [](const ReadOptions& options) -> Project {
                                  for (;;)
                                      options.progress(0.5);
                              }});
        QVERIFY(Driver::waitFor([&] { return driver.document.loading().share() == 0.5; }));
        driver.press("Esc");
        QVERIFY(!driver.document.loading().isRunning());
        QCOMPARE(driver.document.title(), "Square");
    }

    static void newDataIsChecked() {
        Driver driver;
        QVERIFY(driver.open(sample("square")));
        driver.chooseFile("Ctrl+K", driver.folder.write("new.csv", "x1,x0\n5,5\n5,27.5\n"));
        QVERIFY(Driver::waitFor(
            [&] { return driver.find<QLabel>("check-summary")->text().contains("1 of 2 rows"); }));
        const QAbstractItemModel& rows = *driver.find<QTableView>("breaches")->model();
        QCOMPARE(rows.index(0, 0).data().toString(), "2");
        QCOMPARE(rows.index(0, 1).data().toString(), "x0 ≤ 25");
        QCOMPARE(rows.index(0, 2).data().toString(), "2.5");
        driver.click("export-breaches");
        driver.chooseFile(driver.folder.filePath("out.csv"));
        QCOMPARE(InputFile(driver.folder.filePath("out.csv").toStdString()).bytes(),
                 "x1,x0,Row,Status\n5,27.5,2,breaks x0 <= 25 by 2.5\n");
    }

    static void figuresExport() {
        Driver driver;
        for (const char* name : {"square", "cube"}) {
            QVERIFY(driver.open(sample(name)));
            for (const auto& [ending, mark] :
                 {std::pair{".png", "PNG"}, {".svg", ">x1<"}, {".pdf", "%PDF"}}) {
                const QString path = driver.folder.filePath(name) + ending;
                driver.chooseFile("Ctrl+Shift+E", path);
                QVERIFY2(InputFile(path.toStdString()).bytes().find(mark) != std::string_view::npos,
                         qPrintable(path));
            }
        }
        driver.find<QAction>("copy-figure")->trigger();
        QCOMPARE(QApplication::clipboard()->image().width(), 2 * driver.find<ui::PlotArea>()->plot().width());
    }
};

QTEST_MAIN(FilesTest)
#include "files_test.moc"
