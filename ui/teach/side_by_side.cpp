#include "ui/teach/side_by_side.h"

#include "ui/document/commands.h"
#include "ui/document/timeline.h"
#include "ui/panels/option_editor.h"
#include "ui/plot/flat_plot.h"
#include "ui/plot/solid_plot.h"
#include "ui/plot/timeline_bar.h"
#include "ui/teach/measures.h"
#include "ui/widgets/labels.h"

#include <QBoxLayout>
#include <QLabel>
#include <QShortcut>

namespace fenceline::ui {
namespace {

QString scoreOf(const Document& document) {
    if (document.result() == nullptr)
        return {};
    return withMeasures(
        document.data()->truthShown().empty()
            ? QObject::tr("Constraints: {lines}. Rows outside: {outside}.")
            : QObject::tr("True edges found: {edges}. Overlap: {overlap}%. Rows outside: {outside}."),
        document);
}

QWidget* sideOf(Document& document, bool isSolid, QWidget* parent) {
    auto* side = new QWidget(parent);
    auto* settings = new QHBoxLayout;
    for (const auto& keys : {std::array{"method", "gamma", "mask"}, {"alpha1", "alpha2", "alpha3"}}) {
        auto* group = new QWidget(side);
        auto* grid = new QGridLayout(group);
        grid->setContentsMargins(4, 0, 4, 0);
        grid->setVerticalSpacing(1);
        for (const char* key : keys)
            addOptionEditor(*grid, findOption(key), document);
        settings->addWidget(group, 1, Qt::AlignBottom);
    }
    QLabel* score = plainLabel(side);
    score->setObjectName("score");
    score->setWordWrap(false);
    QObject::connect(&document, &Document::resultChanged, score,
                     [score, &document] { score->setText(scoreOf(document)); });
    QObject::connect(&document, &Document::problem, score, &QLabel::setText);
    auto* layout = new QVBoxLayout(side);
    layout->setContentsMargins({});
    layout->addLayout(settings);
    layout->addWidget(
        isSolid ? new SolidPlot(document, side) : static_cast<QWidget*>(new FlatPlot(document, side)), 1);
    layout->addWidget(score);
    return side;
}

} // namespace

SideBySide::SideBySide(const Document& original, const std::array<Options, 2>& options, QWidget* parent)
    : QDialog(parent), views_(new QWidget(this)) {
    setObjectName("side-by-side-window");
    setWindowTitle(tr("Side by Side"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(parent->size() * 0.98);
    auto& [follower, leader] = documents;
    auto* timeline = new Timeline(leader, views_);
    auto* bar = new TimelineBar(leader, *timeline, views_);
    bar->showButtons(true);
    const Data& rows = *original.data();
    ViewState view = original.view();
    view.mode = view.mode == ViewState::Mode::Solid ? view.mode : ViewState::Mode::Flat;
    view.showsLegend = false;
    auto* grid = new QGridLayout(views_);
    grid->setHorizontalSpacing(14);
    grid->addWidget(bar, 1, 0, 1, 2);
    (new QVBoxLayout(this))->addWidget(views_);
    layout()->setContentsMargins({});

    leader.learning().setSeconds(original.learning().seconds());
    for (int side = 0; side < 2; ++side) {
        grid->addWidget(sideOf(documents[side], view.mode == ViewState::Mode::Solid, views_), 0, side);
        grid->setColumnStretch(side, 1);
        Project project{rows.source.title.toStdString(), rows.table, rows.columns, options[side]};
        std::tie(project.marks, project.truth, project.others) =
            std::tie(rows.marks, rows.truth, rows.others);
        view.write(project.view, rows.points);
        documents[side].adopt({.isExperiment = true}, project);
        connect(&documents[side], &Document::linesChanged, this, &SideBySide::keepInStep,
                Qt::QueuedConnection);
    }
    connect(&follower, &Document::optionsChanged, this, [this] { learnAgain(documents[1]); });
    new QShortcut(Qt::Key_Space, views_, timeline, &Timeline::playOrPause);
    new QShortcut(Qt::Key_Left, views_, timeline, &Timeline::stepBack);
    new QShortcut(Qt::Key_Right, views_, timeline, &Timeline::step);
    setFocus();
}

SideBySide::~SideBySide() {
    delete views_; // Before the documents that they show.
}

void SideBySide::keepInStep() {
    auto& [follower, leader] = documents;
    const Snapshot* now = leader.snapshot();
    const bool isOver = now == nullptr && !leader.learning().isRunning();
    follower.rewind(isOver ? nullptr : trainingUpTo(follower.history(), now ? now->epoch : 1));
}

} // namespace fenceline::ui
