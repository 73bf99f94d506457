#include "engine/edits.h"

namespace fenceline {

std::size_t Edits::add(Finding finding, const Points& points) {
    finding.id = firstOwnId;
    for (const Finding& other : own)
        finding.id = std::max(finding.id, other.id + 1);
    finding.constraint.form = points.toTable(finding.constraint.form);
    switchedOff.erase(finding.id);
    return own.emplace_back(std::move(finding)).id;
}

bool Edits::isPinned(std::size_t id) const {
    return std::ranges::any_of(own,
                               [id](const Finding& finding) { return finding.id == id && finding.isPinned; });
}

void Edits::startAfresh() {
    std::erase_if(own,
                  [](const Finding& finding) { return !finding.isPinned && finding.kind != Kind::Given; });
    std::erase_if(switchedOff, [](std::size_t id) { return id < firstOwnId; });
    deleted.clear();
}

std::vector<Finding> Edits::ownOn(const Points& points) const {
    std::vector<Finding> usable;
    for (Finding finding : own)
        if (finding.constraint.form = points.fromTable(finding.constraint.form);
            !finding.constraint.form.empty())
            usable.push_back(std::move(finding));
    return usable;
}

std::optional<Objective> Edits::objectiveOn(const Points& points) const {
    if (!objective || points.fromTable(objective->form).empty())
        return std::nullopt;
    return Objective{points.fromTable(objective->form), objective->constant, objective->maximises};
}

std::vector<Constraint> Edits::keptOn(const Points& points) const {
    std::vector<Constraint> usable = kept ? kept->constraints : std::vector<Constraint>();
    for (Constraint& constraint : usable)
        constraint.form = points.fromTable(constraint.form);
    std::erase_if(usable, [](const Constraint& constraint) { return constraint.form.empty(); });
    return usable;
}

Guidance Edits::guidance(const Points& points, const RowMarks& marks) const {
    Guidance known{{}, marks.trusted};
    for (const Finding& finding : ownOn(points))
        if (finding.isPinned && !switchedOff.contains(finding.id))
            known.pinned.push_back(finding.constraint);
    return known;
}

} // namespace fenceline
