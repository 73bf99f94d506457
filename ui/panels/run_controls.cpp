#include "ui/panels/run_controls.h"

#include "engine/model/number.h"
#include "ui/actions.h"
#include "ui/document/commands.h"
#include "ui/document/document.h"
#include "ui/document/timeline.h"
#include "ui/text.h"

#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QProgressBar>
#include <QStatusBar>
#include <QToolBar>

namespace fenceline::ui {
namespace {

QComboBox* speedBox(Learning& learning, QWidget* parent) {
    auto* speed = new QComboBox(parent);
    speed->setObjectName("speed");
    speed->setAccessibleName(QObject::tr("Speed"));
    speed->setToolTip(QObject::tr("How fast a run is played. The result is the same at every speed."));
    speed->setFocusPolicy(Qt::TabFocus);
    speed->addItem(QObject::tr("Slow"), 20.0);
    speed->addItem(QObject::tr("Normal"), 4.0);
    speed->addItem(QObject::tr("Fast"), 1.0);
    speed->addItem(QObject::tr("Instant"), 0.0);
    QObject::connect(speed, &QComboBox::currentIndexChanged, &learning,
                     [speed, &learning] { learning.setSeconds(speed->currentData().toDouble()); });
    speed->setCurrentIndex(1);
    return speed;
}

} // namespace

void addRunControls(Document& document, Timeline& timeline, QMenu& menu, QToolBar& toolBar) {
    Learning& learning = document.learning();
    QAction* learn =
        addAction(menu,
                  {"learn", QObject::tr("&Learn"), "Ctrl+R",
                   QObject::tr("Learn again from the same starting weights, with the present settings")},
                  [&] {
                      learning.setPaused(false);
                      learnAgain(document);
                  });
    QAction* reseed =
        addAction(menu, {"reseed", QObject::tr("Learn from &New Weights"), "Ctrl+Shift+N"}, [&] {
            learning.setPaused(false);
            setOption(document, findOption("seed"), document.state().options.seed + 1U);
        });
    QAction* endless = addAction(menu,
                                 {"endless", QObject::tr("&Endless"), "Ctrl+8",
                                  QObject::tr("Train on without end. Switch it off to get the result")},
                                 [&] {
                                     learning.setEndless(!learning.isEndless());
                                     if (learning.isEndless() && !learning.canRetune())
                                         trainOn(document);
                                 });
    QAction* pause = addAction(
        menu, {"pause", QObject::tr("&Pause"), "Space", QObject::tr("Pause, resume, or play a run again")},
        [&] { timeline.playOrPause(); });
    QAction* back = addAction(menu, {"back", QObject::tr("&Back"), "Left", QObject::tr("Go back one step")},
                              [&] { timeline.stepBack(); });
    QAction* step =
        addAction(menu, {"step", QObject::tr("S&tep"), "Right", QObject::tr("Take one step and pause")},
                  [&] { timeline.step(); });
    QAction* stop =
        addAction(menu,
                  {"stop", QObject::tr("&Stop"), "Esc",
                   QObject::tr("Stop reading, or stop learning and keep the lines as they stand")},
                  [&] {
                      if (document.loading().isRunning())
                          return document.loading().cancel();
                      document.rewind(nullptr);
                      learning.stop();
                  });
    pause->setCheckable(true);
    endless->setCheckable(true);
    toolBar.addActions({learn, endless, pause, back, step, stop});
    toolBar.addWidget(speedBox(learning, &toolBar));

    const auto update = [=, &document, &timeline] {
        for (QAction* action : {learn, reseed, endless, pause, step})
            action->setEnabled(document.data() != nullptr);
        endless->setChecked(document.learning().isEndless());
        pause->setChecked(timeline.isPaused());
        back->setEnabled(timeline.position() > 0);
        stop->setEnabled(timeline.canPause() || document.loading().isRunning());
    };
    QObject::connect(&timeline, &Timeline::changed, &menu, update);
    QObject::connect(&document.loading(), &Loading::statusChanged, &menu, update);
    update();
}

void addRunStatus(Document& document, QStatusBar& statusBar) {
    auto* size = new QLabel(&statusBar);
    auto* stage = new QLabel(&statusBar);

    auto* progress = new QProgressBar(&statusBar);
    progress->setAccessibleName(QObject::tr("Progress"));
    progress->setTextVisible(false);
    progress->setFixedSize(180, 10);
    size->setIndent(8);
    statusBar.addWidget(size);
    statusBar.addPermanentWidget(stage);
    statusBar.addPermanentWidget(progress);

    QObject::connect(&document, &Document::dataChanged, size, [size, &document] {
        const Points& points = document.data()->points;
        size->setText(qt(counted(points.rows(), "row") + ", " +
                         counted(document.data()->study.part.columns.size(), "column")));
    });
    const auto update = [=, &document] {
        const Snapshot* snapshot = document.learning().snapshot();
        const QString learning = document.learning().isRunning() ? QObject::tr("Learning…") : QString();
        stage->setText(document.loading().isRunning() ? QObject::tr("Reading…") : learning);
        progress->setVisible(!stage->text().isEmpty());
        const double trained = snapshot ? EpochSpan(document.history()).shareAt(snapshot->epoch) : 0;
        progress->setValue(
            static_cast<int>(100 * (document.loading().isRunning() ? document.loading().share() : trained)));
    };
    // Queued, since a progress bar paints the window at once, and the document may be halfway through a
    // change.
    QObject::connect(&document.learning(), &Learning::statusChanged, stage, update, Qt::QueuedConnection);
    QObject::connect(&document.learning(), &Learning::advanced, stage, update, Qt::QueuedConnection);
    QObject::connect(&document.loading(), &Loading::statusChanged, stage, update, Qt::QueuedConnection);
    update();
}

} // namespace fenceline::ui
