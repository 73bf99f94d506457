#include "engine/study/typed.h"
#include "tests/bench/bench.h"
#include "tests/bench/timed_application.h"
#include "tests/ui/driver.h"
#include "ui/document/commands.h"
#include "ui/plot/flat_plot.h"
#include "ui/plot/solid_plot.h"

#include <QMenu>
#include <QTableView>
#include <QTimer>

#include <fmt/format.h>

#include <map>

namespace fenceline::bench {
namespace {

using test::Driver;

/// Does it within an event, as a user's action is, and lets the window paint.
void act(const std::function<void()>& action, int milliseconds = 1) {
    QEventLoop loop;
    QTimer::singleShot(0, &loop, [&] {
        action();
        QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
    });
    loop.exec();
}

void finish(Driver& driver) {
    while (driver.document.loading().isRunning() || driver.document.learning().isRunning() ||
           driver.document.writing().isRunning() || driver.document.isOptimising())
        act([] {}, 20);
    act([] {}, 40);
}

void printFrame(std::string_view title, const std::function<void()>& work) {
    TimedApplication::takeFrames();
    work();
    const std::vector<double> frames = TimedApplication::takeFrames();
    fmt::print("| {} | {:.1f} ms | {:.1f} ms |\n", title, percentile(frames, 50), percentile(frames, 95));
}

void dragInCircles(QWidget* surface) {
    const QPoint start = surface->rect().center();
    act([&] { QTest::mousePress(surface, Qt::LeftButton, {}, start); });
    for (int step = 0; step < 200; ++step)
        act([&] {
            Driver::move(surface, start + 60 * QPointF(std::sin(step / 9.0), std::cos(step / 9.0)),
                         Qt::LeftButton);
        });
    QTest::mouseRelease(surface, Qt::LeftButton);
}

void trigger(Driver& driver, const char* name) {
    act([&] { driver.find<QAction>(name)->trigger(); });
}

/// The longest frame from each action until the window is at rest again.
class Stalls {
public:
    explicit Stalls(Driver& driver) : driver_(driver) {}

    void time(const QString& name, const std::function<void()>& action, int milliseconds = 1) {
        TimedApplication::takeFrames();
        act(action, milliseconds);
        driver_.document.learning().setPaused(false);
        driver_.document.learning().setEndless(false);
        finish(driver_);
        longest[name] = std::max(longest[name], std::ranges::max(TimedApplication::takeFrames()));
        for (QDialog* dialog : driver_.window.findChildren<QDialog*>())
            dialog->reject();
        driver_.settle();
    }

    /// Each command of the menus in turn, with a line and many rows selected. Edits are undone again.
    void timeCommands(const QMenu& menu) {
        ui::Document& document = driver_.document;
        for (QAction* action : menu.actions()) {
            time("Select", [&] {
                document.focus().selectLines({document.lines().at(0).id});
                document.focus().selectRows(firstRows(document.data()->table->rows() / 10));
            });
            const int before = document.undoStack().index();
            if (action->menu() != nullptr)
                timeCommands(*action->menu());
            else if (action->isEnabled() && !action->isSeparator())
                time(action->iconText(), [action] { action->trigger(); });
            if (QStringList{"enlarge", "show-settings", "show-constraints"}.contains(action->objectName()))
                time(action->iconText(), [action] { action->trigger(); });
            if (document.undoStack().index() > before)
                time("Undo", [&] { document.undoStack().undo(); });
        }
    }

    std::map<QString, double> longest;

private:
    Driver& driver_;
};

void timeGestures(Stalls& stalls, Driver& driver) {
    ui::Document& document = driver.document;
    trigger(driver, "flat");
    trigger(driver, "panel");
    QWidget* plot = driver.shown<ui::FlatPlot>()->viewport();
    const QRectF box = QRectF(plot->rect()).adjusted(150, 90, -150, -90);
    const auto send = [plot](QEvent::Type type, QPointF place, Qt::KeyboardModifiers modifiers) {
        QMouseEvent event(type, place, place, Qt::LeftButton, Qt::LeftButton, modifiers);
        QApplication::sendEvent(plot, &event);
    };
    stalls.time(
        "Hover over a row", [&] { Driver::move(plot, box.center()); }, 200);
    act([&] { send(QEvent::MouseButtonPress, box.topLeft(), Qt::ControlModifier); });
    for (const QPointF corner : QPolygonF(box))
        act([&] { send(QEvent::MouseMove, corner, Qt::ControlModifier); });
    stalls.time("Lasso rows", [&] { send(QEvent::MouseButtonRelease, box.topLeft(), Qt::ControlModifier); });
    stalls.time(
        "Sort rows by a column",
        [&] { driver.find<QTableView>("row-table")->sortByColumn(3, Qt::DescendingOrder); }, 600);
    stalls.time("Type a constraint", [&] {
        ui::giveConstraints(document, parseConstraints("x0 + x1 <= 30").constraints, std::nullopt);
    });
    stalls.time("Optimise", [&] { ui::setObjective(document, Objective{{{0, 1}, {2, 1}}}); });
    stalls.time("Suppose",
                [&] { ui::setConditions(document, typedConditions("x1 <= 3", document.data()->study)); });
    stalls.time("Paint rows", [&] { ui::addRows(document, test::Rows{{1, 9, 1}}); });
    stalls.time("Erase rows", [&] { ui::removeRows(document, {5, 50, 500}); });
    stalls.time("Answer a question", [&] { ui::addExample(document, {1, 1, 20}, false); });
    stalls.time("Save", [&] { document.save(driver.folder.filePath("large.fenceline")); });
    stalls.time("Open a project", [&] { document.open(ui::fileSource(document.projectPath())); });
    stalls.time("Choose columns", [&] { ui::setColumns(document, {0, 1}); });
    stalls.time("Learn by the paper's method",
                [&] { ui::setOption(document, findOption("method"), "paper"); });
    stalls.time("Show the paper's loss on a line", [&] { document.focus().selectLines({0}); });
    stalls.time("Show the paper's landscape", [&] { driver.find<QAction>("show-landscape")->trigger(); });
}

double residentMegabytes() {
    QFile status("/proc/self/status");
    if (!status.open(QIODevice::ReadOnly))
        return NAN;
    return QString(status.readAll()).section("VmRSS:", 1).simplified().section(' ', 0, 0).toDouble() * 1024 /
           1e6;
}

} // namespace

void showFirstPlot() {
    ui::Document document;
    ui::MainWindow window(document);
    document.open(ui::sampleSource(samples().front()));
    window.show();
    while (document.data() == nullptr)
        act([] {});
    window.repaint();
}

void printFrames(const Setup& setup) {
    fmt::print("\nStart to first plot: {:.2f} s\n",
               bestSeconds(5, [] { test::run(QApplication::applicationFilePath(), {"--first-plot"}); }));
    fmt::print("\n| Frame | Median | 95th percentile |\n| --- | --- | --- |\n");
    Driver driver("Normal");
    const auto train = [&] {
        trigger(driver, "learn");
        finish(driver);
    };
    driver.open(ui::fileSource(csvFile(setup, cubeTable(1'000'000, setup.seed))));
    printFrame("1,000,000 points, training in 3D", train);
    printFrame("1,000,000 points, orbiting in 3D", [&] { dragInCircles(driver.shown<ui::SolidPlot>()); });
    trigger(driver, "flat");
    printFrame("1,000,000 points, training in 2D", train);
    printFrame("1,000,000 points, panning in 2D",
               [&] { dragInCircles(driver.shown<ui::FlatPlot>()->viewport()); });

    driver.open(ui::fileSource(csvFile(setup, randomTable(100'000, 12, setup.seed))));
    trigger(driver, "pairs");
    printFrame("Pairs of 100,000 x 12, training", train);
    printFrame("Pairs of 100,000 x 12, resizing", [&] {
        for (int step = 0; step < 40; ++step)
            act([&] { driver.window.resize(1340 - 4 * step, 720); });
    });
}

void printStalls(const Setup& setup) {
    Driver driver;
    Stalls stalls(driver);
    const QString path = csvFile(setup, cubeTable(1'000'000, setup.seed));
    stalls.time("Open a table", [&] { driver.document.open(ui::fileSource(path)); });
    for (const QMenu* menu : driver.window.findChildren<QMenu*>())
        if (QStringList{"Edit", "Run", "View", "Constraints", "Rows"}.contains(
                menu->menuAction()->iconText()))
            stalls.timeCommands(*menu);
    timeGestures(stalls, driver);

    std::vector<std::pair<double, QString>> ranked;
    for (const auto& [name, milliseconds] : stalls.longest)
        ranked.emplace_back(milliseconds, name);
    std::ranges::sort(ranked, std::greater());
    fmt::print("\n| The slowest of {} actions at 1,000,000 x 3 | Longest stall |\n| --- | --- |\n",
               ranked.size());
    for (const auto& [milliseconds, name] : std::span(ranked).first(8))
        fmt::print("| {} | {:.0f} ms |\n", name.toStdString(), milliseconds);
    fmt::print("| Each of the others, at most | {:.0f} ms |\n", ranked.at(8).first);
}

void printEndurance(const Setup& setup) {
    // At the normal pace, an hour holds about 600 runs.
    fmt::print("\n| Runs of the cube | The window's memory |\n| --- | --- |\n");
    Driver driver;
    driver.open(ui::fileSource(csvFile(setup, cubeTable(2000, setup.seed))));
    for (int run = 1; run <= 600; ++run) {
        act([&] { driver.document.edit("Learn", driver.document.state().relearning()); });
        finish(driver);
        TimedApplication::takeFrames();
        if (run % 200 == 0)
            fmt::print("| {} | {:.0f} MB |\n", run, residentMegabytes());
    }
}

} // namespace fenceline::bench
