#include "ui/document/subject.h"

#include "ui/document/document.h"

namespace fenceline::ui {

std::optional<Subject> subjectOf(const Document& document) {
    const Snapshot* snapshot = document.snapshot();
    if (snapshot == nullptr || snapshot->stage != Stage::Training) {
        const History& history = document.history();
        const auto latest = std::find_if(history.rbegin(), history.rend(),
                                         [](const auto& each) { return each->stage == Stage::Training; });
        snapshot = latest == history.rend() ? nullptr : latest->get();
    }
    if (snapshot == nullptr || snapshot->networks.empty())
        return std::nullopt;
    // Most heads retire, so the first network may have no line.
    const std::size_t first = snapshot->lines.empty() ? 0 : snapshot->lines.front().id;
    for (const std::size_t network : {document.focus().line().value_or(first), first})
        if (network < snapshot->networks.size())
            return Subject{snapshot, network};
    return Subject{snapshot, 0};
}

std::optional<Explanation> explanationOf(const Document& document) {
    const std::optional<Subject> subject = subjectOf(document);
    const Line* line = document.line(document.focus().line());
    const auto isShown = [&](const Line& own) {
        return own.id == line->id && own.constraint == line->constraint;
    };
    if (!subject || line == nullptr || line->id != subject->network || document.refined() != nullptr ||
        std::ranges::none_of(subject->snapshot->lines, isShown))
        return std::nullopt;
    return explain(*subject->snapshot, subject->network, document.state().options.tuning);
}

} // namespace fenceline::ui
