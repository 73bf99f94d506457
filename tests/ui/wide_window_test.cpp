#include "tests/support/wide.h"
#include "tests/ui/driver.h"
#include "ui/plot/pair_matrix.h"

#include <QLabel>
#include <QSlider>

using namespace fenceline;
using namespace fenceline::test;

class WideWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void initTestCase() { useScratchHome(); }

    static void pairsStartAtTheFirstAxis() {
        Driver driver;
        driver.document.adopt({}, wideProject());
        driver.press("Ctrl+4");
        QVERIFY(driver.find<QComboBox>("axis-0")->isVisible());
        Q_EMIT driver.find<QComboBox>("axis-0")->activated(1000);
        VERIFY_CONTAINS(driver.find<QLabel>("caption")->text(), "x1000 to x1063");
        auto* pairs = driver.shown<ui::PairMatrix>();
        pairs->grab();
        QTest::mouseClick(pairs, Qt::LeftButton, {}, pairs->cell({1, 3}).center());
        QCOMPARE(driver.document.view().shownColumns(), (RowList{1001, 1003}));
    }

    static void aSliderIsFoundByName() {
        Driver driver;
        driver.document.adopt({}, wideProject());
        QVERIFY(driver.find<QSlider>("slice-1999") == nullptr);
        driver.find<QLineEdit>("slice-find")->setText("X1999");
        QTest::keyClick(driver.find<QSlider>("slice-1999"), Qt::Key_End);
        QVERIFY(driver.document.view().isSlice && driver.document.view().anchor.back() > 0.9);
    }
};

QTEST_MAIN(WideWindowTest)
#include "wide_window_test.moc"
