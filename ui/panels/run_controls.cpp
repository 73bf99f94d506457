#include "ui/panels/run_controls.h"

#include "engine/model/number.h"
#include "ui/actions.h"
#include "ui/document/commands.h"
#include "ui/document/document.h"
#include "ui/text.h"

#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QProgressBar>
#include <QStatusBar>
#include <QToolBar>

namespace fenceline::ui {
namespace {

QString stageText(const Document& document) {
    if (document.loading().isRunning())
        return QObject::tr("Reading…");
    const Learning& learning = document.learning();
    if (!learning.snapshot())
        return learning.isRunning() ? QObject::tr("Starting…") : QString();
    const std::array stages{QObject::tr("Training, epoch %1 of %2")
                                .arg(learning.snapshot()->epoch)
                                .arg(document.state().options.epochs),
                            QObject::tr("Seating the heads on the edges"),
                            QObject::tr("Keeping the lines that pay"),
                            QObject::tr("Centring the lines on their edges"),
                            QObject::tr("Searching the gaps"),
                            QObject::tr("Snapping to simple numbers"),
                            QObject::tr("Searching for short rules"),
                            QObject::tr("Rounding and proving the bounds")};
    const QString& stage = stages.at(static_cast<std::size_t>(learning.snapshot()->stage));
    return learning.isPaused() ? QObject::tr("%1 (paused)").arg(stage) : stage;
}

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

void addRunControls(Document& document, QMenu& menu, QToolBar& toolBar) {
    Learning& learning = document.learning();
    QAction* learn = addAction(
        menu, {"learn", QObject::tr("&Learn"), "Ctrl+R", QObject::tr("Learn again from the start")}, [&] {
            learning.setPaused(false);
            learnAgain(document);
        });
    QAction* pause =
        addAction(menu, {"pause", QObject::tr("&Pause"), "Space", QObject::tr("Pause or resume")},
                  [&] { learning.setPaused(!learning.isPaused()); });
    QAction* step =
        addAction(menu, {"step", QObject::tr("S&tep"), "Right", QObject::tr("Take one step and pause")}, [&] {
            learning.step();
            if (!learning.isRunning())
                learnAgain(document);
        });
    QAction* stop =
        addAction(menu,
                  {"stop", QObject::tr("&Stop"), "Esc",
                   QObject::tr("Stop reading, or stop learning and keep the lines as they stand")},
                  [&] { document.loading().isRunning() ? document.loading().cancel() : learning.stop(); });
    pause->setCheckable(true);
    toolBar.addActions({learn, pause, step, stop});
    toolBar.addWidget(speedBox(learning, &toolBar));

    const auto update = [=, &document, &learning] {
        learn->setEnabled(document.data() != nullptr);
        step->setEnabled(document.data() != nullptr);
        pause->setEnabled(learning.isRunning());
        pause->setChecked(learning.isPaused());
        stop->setEnabled(learning.isRunning() || document.loading().isRunning());
    };
    QObject::connect(&learning, &Learning::statusChanged, &menu, update);
    QObject::connect(&document.loading(), &Loading::statusChanged, &menu, update);
    update();
}

void addRunStatus(Document& document, QStatusBar& statusBar) {
    auto* size = new QLabel(&statusBar);
    auto* stage = new QLabel(&statusBar);
    stage->setObjectName("stage");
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
        size->setText(qt(counted(points.rows(), "row") + ", " + counted(points.width(), "column")));
    });
    const auto update = [=, &document] {
        const Snapshot* snapshot = document.learning().snapshot();
        stage->setText(stageText(document));
        progress->setVisible(!stage->text().isEmpty());
        const double trained = snapshot ? static_cast<double>(snapshot->epoch) /
                                              static_cast<double>(document.state().options.epochs)
                                        : 0;
        progress->setValue(
            static_cast<int>(100 * (document.loading().isRunning() ? document.loading().share() : trained)));
    };
    QObject::connect(&document.learning(), &Learning::statusChanged, stage, update);
    QObject::connect(&document.learning(), &Learning::advanced, stage, update);
    QObject::connect(&document.loading(), &Loading::statusChanged, stage, update);
    update();
}

} // namespace fenceline::ui
