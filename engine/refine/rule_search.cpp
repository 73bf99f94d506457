#include "engine/refine/rule_search.h"

#include "engine/base/parallel.h"
#include "engine/refine/edges.h"
#include "engine/refine/envelopes.h"
#include "engine/refine/laws.h"

namespace fenceline {
namespace {

class Selection {
public:
    Selection(RowSet& rows, Shuffled shuffled, Reporter& reporter)
        : rows_(rows), shuffled_(std::move(shuffled)), reporter_(reporter) {}

    std::vector<Side> sides;

    void take(Side side) {
        if (std::ranges::count(sides, side.form, &Side::form) > 0)
            return;
        if (side.origin == Origin::RuleSearch)
            side.id = reporter_.newId();
        shuffled_.apply(side.form, side.limit + rows_.noise(side.form));
        if (side.isLaw)
            setAsideExceptions(side);
        else if (side.origin == Origin::RuleSearch)
            rows_.setAside(straysBeyondTail(side.form, rows_));
        sides.push_back(std::move(side));
    }

    /// Takes the best candidate for as long as one refuses this share of what is left, up to `most` of them.
    void takeBest(std::vector<Side> candidates, double leastShare, std::size_t most) {
        for (; most > 0 && !candidates.empty(); --most) {
            std::vector<double> merits(candidates.size());
            parallelFor(merits.size(),
                        [&](std::size_t index) { merits[index] = merit(candidates[index], leastShare); });
            const std::size_t best = std::ranges::max_element(merits) - merits.begin();
            if (merits[best] == 0)
                return;
            take(lengthened(candidates[best], rows_, shuffled_));
            std::vector<Side> rest;
            for (std::size_t index = 0; index < candidates.size(); ++index)
                if (index != best && merits[index] > 0)
                    rest.push_back(std::move(candidates[index]));
            candidates = std::move(rest);
        }
    }

private:
    /// Short rules are much easier to read, so each further term must refuse much more.
    double merit(const Side& side, double leastShare) const {
        const std::size_t count = rows_.cells().rows.size();
        const double share = shuffled_.refusedOfRest(side.form, side.limit + rows_.noise(side.form));
        const double gain = gainOf(share, count);
        return share >= leastShare && gain > price(side.form.size(), count)
                   ? gain / std::pow(1.6, side.form.size())
                   : 0;
    }

    void setAsideExceptions(Side& law) {
        std::vector<std::size_t> exceptions;
        const std::vector<RankedRow> top = rows_.top(law.form, rows_.count() / 50 + 2);
        for (const RankedRow& row : top)
            if (row.height > law.limit + rows_.noise(law.form))
                exceptions.push_back(row.row);
        // The rows beyond the sample may prove it wrong.
        law.isLaw =
            exceptions.empty() ||
            (!rows_.keepsAll() &&
             std::ranges::none_of(exceptions, [&](std::size_t row) { return rows_.isTrusted(row); }) &&
             rows_.strayCount() + exceptions.size() < rows_.count() / 50 + 1);
        if (law.isLaw)
            rows_.setAside(exceptions);
    }

    RowSet& rows_;
    Shuffled shuffled_;
    Reporter& reporter_;
};

} // namespace

Rules searchRules(Outline outline, RowSet& rows, const std::vector<std::size_t>& freeColumns,
                  const Shuffled& shuffled, Reporter& reporter) {
    Selection selection(rows, shuffled, reporter);
    std::vector<Side> planes;
    for (Side& side : outline.sides) {
        // On a coarse grid, a plane may cut off volume but no point that could occur.
        if (side.kind == Kind::Range || (outline.isFilled && !rows.isCoarse()))
            selection.take(std::move(side));
        else
            planes.push_back(std::move(side));
    }
    if (outline.isFilled && !rows.isCoarse())
        return {selection.sides};

    const std::size_t width = rows.points().width();
    std::vector<Side> laws = findLaws(rows, shuffled);
    if (rows.isCoarse()) {
        planes.insert(planes.end(), laws.begin(), laws.end());
        selection.takeBest(planes, 0, 8 * width);
        return {selection.sides};
    }

    // Orderings are what owners of a table look for first, so each is judged on its own.
    const auto isOrdering = [](const Side& law) {
        return law.form.size() == 2 && law.limit == 0 && law.form[0].coefficient != law.form[1].coefficient;
    };
    for (const Side& law : laws)
        if (isOrdering(law) && shuffled.refused(law.form, 0) >= 0.02)
            selection.take(law);
    const Orderings orderings = findOrderings(rows, shuffled);
    for (const Side& ordering : orderings.sides)
        selection.take(ordering);
    selection.takeBest(std::move(laws), 0.015, width / 2 + 2);
    selection.takeBest(std::move(planes), 0.03, 4 * width);
    // Past four bounds for each column, nobody reads on.
    const std::size_t room = 4 * width - std::min(4 * width, selection.sides.size());
    selection.takeBest(findEnvelopes(rows, freeColumns), 0.015, std::min(width + 4, room));
    // Those follow the correlations, and miss a shape without any, such as a triangle.
    std::erase_if(outline.blunt, [&](const Side& plane) {
        return std::ranges::any_of(selection.sides, [&](const Side& taken) {
            return std::ranges::includes(columnsOf(taken.form), columnsOf(plane.form));
        });
    });
    selection.takeBest(std::move(outline.blunt), 0.08,
                       4 * width - std::min(4 * width, selection.sides.size()));
    return {selection.sides, orderings.nearMisses};
}

} // namespace fenceline
