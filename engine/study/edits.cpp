#include "engine/study/edits.h"

#include "engine/data/arrays.h"
#include "engine/model/indexed.h"

namespace fenceline {
namespace {

/// Whether the law could be typed now: its columns are chosen, and are still what it takes them for.
bool fitsTable(const Law& law, const TablePart& part, const RowList& numbers) {
    // Lists of labels and tests for blanks take a column of any type.
    const auto isMistyped = [&](const Expression& whole) {
        return !whole.is(Operation::Among) && !whole.is(Operation::Blank) && !whole.is(Operation::Lookup) &&
               std::ranges::any_of(whole.operands, [&](const Expression& each) {
                   return each.isColumn() &&
                          isQuantity((*part.table)[each.column].type) == (each.type == ValueType::Text);
               });
    };
    const auto isGone = [&](const Expression& reference) {
        return findColumn(part.table->otherSheets(), reference) == nullptr;
    };
    if (!std::ranges::includes(part.columns, unitedAll(std::array{columnsOf(law)})) ||
        std::ranges::any_of(referencesOf(law), isGone))
        return false;
    if (law.overArrays() == nullptr)
        return std::ranges::none_of(law.expressions(),
                                    [&](const Expression& each) { return each.has(isMistyped); });
    std::map<std::size_t, Cell> cells;
    for (const Cell& cell : cellsIn(part, numbers))
        cells[cell.column] = cell;
    return std::ranges::all_of(law.overArrays()->cells,
                               [&](const Cell& cell) { return cells[cell.column] == cell; });
}

} // namespace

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

void Edits::release(const Result* last, const Points& points) {
    for (const Finding& finding : last ? last->findings : std::vector<Finding>())
        if (deleted.contains(finding.id) || switchedOff.contains(finding.id))
            (deleted.contains(finding.id) ? unwanted : muted)
                .push_back(points.toTable(finding.constraint.form));
    for (const Finding& finding : last ? last->laws : std::vector<Finding>())
        if (deleted.contains(finding.id) || switchedOff.contains(finding.id))
            (deleted.contains(finding.id) ? unwantedLaws : mutedLaws).push_back(*finding.law);
    // A learned constraint that is neither pinned nor named is the run's to find again.
    std::erase_if(own, [&](const Finding& finding) {
        const bool goes =
            !finding.isPinned && finding.kind != Kind::Given && finding.title.empty() && finding.note.empty();
        if (goes)
            std::erase(unwanted, finding.constraint.form);
        if (goes && finding.law != nullptr)
            std::erase(unwantedLaws, *finding.law);
        return goes;
    });
    std::erase_if(switchedOff, [](std::size_t id) { return id < firstOwnId; });
    deleted.clear();
}

void Edits::setObjective(std::optional<Objective> wanted, const Points& points) {
    objective = std::move(wanted);
    if (objective)
        objective->form = points.toTable(objective->form);
}

void Edits::suppose(std::vector<Finding> conditions, const Points& points) {
    supposed = std::move(conditions);
    for (std::size_t id = 2 * firstOwnId; Finding & condition : supposed) {
        condition.id = id++;
        condition.constraint.form = points.toTable(condition.constraint.form);
    }
}

void Edits::resume(const Result& learned, const Points& points) {
    if (learned.isRefined)
        std::erase_if(switchedOff, [](std::size_t id) { return id < firstOwnId; });
    if (learned.stopped) // The verdicts wait for a run that ends.
        return;
    for (const Finding& finding : learned.findings) {
        const Form form = points.toTable(finding.constraint.form);
        // What a run finds beside a pin of the same form is its other side.
        const auto isItsPin = [&](const Finding& mine) {
            return mine.isPinned && mine.constraint.form == form;
        };
        if (std::ranges::count(unwanted, form) > 0 && std::ranges::none_of(own, isItsPin))
            deleted.insert(finding.id);
        if (std::ranges::count(muted, form) > 0)
            switchedOff.insert(finding.id);
    }
    for (const Finding& finding : learned.laws) {
        if (std::ranges::count(unwantedLaws, *finding.law) > 0)
            deleted.insert(finding.id);
        if (std::ranges::count(mutedLaws, *finding.law) > 0)
            switchedOff.insert(finding.id);
    }
    unwantedLaws.clear();
    mutedLaws.clear();
    unwanted.clear();
    muted.clear();
}

std::vector<Finding> Edits::ownOn(const Points& points) const {
    std::vector<Finding> usable;
    for (Finding finding : own)
        if (finding.constraint.form = points.fromTable(finding.constraint.form);
            !finding.constraint.form.empty())
            usable.push_back(std::move(finding));
    return usable;
}

std::vector<Finding> Edits::lawsOn(const Points& points, const TablePart& part) const {
    std::vector<Finding> usable;
    std::ranges::copy_if(own, std::back_inserter(usable), [&](const Finding& finding) {
        return finding.law && fitsTable(*finding.law, part, points.positions());
    });
    return usable;
}

std::vector<Finding> Edits::supposedOn(const Points& points, const TablePart& part) const {
    const Edits conditions{supposed};
    std::vector<Finding> usable = conditions.ownOn(points);
    std::ranges::move(conditions.lawsOn(points, part), std::back_inserter(usable));
    std::ranges::sort(usable, {}, &Finding::id);
    for (Finding& condition : usable)
        condition.kind = Kind::Supposed;
    return usable;
}

std::vector<Law> Edits::pinnedLaws(const Points& points, const TablePart& part) const {
    std::vector<Law> pins;
    for (const Finding& finding : lawsOn(points, part))
        if (finding.isPinned && !switchedOff.contains(finding.id))
            pins.push_back(*finding.law);
    return pins;
}

std::optional<Objective> Edits::objectiveOn(const Points& points) const {
    if (!objective || points.fromTable(objective->form).empty())
        return std::nullopt;
    return Objective{points.fromTable(objective->form), objective->constant, objective->maximises};
}

std::vector<Constraint> Edits::keptOn(const Points& points) const {
    return kept ? points.fromTable(kept->constraints) : std::vector<Constraint>();
}

std::optional<Constraint> Edits::startOn(const Points& points) const {
    const std::vector<Constraint> lines =
        start ? points.fromTable(std::vector{*start}) : std::vector<Constraint>();
    return lines.empty() ? std::nullopt : std::optional(lines.front());
}

std::vector<Constraint> Edits::pinsOn(const Points& points) const {
    std::vector<Constraint> pins;
    for (const Finding& finding : ownOn(points))
        if (finding.isPinned && !switchedOff.contains(finding.id) && finding.constraint.region == 0)
            pins.push_back(finding.constraint);
    return pins;
}

} // namespace fenceline
