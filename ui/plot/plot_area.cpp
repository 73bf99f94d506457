#include "ui/plot/plot_area.h"
#include "ui/plot/function_shade.h"

#include "ui/actions.h"
#include "ui/arrays/array_view.h"
#include "ui/document/document.h"
#include "ui/plot/flat_plot.h"
#include "ui/plot/formula_strip.h"
#include "ui/plot/law_view.h"
#include "ui/plot/pair_matrix.h"
#include "ui/plot/plot_bar.h"
#include "ui/plot/solid_plot.h"
#include "ui/plot/timeline_bar.h"

#include <QBoxLayout>
#include <QMenu>
#include <QStackedWidget>
#include <QToolBar>

namespace fenceline::ui {

PlotArea::PlotArea(Document& document, Timeline& timeline, QWidget* parent)
    : QWidget(parent), document_(document), bar_(new PlotBar(document, this)),
      flat_(new FlatPlot(document, this)), solid_(new SolidPlot(document, this)),
      stack_(new QStackedWidget(this)), solutionMenu_(new QMenu(tr("S&olutions"), this)),
      arrays_(arrayView(document, *solutionMenu_, this)),
      timeline_(new TimelineBar(document, timeline, this)) {
    stack_->addWidget(flat_);
    stack_->addWidget(solid_);
    stack_->addWidget(new PairMatrix(document, this));
    stack_->addWidget(arrays_);
    stack_->addWidget(lawView(document, this));
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    setMinimumSize(360, 260);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(bar_);
    layout->addWidget(stack_, 1);
    layout->addWidget(formulaStrip(document, this));
    layout->addWidget(timeline_);

    for (const auto signal : {&Document::columnsChanged, &Document::viewChanged, &Document::resultChanged})
        connect(&document, signal, this, &PlotArea::showPlot);
    connect(&document.focus(), &Focus::linesChanged, this, &PlotArea::showPlot);
    keepPoses();
}

bool PlotArea::showsArrays() const {
    if (const Finding* selected = document_.selectedLaw())
        return selected->law->overArrays() != nullptr;
    return !document_.data()->arrays.empty() &&
           (document_.view().showsArrays || document_.data()->points.width() == 0);
}

void PlotArea::showPlot() {
    const bool showsLaw = document_.selectedLaw() != nullptr || document_.data()->points.width() == 0;
    if (showsArrays())
        stack_->setCurrentWidget(arrays_);
    else
        stack_->setCurrentIndex(showsLaw ? stack_->count() - 1 : static_cast<int>(document_.view().mode));
    bar_->setHidden(showsLaw || showsArrays());
}

QWidget& PlotArea::plot() const {
    return *stack_->currentWidget();
}

void PlotArea::keepPoses() {
    for (const auto& [key, plot] :
         {std::pair<QString, Navigable*>{"flatPose", flat_}, {"solidPose", solid_}}) {
        connect(&document_, &Document::aboutToSave, this,
                [this, key = key, plot = plot] { document_.savedView[key] = variantList(plot->pose()); });
        connect(&document_, &Document::opened, this, [this, key = key, plot = plot] {
            const QVariantList saved = document_.savedView.value(key).toList();
            Navigable::Pose pose{};
            for (qsizetype index = 0; index < std::ssize(pose); ++index)
                pose[index] = saved.value(index).toDouble();
            if (!saved.isEmpty())
                plot->setPose(pose);
        });
    }
}

void PlotArea::addModes(QMenu& menu, QToolBar& toolBar) {
    const std::array<ActionSpec, 3> modes{{
        {"flat", tr("&2D"), "Ctrl+2", tr("Plot two columns. Drag to pan, and turn the wheel to zoom")},
        {"solid", tr("&3D"), "Ctrl+3",
         tr("Plot three columns. Drag to orbit, Shift-drag to pan, and turn the wheel to zoom")},
        {"pairs", tr("&Pairs"), "Ctrl+4", tr("Plot every pair of columns")},
    }};
    for (std::size_t index = 0; index < modes.size(); ++index) {
        const auto mode = static_cast<ViewState::Mode>(index);
        QAction* action = ui::addAction(menu, modes[index], [this, mode] {
            if (document_.selectedLaw())
                document_.focus().selectLines({});
            document_.changeView([mode](ViewState& view) {
                view.mode = mode;
                view.showsArrays = false;
                view.edgeOn.reset();
            });
            plot().setFocus();
        });
        toolBar.addAction(action);
        follow(
            action, document_,
            [this, mode] {
                const Data& shown = *document_.data();
                return ViewState::offers(mode, shown) && (shown.arrays.empty() || shown.points.width() > 0);
            },
            [this, mode] { return document_.view().mode == mode && !showsArrays(); });
    }
    QAction* arrays = ui::addAction(
        menu, {"arrays", tr("&Arrays"), "Ctrl+5", tr("Show the arrays of one row as grids")}, [this] {
            if (!showsArrays())
                document_.focus().selectLines({});
            document_.changeView([](ViewState& view) { view.showsArrays = true; });
            plot().setFocus();
        });
    toolBar.addAction(arrays);
    follow(
        arrays, document_, [this] { return !document_.data()->arrays.empty(); },
        [this] { return showsArrays(); });
    arrays->setVisible(false);
    connect(&document_, &Document::dataChanged, arrays,
            [this, arrays] { arrays->setVisible(!document_.data()->arrays.empty()); });
}

void PlotArea::addViewActions(QMenu& menu, QToolBar& toolBar) {
    addModes(menu, toolBar);
    const auto add = [&](const ActionSpec& spec, std::function<void()> act) {
        QAction* action = ui::addAction(menu, spec, std::move(act));
        toolBar.addAction(action);
        return action;
    };
    const auto hasOnePlot = [this] {
        return document_.view().mode != ViewState::Mode::Pairs && !showsArrays();
    };
    follow(add({"fit", tr("&Fit"), "Ctrl+0",
                tr("Bring all points back into view, as a double click on the plot does")},
               [this] {
                   flat_->fit();
                   solid_->fit();
               }),
           document_, hasOnePlot);
    follow(add({"edge-on", tr("&Edge-On"), "Ctrl+J", tr("Look along the selected constraint's plane")},
               [this] { lookAlong(); }),
           document_, [this] {
               const Line* line = document_.line(document_.focus().line());
               return line != nullptr && isLinear(line->constraint.form) && document_.result() != nullptr &&
                      document_.data()->points.width() >= 3;
           });
    Focus& focus = document_.focus();
    follow(add({"lasso", tr("&Lasso"), "Ctrl+L",
                tr("Draw around rows to select them. Ctrl-drag always does, and Shift adds")},
               [&focus] { focus.setTool(focus.tool() == Tool::Lasso ? Tool::Hand : Tool::Lasso); }),
           document_, hasOnePlot, [&focus] { return focus.tool() == Tool::Lasso; });
    addSwitches(menu, toolBar);
    menu.addSeparator();
    bar_->fill(menu);
}

void PlotArea::addSwitches(QMenu& menu, QToolBar& toolBar) {
    const auto add = [&](const ActionSpec& spec, bool ViewState::*isOn,
                         const std::function<bool()>& isEnabled) {
        QAction* action = ui::addAction(menu, spec, [this, isOn] {
            document_.changeView([isOn](ViewState& view) { view.*isOn = !(view.*isOn); });
        });
        follow(action, document_, isEnabled, [this, isOn] { return document_.view().*isOn; });
        return action;
    };
    const auto hasPlot = [this] { return document_.data()->points.width() > 0; };
    toolBar.addAction(add({"heads", tr("&Network Region"), "Ctrl+H",
                           tr("Outline the network's own region, as it was before refinement")},
                          &ViewState::showsHeads, [this] { return canOutlineNetwork(document_); }));
    add({"truth", tr("&Truth"), "Ctrl+Shift+T"}, &ViewState::showsTruth,
        [this] { return !document_.data()->truthShown().empty(); });
    add({"probes", tr("P&robes"), "Ctrl+Shift+B"}, &ViewState::showsProbes,
        [this] { return document_.data()->points.width() <= Probe::mostColumns; });
    add({"function", tr("Shade the Net&work's f"), "",
         tr("Shade the value that the selected line's network gives each place")},
        &ViewState::shadesFunction, [this] { return canShadeFunction(document_); });
    add({"one-line", tr("Selected Line Al&one"), "Ctrl+1"}, &ViewState::showsOneLine, hasPlot);
    add({"equal-scales", tr("E&qual Scales"), "Ctrl+="}, &ViewState::hasEqualScales, hasPlot);
    add({"legend", tr("Legend and La&bels")}, &ViewState::showsLegend, hasPlot);
}

void PlotArea::lookAlong() {
    const Constraint constraint = document_.line(document_.focus().line())->constraint;
    if (document_.view().mode == ViewState::Mode::Solid && solid_->view().shows(constraint.form)) {
        solid_->lookAlong(constraint.form);
        return;
    }
    document_.changeView([&](ViewState& view) {
        view.mode = ViewState::Mode::Flat;
        view.edgeOn = constraint;
    });
}

} // namespace fenceline::ui
