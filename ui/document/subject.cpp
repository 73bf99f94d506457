#include "ui/document/subject.h"

#include "engine/eql/landscape.h"
#include "ui/document/document.h"

namespace fenceline::ui {

std::optional<Subject> subjectOf(const Document& document) {
    const Snapshot* snapshot = document.snapshot();
    if (snapshot == nullptr || snapshot->stage != Stage::Training)
        snapshot = trainingUpTo(document.history()).get();
    if (snapshot == nullptr || snapshot->networks.empty())
        return std::nullopt;
    // Most heads retire, so the first network may have no line.
    const std::size_t first = snapshot->lines.empty() ? 0 : snapshot->lines.front().id;
    for (const std::size_t network : {document.focus().line().value_or(first), first})
        if (network < snapshot->networks.size())
            return Subject{snapshot, network};
    return Subject{snapshot, 0};
}

Tuning tuningShown(const Document& document) {
    const std::optional<Subject> subject = subjectOf(document);
    return subject && document.isRewound() ? subject->snapshot->tuning : document.state().options.tuning;
}

bool isPositiveAtRows(const Snapshot& snapshot, std::size_t network) {
    return snapshot.trainingRows[network]->sign(network) * polarLineOf(snapshot, network).offset <= 0;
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
    // A head's pulls are those of a step, so one that has only just been placed has none.
    const std::vector<HeadState>& headStates = subject->snapshot->headStates;
    if (!headStates.empty() && headStates[subject->network].border.empty())
        return std::nullopt;
    return explain(*subject->snapshot, subject->network, tuningShown(document));
}

} // namespace fenceline::ui
