#include "ui/document/history.h"

namespace fenceline::ui {

EpochSpan::EpochSpan(const History& history) {
    if (const auto latest = trainingUpTo(history)) {
        first = history.front()->epoch;
        last = std::max(latest->epoch, latest->lastEpoch);
    }
}

double EpochSpan::shareAt(std::size_t epoch) const {
    return static_cast<double>(std::clamp(epoch, first, last) - first) /
           static_cast<double>(std::max<std::size_t>(last - first, 1));
}

std::shared_ptr<const Snapshot> trainingUpTo(const History& history, std::size_t epoch) {
    const auto found = std::find_if(history.rbegin(), history.rend(), [epoch](const auto& each) {
        return each->stage == Stage::Training && each->epoch <= epoch;
    });
    return found == history.rend() ? nullptr : *found;
}

std::size_t bytesOf(const Snapshot& snapshot) {
    std::size_t bytes = sizeof(Snapshot) + snapshot.losses.size() * sizeof(LossTerms) +
                        snapshot.probes.size() * sizeof(Probe);
    for (const Line& line : snapshot.lines)
        bytes += sizeof(Line) + line.constraint.form.capacity() * sizeof(Term);
    for (const Network& network : snapshot.networks)
        bytes += sizeof(Network) + network.parameters.size() * sizeof(double);
    return bytes;
}

bool HistoryKeeper::isOffBeat(const Snapshot& snapshot) const {
    return snapshot.stage == Stage::Training && (snapshot.epoch - 1) % spacing_ != 0;
}

void HistoryKeeper::add(std::shared_ptr<const Snapshot> snapshot) {
    // An epoch between the beats is only there for as long as it is the latest.
    if (snapshot->stage == Stage::Training && !history_.empty() && isOffBeat(*history_.back())) {
        bytes_ -= bytesOf(*history_.back());
        history_.pop_back();
    }
    bytes_ += bytesOf(*snapshot);
    history_.push_back(std::move(snapshot));
    const std::size_t latest = history_.back()->epoch;
    while ((history_.size() > mostSteps || bytes_ > mostBytes) && spacing_ < latest) {
        spacing_ *= 2;
        std::erase_if(history_, [&](const auto& each) {
            const bool goes = isOffBeat(*each) && each->epoch != latest;
            bytes_ -= goes ? bytesOf(*each) : 0;
            return goes;
        });
    }
}

History lossesOnly(const History& history) {
    History losses;
    for (const auto& snapshot : history)
        if (snapshot->stage == Stage::Training)
            losses.push_back(std::make_shared<const Snapshot>(
                Snapshot{.epoch = snapshot->epoch, .losses = snapshot->losses}));
    return losses;
}

} // namespace fenceline::ui
