#include "ui/plot/timeline_bar.h"

#include "ui/document/document.h"
#include "ui/document/timeline.h"
#include "ui/keys.h"
#include "ui/text.h"
#include "ui/theme.h"
#include "ui/widgets/labels.h"

#include <QBoxLayout>
#include <QLabel>
#include <QSlider>
#include <QToolButton>

namespace fenceline::ui {
namespace {

/// A step of refinement takes as much of the slider as this many epochs, so that the mouse can hit it.
constexpr int refinementNotches = 14;

/// Where each position of the timeline lies on the slider.
std::vector<int> notchesOf(const Document& document, std::size_t end) {
    const History& history = document.history();
    const EpochSpan span(history);
    std::vector<int> notches;
    for (std::size_t position = 0; position <= end; ++position) {
        const bool isEpoch = position < history.size() && history[position]->stage == Stage::Training;
        notches.push_back(isEpoch ? static_cast<int>(399 * span.shareAt(history[position]->epoch))
                                  : (notches.empty() ? 400 : notches.back() + refinementNotches));
    }
    return notches;
}

QWidget* transportButtons(Timeline& timeline, QWidget* parent) {
    auto* buttons = new QWidget(parent);
    auto* row = new QHBoxLayout(buttons);
    row->setContentsMargins({});
    row->setSpacing(0);
    const auto add = [&](const QString& name, const QString& tip, const std::function<void()>& act) {
        QToolButton* button = textButton("transport-" + name, tip, buttons);
        button->setAccessibleName(tip);
        button->setIcon(themedIcon(name));
        button->setIconSize({22, 22});
        button->setAutoRaise(true);
        button->setFocusPolicy(Qt::NoFocus);
        QObject::connect(button, &QToolButton::clicked, &timeline, act);
        row->addWidget(button);
        return button;
    };
    add("back", QObject::tr("Back (Left)"), [&] { timeline.stepBack(); });
    QToolButton* play = add("learn", QObject::tr("Play or pause (Space)"), [&] { timeline.playOrPause(); });
    add("step", QObject::tr("Step (Right)"), [&] { timeline.step(); });
    QObject::connect(&timeline, &Timeline::changed, play, [play, &timeline, was = false]() mutable {
        if (const bool plays = timeline.canPause() && !timeline.isPaused();
            std::exchange(was, plays) != plays)
            play->setIcon(themedIcon(plays ? "pause" : "learn"));
    });
    buttons->hide();
    return buttons;
}

} // namespace

QString stepText(const Document& document) {
    const Snapshot* snapshot = document.snapshot();
    if (!snapshot)
        return document.learning().isRunning() ? QObject::tr("Starting…") : QObject::tr("Result");
    return qt(fenceline::stepText(*snapshot));
}

TimelineBar::TimelineBar(Document& document, Timeline& timeline, QWidget* parent)
    : QWidget(parent), buttons_(transportButtons(timeline, this)) {
    auto* slider = new QSlider(Qt::Horizontal, this);
    slider->setObjectName("timeline");
    slider->setAccessibleName(tr("Timeline"));
    slider->setToolTip(
        tr("Drag back through the epochs and the steps of refinement. Left and Right take one step."));
    slider->setPageStep(40);
    ignoreWheelUnlessFocused(slider);
    QLabel* step = quietLabel(this);
    step->setObjectName("stage");
    step->setWordWrap(false);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 0, 6, 4);
    layout->addWidget(buttons_);
    layout->addWidget(slider, 5);
    layout->addWidget(step, 2);

    connect(slider, &QSlider::valueChanged, this, [&](int notch) {
        const std::vector<int> notches = notchesOf(document, timeline.end());
        const auto nearest =
            std::ranges::min_element(notches, {}, [notch](int each) { return std::abs(each - notch); });
        timeline.moveTo(notch >= notches.back() ? timeline.end() : nearest - notches.begin());
    });
    connect(&timeline, &Timeline::changed, this, [=, &document, &timeline] {
        const std::vector<int> notches = notchesOf(document, timeline.end());
        const QSignalBlocker blocker(slider);
        slider->setEnabled(timeline.end() > 0);
        slider->setMaximum(std::max(notches.back(), document.learning().isRunning() ? 399 : 0));
        if (!slider->isSliderDown())
            slider->setValue(notches[timeline.position()]);
        step->setText(stepText(document) + (document.learning().isPaused() ? tr(", paused") : QString()));
    });
}

} // namespace fenceline::ui
