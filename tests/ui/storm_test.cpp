#include "engine/base/random.h"
#include "tests/ui/driver.h"
#include "ui/document/commands.h"
#include "ui/plot/flat_plot.h"
#include "ui/plot/solid_plot.h"

#include <QAction>
#include <QSlider>
#include <QTabBar>

using namespace fenceline;
using namespace fenceline::test;

namespace {

/// A user who does anything that the window allows, without waiting for it.
class Storm {
public:
    explicit Storm(std::uint64_t seed) : random_(seed) {}

    void blow() {
        switch (random_.below(15)) {
        case 0: toggleColumn(); break;
        case 1: drag(); break;
        case 2: select(); break;
        case 3: type(); break;
        case 4: slide(); break;
        case 5: turnTab(); break;
        case 6: changeOption(); break;
        case 7: clickButton(); break;
        case 8: retype(); break;
        case 9:
        case 10: pickView(); break;
        default: command();
        }
        // A repaint is then due in the midst of the next change.
        QTest::qWait(static_cast<int>(random_.below(25)));
        driver.window.update();
        while (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget()))
            dialog->reject();
    }

    Driver driver{"Fast"};

private:
    template <typename Items>
    auto anyOf(const Items& items) {
        return items[random_.below(std::size(items))];
    }

    template <typename Widget>
    Widget* anyUsable() {
        QList<Widget*> all = driver.window.findChildren<Widget*>();
        all.removeIf([](const Widget* each) { return !each->isEnabled() || !each->isVisible(); });
        return all.isEmpty() ? nullptr : anyOf(all);
    }

    void command() {
        if (auto* action = anyUsable<QAction>(); action->objectName() != "quit")
            action->trigger();
    }

    void clickButton() {
        // A button with a menu would wait for a choice.
        if (auto* button = anyUsable<QAbstractButton>();
            button != nullptr && button->property("popupMode").toInt() == 0)
            button->click();
    }

    void toggleColumn() {
        auto* list = driver.find<QListView>("columns");
        clickCheckBox(list, static_cast<int>(random_.below(list->model()->rowCount())));
    }

    void retype() {
        const auto type = static_cast<ColumnType>(random_.below(typeNames.size()));
        const std::size_t column = random_.below(driver.document.data()->table->columns.size());
        ui::changeTable(driver.document,
                        [=](Table& table) { table.columns[column] = retyped(table.columns[column], type); });
    }

    void pickView() {
        auto* box = driver.find<QComboBox>(anyOf(std::array{"axis-0", "axis-1", "axis-2", "colouring"}));
        if (box->isVisible())
            Q_EMIT box->activated(static_cast<int>(random_.below(box->count())));
    }

    void drag() {
        QWidget* plot = driver.shown<ui::SolidPlot>();
        if (auto* flat = driver.shown<ui::FlatPlot>())
            plot = flat->viewport();
        if (plot == nullptr)
            return;
        QPolygonF path;
        for (std::size_t count = 1 + random_.below(4); count > 0; --count)
            path << QPointF(1 + random_.uniform() * (plot->width() - 2),
                            1 + random_.uniform() * (plot->height() - 2));
        Driver::drag(plot, path, random_.below(2) == 0 ? Qt::ControlModifier : Qt::NoModifier);
    }

    void select() {
        if (auto* view = anyUsable<QAbstractItemView>(); view != nullptr && view->model()->rowCount() > 0)
            view->setCurrentIndex(
                view->model()->index(static_cast<int>(random_.below(view->model()->rowCount())), 0));
    }

    void type() {
        if (auto* edit = anyUsable<QLineEdit>();
            edit != nullptr && qobject_cast<QAbstractSpinBox*>(edit->parent()) == nullptr) {
            edit->setText(anyOf(
                std::array{"", "x0", "x0 - x1", "x0 + x1 <= 20", "x1 >= 99", "x0*x1 <= 90", "x0 = x2"}));
            QTest::keyClick(edit, Qt::Key_Return);
        }
    }

    void slide() {
        if (auto* slider = anyUsable<QSlider>())
            slider->setValue(slider->minimum() +
                             static_cast<int>(random_.below(slider->maximum() - slider->minimum() + 1)));
    }

    void turnTab() {
        if (auto* tabs = anyUsable<QTabBar>())
            tabs->setCurrentIndex(static_cast<int>(random_.below(tabs->count())));
    }

    void changeOption() {
        using Setting = std::pair<const char*, const char*>;
        const auto [key, value] = anyOf(std::array<Setting, 7>{{{"primitives", "square,log"},
                                                                {"primitives", "none"},
                                                                {"regions", "2"},
                                                                {"regions", "1"},
                                                                {"method", "paper"},
                                                                {"method", "discover"},
                                                                {"epochs", "40"}}});
        ui::setOption(driver.document, findOption(key), value);
    }

    Random random_;
};

/// With a label, dates, and blanks among the dates and the numbers.
ui::Source mixedTable() {
    QString text = "site,day,x0,x1,x2\n";
    for (int row = 0; row < 200; ++row)
        text += QString("%1,%2,%3,%4,%5\n")
                    .arg(row % 3 == 0 ? "north" : "south",
                         row % 17 == 0 ? "" : QDate(2024, 1, 1).addDays(row).toString(Qt::ISODate))
                    .arg(row * 7 % 31)
                    .arg(row % 19 == 0 ? -999 : row * 11 % 23)
                    .arg(row * 5 % 13);
    return ui::pastedSource(text);
}

} // namespace

class StormTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void initTestCase() { useScratchHome(); }

    static void aColumnIsDroppedWhileARepaintIsDue() {
        Driver driver("Normal");
        driver.document.open(ui::sampleSource(findSample("cube")));
        QVERIFY(Driver::waitFor([&] { return driver.epoch() > 30; }));
        driver.window.update();
        ui::setColumns(driver.document, {0, 1});
        QVERIFY(driver.waitForResult());
        QCOMPARE(driver.document.result()->columns.size(), 2U);
    }

    /// FENCELINE_STORM picks another seed.
    static void afterRandomActionsTheWorkReopensAsItWas() {
        Storm storm(qEnvironmentVariableIntValue("FENCELINE_STORM"));
        Driver& driver = storm.driver;
        for (const ui::Source& source :
             {ui::generatedSource({"0 <= x0 <= 9; 0 <= x1 <= 9; 0 <= x2 <= 9; x0 + x1 + x2 <= 18", 300}),
              ui::generatedSource({"0 <= x0 <= 9; 0 <= x1 <= 9; 0 <= x2 <= x0; 0 <= x3 <= x1", 300}),
              mixedTable()}) {
            QVERIFY(driver.open(source));
            for (int step = 0; step < 250; ++step)
                storm.blow();
            driver.find<QComboBox>("speed")->setCurrentText("Instant");
            driver.document.learning().setPaused(false);
            driver.document.learning().setEndless(false);
            ui::setOption(driver.document, findOption("epochs"), 40);
            ui::learnAgain(driver.document);
            QVERIFY(driver.waitForResult());

            const QString path = driver.folder.filePath("storm.fenceline");
            driver.document.save(path);
            QVERIFY(driver.waitForFiles());
            const QStringList saved = texts(driver.document.chosen());
            QVERIFY(driver.open(ui::fileSource(path)));
            QCOMPARE(texts(driver.document.chosen()), saved);
        }
    }
};

QTEST_MAIN(StormTest)
#include "storm_test.moc"
