#include "ui/document/timeline.h"

#include "ui/document/commands.h"
#include "ui/document/document.h"

namespace fenceline::ui {

Timeline::Timeline(Document& document, QObject* parent) : QObject(parent), document_(document) {
    connect(&document, &Document::linesChanged, this, [this] {
        if (!document_.isRewound())
            replay_.stop();
        Q_EMIT changed();
    });
    connect(&document.learning(), &Learning::statusChanged, this, &Timeline::changed);
    connect(&replay_, &QTimer::timeout, this, [this] {
        show(position() + 1);
        if (document_.isRewound())
            replay_.setInterval(document_.snapshot()->stage == Stage::Training ? 16 : 400);
        else
            document_.learning().setPaused(false);
    });
}

std::size_t Timeline::end() const {
    const History& history = document_.history();
    if (history.empty() || history.front()->networks.empty())
        return 0;
    // The newest step is the present, unless a refined result has followed it.
    const bool isRefined = !document_.learning().isRunning() && history.back()->stage != Stage::Training;
    return history.size() - (isRefined ? 0 : 1);
}

std::size_t Timeline::position() const {
    const History& history = document_.history();
    const auto shown = std::ranges::find_if(
        history, [this](const auto& each) { return each.get() == document_.snapshot(); });
    return std::min<std::size_t>(document_.isRewound() ? shown - history.begin() : SIZE_MAX, end());
}

void Timeline::show(std::size_t position) {
    document_.rewind(position < end() ? document_.history()[position] : nullptr);
}

void Timeline::moveTo(std::size_t position) {
    setPaused(true);
    show(position);
}

void Timeline::stepBack() {
    moveTo(std::max<std::size_t>(position(), 1) - 1);
}

void Timeline::step() {
    if (document_.isRewound())
        return moveTo(position() + 1);
    document_.learning().step();
    if (!document_.learning().isRunning())
        learnAgain(document_);
}

bool Timeline::canPause() const {
    return document_.isRewound() || document_.learning().isRunning();
}

bool Timeline::isPaused() const {
    return document_.isRewound() ? !replay_.isActive() : document_.learning().isPaused();
}

void Timeline::playOrPause() {
    if (canPause())
        return setPaused(!isPaused());
    if (end() == 0)
        return learnAgain(document_);
    show(0);
    setPaused(false);
}

void Timeline::setPaused(bool paused) {
    replay_.stop();
    if (document_.isRewound() && !paused)
        replay_.start(16);
    else if (document_.learning().isRunning())
        document_.learning().setPaused(paused);
    Q_EMIT changed();
}

} // namespace fenceline::ui
