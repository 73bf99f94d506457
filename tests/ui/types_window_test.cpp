#include "engine/solve/ticks.h"
#include "tests/ui/driver.h"
#include "ui/document/commands.h"
#include "ui/plot/flat_plot.h"
#include "ui/plot/row_look.h"

#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QtCharts/QCategoryAxis>

using namespace fenceline;
using namespace fenceline::test;

namespace {

/// The columns are id, day, site, chairs and tables. One row lacks a number, and one its date.
QString orders(const QString& dateFormat = "yyyy-MM-dd", int daysApart = 9) {
    QString text = "id,day,site,chairs,tables\n1,,north,5,5\n2,,north,,5\n";
    for (int row = 0; row < 40; ++row)
        text += QString("%1,%2,%3,%4,%5\n")
                    .arg(row + 3)
                    .arg(QDate(2024, 1, 3)
                             .addDays(qint64{daysApart} * (daysApart == 1 ? row % 9 : row))
                             .toString(dateFormat),
                         row % 3 == 0 ? "south" : "north")
                    .arg(row * 7 % 50)
                    .arg(row * 11 % 23);
    return text;
}

void chooseFromColumnMenu(Driver& driver, int column, const QString& choice) {
    auto* list = driver.find<QListView>("columns");
    const QRect item = list->visualRect(list->model()->index(column, 0));
    QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, {item.right() - 10, item.center().y()});
    auto* menu = driver.find<QMenu>("column-menu");
    for (QAction* action : menu->actions())
        if (action->text() == choice)
            action->trigger();
    menu->close();
    driver.settle();
    QVERIFY(driver.waitForResult());
}

void pick(const Driver& driver, const QString& box, const QString& text) {
    Q_EMIT driver.find<QComboBox>(box)->activated(driver.find<QComboBox>(box)->findText(text));
}

bool says(const QWidget& window, const QString& text) {
    return std::ranges::any_of(window.findChildren<QLabel*>(), [&](const QLabel* label) {
        return label->isVisible() && label->text().contains(text);
    });
}

QString labelsOf(const Ticks& ticks) {
    QStringList labels;
    for (const double value : ticks.values)
        labels.append(ticks.label(value));
    return labels.join('|');
}

} // namespace

class TypesWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void initTestCase() { useScratchHome(); }

    static void aTypeIsChangedFromTheColumnListAndUndone() {
        Driver driver;
        QVERIFY(driver.open(ui::pastedSource(orders("dd/MM/yyyy", 1))));
        QVERIFY(says(driver.window, "day or the month first"));
        chooseFromColumnMenu(driver, 1, "Date, Month First");
        QCOMPARE(driver.document.data()->table->columns[1].extent.max, daysOf(2024, 11, 1));
        chooseFromColumnMenu(driver, 0, "Number");
        chooseFromColumnMenu(driver, 4, "Label");
        QCOMPARE(driver.document.data()->columns, (std::vector<std::size_t>{0, 3}));
        chooseFromColumnMenu(driver, 2, "Date");
        QVERIFY(says(driver.window, "'site' does not hold dates"));
        driver.press("Ctrl+Z");
        QCOMPARE(driver.document.data()->table->columns[4].type, ColumnType::Number);
    }

    static void datesAreAxesAndLabelsAreColours() {
        Driver driver;
        QVERIFY(driver.open(ui::pastedSource(orders())));
        pick(driver, "axis-0", "day");
        pick(driver, "colouring", "By site");
        ui::setObjective(driver.document, Objective{{{0, 1}}});
        QVERIFY(driver.waitForResult());
        auto* axis =
            qobject_cast<QCategoryAxis*>(driver.shown<ui::FlatPlot>()->chart()->axes(Qt::Horizontal).back());
        QVERIFY(axis->isVisible() && axis->categoriesLabels().contains("Jul 2024"));
        const ui::Data& data = *driver.document.data();
        const ui::RowLook look(data.points, *data.table, ui::colouringOf(driver.document));
        QCOMPARE(look.labels, (QStringList{"north", "south"}));
        QVERIFY(look.shades[0] != look.shades[2] && look.shades[0] == look.shades[3]);
        const ui::RowLook byChairs(data.points, *data.table, {data.columns[0]});
        QVERIFY(byChairs.shades[1] == ui::RowLook::blankShade && byChairs.high > 40);
        QCOMPARE(std::ranges::count(byChairs.shades, ui::RowLook::blankShade), 1);
        for (const char* mode : {"Ctrl+3", "Ctrl+2"}) {
            driver.press(mode);
            QVERIFY(!driver.window.grab().isNull());
        }

        Driver other;
        other.document.adopt({}, parseProject(projectBytes(driver.document.project())));
        QVERIFY(other.document.view() == driver.document.view());
    }

    static void dateTicksAreRoundInTheCalendar() {
        QCOMPARE(labelsOf({daysOf(1998, 6, 1), daysOf(2021, 1, 1), 4, true}), "2000|2005|2010|2015|2020");
        QCOMPARE(labelsOf({daysOf(2023, 11, 20), daysOf(2024, 8, 2), 3, true}), "Jan 2024|Apr 2024|Jul 2024");
        QCOMPARE(labelsOf({0.2, 0.8, 3, true}), "06:00|12:00|18:00");
    }

    static void aStrictBoundOnWholeNumbersIsKept() {
        Driver driver;
        QVERIFY(driver.open(ui::pastedSource(orders())));
        driver.press("Ctrl+N");
        driver.write("chairs < 40\n");
        QCOMPARE(driver.document.state().edits.own.at(0).constraint.upper, 39);
    }

    static void columnsPastTheLimitAreMentioned() {
        Driver driver("Slow");
        driver.find<QComboBox>("method")->setCurrentText("Paper");
        driver.document.open(
            ui::pastedSource(QString("0.5,").repeated(2010) + '\n' + QString("1.5,").repeated(2010)));
        QVERIFY(driver.waitFor([&] { return driver.document.data() != nullptr; }));
        QVERIFY(says(driver.window, "Only 2000 of the 2010 columns"));
    }

    static void readingOptionsNameAnEncoding() {
        Driver driver;
        driver.document.open(ui::fileSource(driver.folder.write("a.csv", "x;h\xF6he\n1;2\n3;5\n")));
        QVERIFY(driver.waitFor([&] { return says(driver.window, "not UTF-8"); }));
        for (QPushButton* button : driver.window.findChildren<QPushButton*>())
            if (button->text() == "Reading Options…")
                button->click();
        driver.find<QComboBox>("encoding")->setCurrentText("windows-1252");
        QVERIFY(driver.waitFor([&] { return driver.find<QPushButton>("use")->isEnabled(); }));
        driver.find<QPushButton>("use")->click();
        QVERIFY(driver.waitForResult());
        QCOMPARE(driver.document.data()->points.names()[1], "höhe");
    }
};

QTEST_MAIN(TypesWindowTest)
#include "types_window_test.moc"
