#include "engine/samples/made_up.h"
#include "engine/solve/decision.h"
#include "tests/support/tables.h"
#include "tests/ui/driver.h"
#include "ui/plot/flat_plot.h"

#include <QLabel>
#include <QPlainTextEdit>
#include <QTextBrowser>
#include <fmt/format.h>

using namespace fenceline;
using namespace fenceline::test;

class DecisionWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void initTestCase() { useScratchHome(); }

    static void aMixIsChosenAndHandedOver() {
        Driver driver;
        QVERIFY(driver.open(ui::madeUpSource(*findMadeUpTable("mixes"))));
        const QString summary = driver.find<QLabel>("summary")->text();
        driver.press("Ctrl+B");
        driver.write("minimise 0.11*cement + 0.06*slag + 0\n");
        driver.find<QWidget>("conditions")->setFocus();
        driver.write("strength >= 40; age = 28\n");
        QVERIFY(driver.waitForResult());
        QCOMPARE(driver.find<QLabel>("summary")->text(), summary);
        const auto answer = [&] { return driver.find<QTextBrowser>("optimum")->toPlainText(); };
        VERIFY_CONTAINS(answer(), "It is among the rows");
        QVERIFY(driver.find<QWidget>("trade-off")->isVisible());
        const double among = driver.document.decision()->solution.value;

        QTest::keyClick(driver.find<QComboBox>("leeway"), Qt::Key_Down);
        QVERIFY(driver.waitForResult());
        VERIFY_CONTAINS(answer(), "outside the rows by 1% of a column's range");
        QVERIFY(driver.document.decision()->solution.value < among);
        driver.press("Ctrl+Z");
        QVERIFY(driver.waitForResult());
        QCOMPARE(driver.document.decision()->solution.value, among);

        driver.press("Alt+0");
        QTRY_VERIFY(
            driver.find<QPlainTextEdit>("preview")->toPlainText().contains("v_age = 28;  % supposed"));
        QFile report(driver.folder.filePath("mix.html"));
        driver.chooseFile("Ctrl+Shift+H", report.fileName());
        QVERIFY(report.open(QIODevice::ReadOnly));
        VERIFY_CONTAINS(QString(report.readAll()), "supposing strength ≥ 40; age = 28");
    }

    static void thePlotHasRoomAndThePanelsFold() {
        Driver driver;
        driver.window.resize(1366, 768);
        QVERIFY(driver.open(ui::madeUpSource(*findMadeUpTable("mixes"))));
        driver.settle();
        const auto* plot = driver.shown<ui::FlatPlot>();
        const QSize size = plot->size();
        QVERIFY2(size.width() * size.height() >= 0.45 * 1366 * 768,
                 qPrintable(QString("%1 x %2").arg(size.width()).arg(size.height())));
        driver.press("Alt+4");
        driver.press("F11");
        QVERIFY(!plot->isVisible() && driver.find<QWidget>("row-table")->isVisible());
        driver.press("F10");
        QTRY_COMPARE(plot->size(), size);
        for (const char* keys : {"Alt+4", "Alt+6", "Alt+0"}) {
            driver.press(keys);
            QVERIFY(driver.window.minimumSizeHint().width() <= 1024 &&
                    driver.window.minimumSizeHint().height() <= 700);
        }
    }

    static void aTableOpensOnItsShapeDespiteAStray() {
        Driver driver;
        QVERIFY(driver.open(ui::fileSource(driver.folder.write(
            "shape.csv", csvOf("noise,more,low,other,high", 500, [](int row, Random& random) {
                const double low = random.uniform();
                return fmt::format("{:.3f},{:.3f},{:.3f},{:.3f},{:.3f}", random.uniform(), random.normal(),
                                   low, random.uniform(), row == 77 ? 1e6 : random.uniform(low, 1));
            })))));
        QCOMPARE(driver.document.view().shownColumns(), (RowList{2, 4}));
        const Viewport& view = driver.shown<ui::FlatPlot>()->view();
        QVERIFY(view.axes[1].radius < 1);
        QCOMPARE(view.farRows, RowList{77});
    }
};

QTEST_MAIN(DecisionWindowTest)
#include "decision_window_test.moc"
