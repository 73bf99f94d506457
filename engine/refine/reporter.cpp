#include "engine/refine/reporter.h"

#include "engine/base/stop.h"
#include "engine/measure/interval.h"
#include "engine/model/number.h"
#include "engine/refine/prove.h"
#include "engine/refine/simple_numbers.h"

namespace fenceline {

Line Reporter::lineOf(const HalfSpace& side, std::size_t id) const {
    int digits = 0;
    const Term unit = weightiest(side.form, extents_);
    const Form form = decimalWriting(side.form, unit, extents_, [&](const Form&) { return ++digits == 5; });
    // Rounding turns the plane about the rows' mean, however far that is from the origin.
    const std::vector<double> means = meansOf(extents_);
    const double distance = (side.limit - valueAt(side.form, means)) / std::abs(unit.coefficient);
    return {id, upright({form, -infinity, roundTo(valueAt(form, means) + distance, decade(distance) - 3)})};
}

void Reporter::show(Stage stage, std::vector<Line> lines) {
    stopIfAsked();
    for (Line& line : lines) // A bound that still rests on a row has all of that row's digits.
        for (double* bound : {&line.constraint.lower, &line.constraint.upper})
            *bound = roundTo(*bound, decade(intervalOf(line.constraint.form, extents_).span()) - 4);
    const auto isSame = [](const Line& one, const Line& other) { return one.constraint == other.constraint; };
    if (!observer_ || std::ranges::equal(lines, shown_, isSame))
        return;
    auto snapshot = std::make_shared<Snapshot>(Snapshot{stage, epochs_, lines});
    for (const Line& line : shown_)
        if (std::ranges::count(lines, line.id, &Line::id) == 0)
            snapshot->lines.push_back({line.id, line.constraint, true});
    shown_ = std::move(lines);
    observer_(std::move(snapshot));
}

void Reporter::showSides(Stage stage, std::span<const Side> sides) {
    std::vector<Line> lines;
    for (const Finding& finding : findingsOf(isWatched() ? sides : sides.first(0)))
        lines.push_back({finding.id, finding.constraint});
    show(stage, std::move(lines));
}

} // namespace fenceline
