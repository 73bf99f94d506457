#include "ui/main_window.h"

#include "engine/report/export_formats.h"
#include "engine/samples/made_up.h"
#include "engine/samples/samples.h"
#include "ui/actions.h"
#include "ui/document/commands.h"
#include "ui/document/document.h"
#include "ui/document/timeline.h"
#include "ui/files/file_commands.h"
#include "ui/help_menu.h"
#include "ui/panels/ask_panel.h"
#include "ui/panels/bad_rows_panel.h"
#include "ui/panels/compare_panel.h"
#include "ui/panels/constraints_panel.h"
#include "ui/panels/export_panel.h"
#include "ui/panels/optimum_panel.h"
#include "ui/panels/panel_tabs.h"
#include "ui/panels/rows_panel.h"
#include "ui/panels/run_controls.h"
#include "ui/panels/slice_panel.h"
#include "ui/plot/animation.h"
#include "ui/plot/landscape_chart.h"
#include "ui/plot/loss_chart.h"
#include "ui/plot/network_diagram.h"
#include "ui/plot/plot_area.h"
#include "ui/plot/plot_bar.h"
#include "ui/plot/timeline_bar.h"
#include "ui/side_panel.h"
#include "ui/teach/lesson_player.h"
#include "ui/teach/teach_menu.h"
#include "ui/text.h"
#include "ui/theme.h"
#include "ui/widgets/message_bar.h"

#include <QActionGroup>
#include <QApplication>
#include <QBoxLayout>
#include <QDropEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QSplitter>
#include <QStatusBar>
#include <QToolBar>

namespace fenceline::ui {
namespace {

QSplitter* split(const QString& name, Qt::Orientation orientation, const QList<QWidget*>& parts,
                 const QList<int>& sizes, int growing) {
    auto* splitter = new QSplitter(orientation);
    splitter->setObjectName(name);
    for (QWidget* part : parts)
        splitter->addWidget(part);
    splitter->setStretchFactor(growing, 1);
    splitter->setSizes(sizes);
    splitter->restoreState(QSettings().value("layout/" + name).toByteArray());
    // A part of no size would have nothing left to click on. Each has its own way to be put away.
    splitter->setChildrenCollapsible(false);
    return splitter;
}

QString droppedFile(const QDropEvent& event) {
    return event.mimeData()->urls().value(0).toLocalFile();
}

} // namespace

MainWindow::MainWindow(Document& document)
    : document_(document), timeline_(new Timeline(document, this)),
      lessons_(new LessonPlayer(document, *timeline_, this)), plot_(new PlotArea(document, *timeline_, this)),
      export_(new ExportPanel(document, this)), constraints_(new ConstraintsPanel(document, this)),
      rows_(new RowsPanel(document, this)), tabs_(new PanelTabs(document, this)),
      side_(new SidePanel(document, *lessons_, this)) {
    setWindowIcon(QIcon(":/icons/fenceline.svg"));
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    setCentralWidget(makeViews());
    resize(QSize(1600, 960).boundedTo(screen()->availableSize()).expandedTo(minimumSizeHint()));
    restoreGeometry(QSettings().value("layout/window").toByteArray());

    QToolBar& toolBar = *addToolBar(tr("Tools"));
    toolBar.setMovable(false);
    toolBar.setIconSize({18, 18});
    toolBar.setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    addFileMenu(toolBar);
    addEditMenu();
    toolBar.addSeparator();
    addRunControls(document, *timeline_, *menuBar()->addMenu(tr("&Run")), toolBar);
    toolBar.addSeparator();
    addViewMenu(toolBar);
    menuBar()->addMenu(&constraints_->menu());
    menuBar()->addMenu(&rows_->menu());
    rows_->menu().addSeparator();
    rows_->menu().addMenu(&plot_->solutionMenu());
    toolBar.addSeparator();
    addTeachMenu(toolBar);
    addHelpMenu(*menuBar());
    addRunStatus(document, *statusBar());

    connect(&document, &Document::announced, this,
            [this](const QString& message) { statusBar()->showMessage(message, 4000); });
    connect(&document, &Document::savedChanged, this, [this] {
        setWindowTitle(document_.title() + "[*]");
        setWindowModified(document_.isModified());
    });
    plot_->setFocus();
}

QWidget* MainWindow::makeViews() {
    auto* views = new QWidget(this);
    auto* messages = new MessageBar(views);
    connect(&document_, &Document::problem, messages,
            [messages](const QString& message) { messages->report(message); });
    for (const auto signal : {&Document::dataChanged, &Document::optionsChanged})
        connect(&document_, signal, messages, &QWidget::hide);

    addPanels();
    QWidget* middle = split("middle", Qt::Vertical, {plot_, tabs_}, {360, 280}, 0);
    if (!QSettings().value("layout/open").toBool())
        tabs_->setRoom(PanelTabs::Size::Folded);
    auto* layout = new QVBoxLayout(views);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(messages);
    layout->addWidget(split("columns", Qt::Horizontal, {side_, middle, constraints_}, {220, 500, 280}, 1), 1);
    files_ = new FileCommands(document_, *messages, this);
    if (MessageBar* offer = files_->recoveryOffer())
        layout->insertWidget(0, offer);
    return views;
}

void MainWindow::addPanels() {
    QMenu& menu = constraints_->menu();
    menu.addSeparator();
    ui::addAction(menu, {"optimise", tr("Op&timise…"), "Ctrl+B"}, [this] {
        Q_EMIT document_.focus().panelWanted("optimise");
        tabs_->currentWidget()->setFocus();
    });
    tabs_->add("loss", tr("Loss"), new LossChart(document_, tabs_));
    tabs_->add("network", tr("Network"), new NetworkDiagram(document_, tabs_));
    tabs_->add("landscape", tr("Landscape"), new LandscapeChart(document_, tabs_));
    tabs_->add("rows", tr("Rows"), rows_);
    tabs_->add("slice", tr("Slice"), new SlicePanel(document_, tabs_));
    tabs_->add("optimise", tr("Optimise"), new OptimumPanel(document_, menu, tabs_));
    tabs_->add("compare", tr("Compare"), comparePanel(document_, menu, tabs_));
    tabs_->add("ask", tr("Ask Me"), new AskPanel(document_, rows_->menu(), tabs_));
    tabs_->add("bad-rows", tr("Bad Rows"), badRowsPanel(document_, tabs_));
    tabs_->add("exports", tr("Export"), export_);
    tabs_->setCurrentIndex(QSettings().value("layout/panel").toInt());
    // The network has nothing to show without a column of numbers.
    connect(&document_, &Document::opened, this, [this] {
        if (document_.data()->points.width() == 0 && tabs_->currentIndex() < PanelTabs::trainingTabs)
            Q_EMIT document_.focus().panelWanted("bad-rows");
    });
}

void MainWindow::rememberLayout() const {
    QSettings settings;
    settings.setValue("layout/window", saveGeometry());
    settings.setValue("layout/open", tabs_->room() != PanelTabs::Size::Folded);
    settings.setValue("layout/panel", tabs_->currentIndex());
    for (const QSplitter* splitter : centralWidget()->findChildren<QSplitter*>())
        settings.setValue("layout/" + splitter->objectName(), splitter->saveState());
}

void MainWindow::addFileMenu(QToolBar& toolBar) {
    QMenu& menu = *menuBar()->addMenu(tr("&File"));
    const auto add = [&](const ActionSpec& spec, std::function<void()> act) {
        return ui::addAction(menu, spec, std::move(act));
    };
    toolBar.addAction(add({"open", tr("&Open…"), "Ctrl+O", tr("Open a table, a point cloud or a project")},
                          [this] { files_->askToOpen(); }));
    add({"open-folder", tr("Open Fo&lder of Solutions…")}, [this] { files_->askToOpenFolder(); });
    QMenu& recent = *menu.addMenu(tr("Open &Recent"));
    recent.setObjectName("recent");
    files_->listRecentFiles(recent);
    QMenu& sampleMenu = *menu.addMenu(themedIcon("samples"), tr("S&amples"));
    sampleMenu.setObjectName("samples");
    sampleMenu.menuAction()->setToolTip(
        tr("Open one of the paper's data sets, a design problem or a made-up table"));
    for (const Sample& sample : samples())
        ui::addAction(sampleMenu, {qt(sample.name), qt(sample.title)},
                      [this, &sample] { files_->open(sampleSource(sample)); });
    sampleMenu.addSeparator();
    for (const MadeUpTable& table : madeUpTables())
        ui::addAction(sampleMenu, {qt(table.name), qt(table.title)},
                      [this, &table] { files_->open(madeUpSource(table)); });
    addMenuButton(toolBar, sampleMenu);
    add({"reading", tr("Rea&ding Options…"), "Ctrl+I"}, [this] { files_->changeReading(); });
    menu.addSeparator();
    add({"save", tr("&Save Project"), "Ctrl+S"}, [this] { files_->save(); });
    add({"save-as", tr("Save Pro&ject As…"), "Ctrl+Shift+S"}, [this] { files_->saveAs(); });
    menu.addSeparator();
    add({"export", tr("&Export Constraints…"), "Ctrl+E"}, [this] { export_->save(); });
    add({"report", tr("Save Repor&t…"), "Ctrl+Shift+H",
         tr("The laws, their exceptions and the optimum, as one HTML file")},
        [this] { export_->saveReport(); });
    addFigureCommands(menu);
    add({"check", tr("&Check New Data…"), "Ctrl+K"}, [this] { files_->checkNewData(); });
    menu.addSeparator();
    add({"quit", tr("&Quit"), "Ctrl+Q"}, [this] { close(); });
}

void MainWindow::addFigureCommands(QMenu& menu) {
    ui::addAction(menu, {"export-figure", tr("Export &Figure…"), "Ctrl+Shift+E"},
                  [this] { export_->saveFigure(plot_->plot()); });
    QMenu& views = *menu.addMenu(tr("Export a &View of Training"));
    for (int index = 0; index < PanelTabs::trainingTabs; ++index) {
        QWidget* view = tabs_->widget(index);
        QAction* action =
            ui::addAction(views, {"export-" + view->objectName(), tabs_->tabText(index) + "…"}, [this, view] {
                Q_EMIT document_.focus().panelWanted(view->objectName());
                export_->saveFigure(*view);
            });
        auto* own = new QAction(tr("Export Figure…"), view);
        connect(own, &QAction::triggered, action, &QAction::trigger);
        view->addAction(own);
        view->setContextMenuPolicy(Qt::ActionsContextMenu);
    }
    ui::addAction(menu, {"export-animation", tr("Export A&nimation…")},
                  [this] { exportAnimation(document_, *timeline_, plot_->plot()); });
}

void MainWindow::welcome() {
    auto* bar = new MessageBar(centralWidget(), MessageBar::Tone::Welcome);
    qobject_cast<QBoxLayout*>(centralWidget()->layout())->insertWidget(0, bar);
    const auto trigger = [this](const char* name) {
        return [this, name] { findChild<QAction*>(name)->trigger(); };
    };
    bar->report(tr("A small network is learning the lines that fence in these sample points. Each line is a "
                   "rule that the points keep."),
                {{tr("Start Lesson 1"), trigger("lesson-1")},
                 {tr("Another Sample"), [this] { findChild<QMenu*>("samples")->popup(QCursor::pos()); }},
                 {tr("Open a File…"), trigger("open")}});
    connect(&document_, &Document::opened, bar, [bar, isFirst = true]() mutable {
        if (!std::exchange(isFirst, false))
            bar->hide();
    });
    connect(findChild<QAction*>("present"), &QAction::triggered, bar, &QWidget::hide);
}

void MainWindow::addEditMenu() {
    QMenu& menu = *menuBar()->addMenu(tr("&Edit"));
    QAction* undo = document_.undoStack().createUndoAction(this, tr("&Undo"));
    QAction* redo = document_.undoStack().createRedoAction(this, tr("&Redo"));
    undo->setShortcut(tr("Ctrl+Z"));
    redo->setShortcuts({tr("Ctrl+Shift+Z"), tr("Ctrl+Y")});
    menu.addActions({undo, redo});
    menu.addSeparator();
    ui::addAction(menu, {"copy", tr("&Copy as Text"), "Ctrl+C"},
                  [this] { export_->copy(findExportFormat("text")); });
    ui::addAction(menu, {"copy-minizinc", tr("Copy as &MiniZinc"), "Ctrl+Shift+C"},
                  [this] { export_->copy(findExportFormat("minizinc")); });
    ui::addAction(menu, {"copy-figure", tr("Copy &Figure")}, [this] { export_->copyFigure(plot_->plot()); });
    ui::addAction(menu, {"paste", tr("&Paste Table"), "Ctrl+V"}, [this] { files_->paste(); });
    menu.addSeparator();
    ui::addAction(menu, {"reset", tr("Reset &Settings")}, [this] { resetOptions(document_); });
}

void MainWindow::addViewMenu(QToolBar& toolBar) {
    QMenu& menu = *menuBar()->addMenu(tr("&View"));
    plot_->addViewActions(menu, toolBar);
    menu.addMenu(&tabs_->menu());
    for (const auto& [spec, side] :
         {std::pair<ActionSpec, QWidget*>{{"show-settings", tr("Settin&gs"), "F3"}, side_},
          {{"show-constraints", tr("Constraint L&ist"), "F4"}, constraints_}}) {
        QAction* action = ui::addAction(menu, spec, [side = side] { side->setHidden(!side->isHidden()); });
        action->setCheckable(true);
        action->setChecked(true);
    }
    menu.addSeparator();

    auto* themes = new QActionGroup(this);
    const std::array names{tr("&System Colours"), tr("&Light"), tr("&Dark")};
    const int saved = std::clamp(QSettings().value("theme").toInt(), 0, 2);
    for (int index = 0; index < std::ssize(names); ++index) {
        QAction* action = ui::addAction(menu, {QString("theme-%1").arg(index), names[index]}, [index] {
            applyTheme(static_cast<Theme>(index));
            QSettings().setValue("theme", index);
        });
        action->setCheckable(true);
        action->setChecked(index == saved);
        themes->addAction(action);
    }
    applyTheme(static_cast<Theme>(saved));
}

void MainWindow::addTeachMenu(QToolBar& toolBar) {
    QMenu& menu = *menuBar()->addMenu(tr("&Teach"));
    fillTeachMenu(menu, toolBar, document_, *files_, *lessons_);
    plot_->bar().addDrawingTools(menu);
    menu.addSeparator();
    ui::addAction(menu, {"present", tr("Presentation &Mode"), "F5"}, [this] {
        present(!isPresenting_);
    })->setCheckable(true);
    connect(lessons_, &LessonPlayer::starting, this, &MainWindow::keepUsualLayout);
    connect(lessons_, &LessonPlayer::stepChanged, this, &MainWindow::arrange);
}

void MainWindow::keepUsualLayout() {
    if (!usualSizes_.isEmpty())
        return;
    usualSizes_ = {findChild<QSplitter*>("columns")->sizes(), findChild<QSplitter*>("middle")->sizes()};
    usualRoom_ = tabs_->room();
    wasListShown_ = !constraints_->isHidden();
}

void MainWindow::present(bool on) {
    keepUsualLayout();
    isPresenting_ = on;
    setWindowState(windowState().setFlag(Qt::WindowFullScreen, on));
    QFont font;
    if (on)
        font.setPointSizeF(QApplication::font().pointSizeF() *
                           std::clamp(screen()->size().height() / 640.0, 1.25, 1.7));
    setFont(font);
    side_->setSpare(on);
    plot_->timelineBar().showButtons(on);
    findChild<QToolBar*>()->setHidden(on);
    statusBar()->setHidden(on);
    arrange();
}

void MainWindow::arrange() {
    const bool isLesson = lessons_->lesson() != nullptr;
    const bool isTeaching = isPresenting_ || isLesson;
    constraints_->setSpare(isTeaching);
    tabs_->setSpare(isTeaching);
    plot_->bar().setSpare(isLesson);
    if (!isLesson)
        tabs_->show();

    // Teaching has its own proportions, and the user's come back after it.
    const QList splitters{findChild<QSplitter*>("columns"), findChild<QSplitter*>("middle")};
    if (usualSizes_.isEmpty())
        return;
    const auto show = [this](const char* name, bool shown) {
        if (auto* action = findChild<QAction*>(name); action->isChecked() != shown)
            action->trigger();
    };
    if (isTeaching)
        show("show-settings", true);
    show("show-constraints", isTeaching ? isLesson && lessons_->needsList() : wasListShown_);
    const int em = QFontMetrics(font()).height();
    const int side = std::min((isLesson ? 21 : 15) * em, width() * 33 / 100);
    const int right = std::min(20 * em, width() * 28 / 100);
    const QList<QList<int>> sizes =
        isTeaching ? QList<QList<int>>{{side, width() - side - (constraints_->isHidden() ? 0 : right), right},
                                       {height() * 62 / 100, height() * 30 / 100}}
                   : std::exchange(usualSizes_, {});
    for (qsizetype index = 0; index < sizes.size(); ++index)
        splitters[index]->setSizes(sizes[index]);
    if (!isLesson)
        tabs_->setRoom(isTeaching ? PanelTabs::Size::Folded : usualRoom_);
}

void MainWindow::resizeEvent(QResizeEvent* /*event*/) {
    // Buttons give up their words before any gives up its place, but not those that start a job.
    const auto* toolBar = findChild<QToolBar*>();
    for (const QAction::Priority priority : {QAction::NormalPriority, QAction::LowPriority}) {
        for (QAction* action : toolBar->actions())
            if (action->menu() == nullptr && action->objectName() != "open" &&
                action->objectName() != "learn")
                action->setPriority(priority);
        toolBar->layout()->invalidate();
        if (toolBar->sizeHint().width() <= width())
            break;
    }
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (usualSizes_.isEmpty())
        rememberLayout();
    if (mayClose_ || (!document_.isModified() && !document_.writing().isRunning()))
        return;
    event->ignore();
    files_->whenSafe([this] {
        mayClose_ = true;
        close();
    });
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFile(*event).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    files_->open(fileSource(droppedFile(*event)));
}

} // namespace fenceline::ui
