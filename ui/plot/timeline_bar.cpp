#include "ui/plot/timeline_bar.h"

#include "ui/document/document.h"
#include "ui/document/timeline.h"
#include "ui/keys.h"
#include "ui/text.h"
#include "ui/widgets/labels.h"

#include <QBoxLayout>
#include <QLabel>
#include <QSlider>

namespace fenceline::ui {
namespace {

/// A step of refinement takes as much of the slider as this many epochs, so that the mouse can hit it.
constexpr int refinementNotches = 14;

QString stepText(const Document& document) {
    const Snapshot* snapshot = document.snapshot();
    if (!snapshot)
        return document.learning().isRunning() ? QObject::tr("Starting…") : QObject::tr("Result");
    return qt(fenceline::stepText(*snapshot, document.state().options.epochs));
}

/// Where each position of the timeline lies on the slider.
std::vector<int> notchesOf(const Document& document, std::size_t end) {
    const History& history = document.history();
    std::vector<int> notches;
    for (std::size_t position = 0; position <= end; ++position) {
        const bool isEpoch = position < history.size() && history[position]->stage == Stage::Training;
        notches.push_back(
            isEpoch ? static_cast<int>(400 * (history[position]->epoch - 1) / document.state().options.epochs)
                    : (notches.empty() ? 400 : notches.back() + refinementNotches));
    }
    return notches;
}

} // namespace

QWidget* timelineBar(Document& document, Timeline& timeline, QWidget* parent) {
    auto* bar = new QWidget(parent);
    auto* slider = new QSlider(Qt::Horizontal, bar);
    slider->setObjectName("timeline");
    slider->setAccessibleName(QObject::tr("Timeline"));
    slider->setToolTip(QObject::tr(
        "Drag back through the epochs and the steps of refinement. Left and Right take one step."));
    slider->setPageStep(40);
    ignoreWheelUnlessFocused(slider);
    QLabel* step = quietLabel(bar);
    step->setObjectName("stage");
    step->setWordWrap(false);
    auto* layout = new QHBoxLayout(bar);
    layout->setContentsMargins(12, 0, 6, 4);
    layout->addWidget(slider, 5);
    layout->addWidget(step, 2);

    QObject::connect(slider, &QSlider::valueChanged, bar, [&](int notch) {
        const std::vector<int> notches = notchesOf(document, timeline.end());
        const auto nearest =
            std::ranges::min_element(notches, {}, [notch](int each) { return std::abs(each - notch); });
        timeline.moveTo(notch >= notches.back() ? timeline.end() : nearest - notches.begin());
    });
    QObject::connect(&timeline, &Timeline::changed, bar, [=, &document, &timeline] {
        const std::vector<int> notches = notchesOf(document, timeline.end());
        const QSignalBlocker blocker(slider);
        slider->setEnabled(timeline.end() > 0);
        slider->setMaximum(std::max(notches.back(), document.learning().isRunning() ? 399 : 0));
        if (!slider->isSliderDown())
            slider->setValue(notches[timeline.position()]);
        step->setText(stepText(document));
    });
    return bar;
}

} // namespace fenceline::ui
