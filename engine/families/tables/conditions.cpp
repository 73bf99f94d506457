#include "engine/base/parallel.h"
#include "engine/families/tables/events.h"
#include "engine/families/tables/families.h"
#include "engine/judge/shapes/simple_numbers.h"
#include "engine/measure/effort.h"
#include "engine/measure/exceptions.h"
#include "engine/measure/tail.h"
#include "engine/measure/thresholds.h"
#include "engine/model/law_text.h"

#include <utility>

namespace fenceline {
namespace {

// The search takes time as the product of these.
constexpr std::size_t mostColumns = 128;
constexpr std::size_t mostOrdered = 40;
/// A longer list of labels is a lookup.
constexpr std::size_t mostListed = 3;

/// How the rows fall out where a consequence is known.
struct Split {
    double kept = 0;  ///< The condition holds, and so does the consequence.
    double slips = 0; ///< The condition holds, and the consequence fails.
    double holds = 0; ///< In all rows.
    double fails = 0;

    /// The share of the consequence's variance that the condition accounts for.
    double explained() const { return kept / holds * (fails - slips) / (fails + holds - kept - slips); }
    double expectedSlips() const { return (kept + slips) * fails / (fails + holds); }
    bool isExact() const { return slips <= chance * expectedSlips(); }
    double gain() const { return -kept * std::log(holds / (holds + fails)); }
};

struct Implication {
    Expression condition;
    Expression consequence;
    double explained = 0;
    double price = 0;
    bool isOnLabel = false;
    bool hasThreshold = false;
};

Split splitOf(const Event& consequence) {
    return {0, 0, static_cast<double>(consequence.holds.count()),
            static_cast<double>(consequence.fails.count())};
}

/// The rows of a column from one of its ends.
struct Walk {
    const Profile& column;
    bool isLow;

    std::size_t operator[](std::size_t index) const {
        return column.order[isLow ? column.counts[0] + index : column.order.size() - 1 - index];
    }
    bool startsLevel(std::size_t index) const {
        return column.levels[(*this)[index]] != column.levels[(*this)[index - 1]];
    }

    /// How far something holds, if that ends in a cliff. Otherwise the length is 0.
    std::pair<Split, std::size_t> stretch(const RowSet& holds, const RowSet& fails, double price) const {
        Split split{0, 0, static_cast<double>(holds.count()), static_cast<double>(fails.count())};
        std::pair<Split, std::size_t> best{split, 0};
        if (Split{split.holds, 0, split.holds, split.fails}.gain() < price)
            return best;
        // One slip undoes this many rows that keep it.
        const auto merit = [](const Split& each) { return each.kept - each.slips / chance; };
        for (std::size_t end = 1; end < column.filled() &&
                                  merit(split) > merit(best.first) - effort::slipsPastBestSplit / chance &&
                                  split.slips <= chance * split.fails;
             ++end) {
            split.kept += holds.has((*this)[end - 1]) ? 1 : 0;
            split.slips += fails.has((*this)[end - 1]) ? 1 : 0;
            if (startsLevel(end) && merit(split) > merit(best.first))
                best = {split, end};
        }
        return {best.first,
                best.second > 0 && isCliff(best.first, best.second, holds, fails, price) ? best.second : 0};
    }

    /// Whether these rows start right at the end of a stretch, and at once in their full number. Otherwise
    /// they merely have a range of their own.
    bool isEdgeOf(const RowSet& rows, std::size_t end) const {
        const double sign = isLow ? -1 : 1;
        std::vector<double> heights;
        for (std::size_t index = end; index < column.filled() && heights.size() < tailLength(rows.count());
             ++index)
            if (rows.has((*this)[index]))
                heights.push_back(sign * column.cells[(*this)[index]]);
        const auto next = std::ranges::find_if(heights, [&](double height) { return height < heights[0]; });
        const double gap = sign * column.cells[(*this)[end - 1]] - heights[0];
        const double ownGap = std::max(next == heights.end() ? column.grain : heights[0] - *next,
                                       meanGap(heights, threshold::rowsInGap));
        return gap <= threshold::gapsInTail * ownGap && sharpness(heights) > priceOfChance;
    }

    /// Just past the end, it fails nearly as often as farther on.
    bool isCliff(const Split& inside, std::size_t end, const RowSet& holds, const RowSet& fails,
                 double price) const {
        double held = 0;
        double failed = 0;
        for (; end < column.filled() && (held + failed < 2 * price || !startsLevel(end)); ++end) {
            held += holds.has((*this)[end]) ? 1 : 0;
            failed += fails.has((*this)[end]) ? 1 : 0;
        }
        const double farther =
            (inside.fails - inside.slips) / (inside.fails + inside.holds - inside.kept - inside.slips);
        return failed >= fewestRows && failed >= threshold::cliffPastThreshold * farther * (held + failed);
    }
};

class ConditionSearch {
public:
    explicit ConditionSearch(const LawEvidence& evidence)
        : evidence_(evidence),
          columns_(evidence.where([](const Profile& each) { return each.distinct() > 0; }, mostColumns)),
          events_(columns_.size()) {
        parallelFor(columns_.size(),
                    [&](std::size_t index) { events_[index] = eventsOf(*columns_[index], evidence); });
        std::size_t count = 0;
        for (const std::vector<Event>& some : events_)
            count += some.size();
        price_ = count == 0 ? infinity : priceOfColumns(1, count) + std::log(count);
    }

    std::vector<Implication> all() const {
        if (std::isinf(price_))
            return {};
        const std::vector<const Profile*> ordered = evidence_.where(
            [](const Profile& each) { return isQuantity(each.type) && each.distinct() > 2; }, mostOrdered);
        std::vector<std::vector<Implication>> found(columns_.size() + ordered.size());
        parallelFor(found.size(), [&](std::size_t index) {
            if (index < columns_.size()) {
                for (const Event& event : events_[index])
                    findConditions(event, found[index]);
                return;
            }
            const Profile& first = *ordered[index - columns_.size()];
            for (const Profile* second : ordered)
                if (first.column < second->column)
                    for (const Event& order : ordersOf(first, *second))
                        findConditions(order, found[index]);
        });
        std::vector<Implication> implications;
        for (std::vector<Implication>& some : found)
            std::ranges::move(some, std::back_inserter(implications));
        return implications;
    }

private:
    void findConditions(const Event& consequence, std::vector<Implication>& found) const {
        // A number with either sign may come to 0 at any time.
        if (std::min(consequence.holds.count(), consequence.fails.count()) < fewestRows ||
            (consequence.type == Event::Type::Zero && consequence.test.isNegated()))
            return;
        for (std::size_t index = 0; index < columns_.size(); ++index) {
            if (consequence.reads(columns_[index]))
                continue;
            // Numbers fall into a few bands. One that picks a name among many merely identifies it.
            const bool picksName = consequence.namesLabel() && isQuantity(columns_[index]->type) &&
                                   consequence.subject->distinct() > longestScale;
            if (!picksName)
                findAmong(events_[index], consequence, found);
            if (!isQuantity(columns_[index]->type) || columns_[index]->distinct() < 3 || consequence.other)
                continue;
            for (const bool isLow : {true, false}) {
                if (!picksName)
                    findThreshold({*columns_[index], isLow}, consequence, false, found);
                if (consequence.type == Event::Type::Value)
                    findThreshold({*columns_[index], isLow}, consequence, true, found);
            }
        }
    }

    /// A law accounts for half of its consequence, and for most of one that merely names a label. A label may
    /// account for less, where it says that something is not there.
    bool isLaw(const Split& split, const Event& consequence, bool isOnLabel, double morePrice = 0) const {
        const bool namesLabel = consequence.namesLabel();
        const double known =
            namesLabel ? (split.holds + split.fails) / static_cast<double>(evidence_.size()) : 1;
        double least = namesLabel ? threshold::explainedOfLabel : threshold::explainedByCondition;
        if (consequence.isStep() || (isOnLabel && consequence.isAbsence()))
            least = threshold::explainedOfStep;
        const auto most = static_cast<double>(
            evidence_.mostSlipsSeen(strictnessOf(consequence.test), static_cast<std::size_t>(split.kept)));
        // One label mostly goes with another anyway, so the first slip is not free.
        return split.isExact() && split.slips <= most - (namesLabel ? 1 : 0) &&
               split.gain() > price_ + morePrice && known * split.explained() >= least;
    }

    void findAmong(std::span<const Event> conditions, const Event& consequence,
                   std::vector<Implication>& found) const {
        std::vector<std::pair<const Event*, Split>> values;
        std::size_t levels = 0;
        for (const Event& condition : conditions) {
            const bool isValue = condition.type == Event::Type::Value;
            levels += isValue ? 1 : 0;
            const std::size_t most =
                evidence_.mostSlipsSeen(strictnessOf(consequence.test), condition.holds.count());
            const std::size_t slips = condition.type == Event::Type::Bound
                                          ? SIZE_MAX
                                          : condition.holds.sharedWith(consequence.fails, most);
            if (slips > most)
                continue;
            Split split = splitOf(consequence);
            split.slips = static_cast<double>(slips);
            split.kept = static_cast<double>(condition.holds.sharedWith(consequence.holds));
            if (isValue && split.isExact() && split.kept > 0)
                values.emplace_back(&condition, split);
            else if (!isValue && !consequence.other && isLaw(split, consequence, false))
                found.push_back({condition.test, consequence.test, split.explained(), price_});
        }
        if (!values.empty())
            findValues(std::move(values), levels, consequence, found);
    }

    /// The values of one column that lead to the same consequence are one condition.
    void findValues(std::vector<std::pair<const Event*, Split>> values, std::size_t levels,
                    const Event& consequence, std::vector<Implication>& found) const {
        const Profile& column = *values[0].first->subject;
        // A rare value may have no exception by chance, unless nearly all values have none.
        const bool listsOthers = levels == column.distinct() &&
                                 levels - values.size() + 1 < std::min(values.size(), mostListed + 2);
        if (!listsOthers)
            std::erase_if(values,
                          [&](const auto& each) { return each.second.gain() < priceOfColumns(1, levels); });
        if (values.empty() || (!listsOthers && values.size() > mostListed))
            return;
        Split split = splitOf(consequence);
        std::vector<std::size_t> chosen;
        for (const auto& [event, own] : values) {
            chosen.push_back(event->level);
            split.kept += own.kept;
            split.slips += own.slips;
        }
        const double listing = priceOfPicking(chosen.size(), levels) - std::log(levels);
        if (chosen.size() == levels || !isLaw(split, consequence, true, listing) ||
            (consequence.other && !decidesOrder(column, chosen, consequence)))
            return;
        const Expression condition =
            listsOthers
                ? column.among(except(rowNumbers(firstRows(levels)), chosen), evidence_.table()).negated()
                : column.among(chosen, evidence_.table());
        found.push_back({condition, consequence.test, split.explained(), price_ + listing, true});
    }

    /// Whether these values of a column keep two others in an order. Under one value or another, any two
    /// columns are in some order, so only an equality may have several.
    bool decidesOrder(const Profile& column, const RowList& levels, const Event& order) const {
        const RowSet rows(evidence_.size(), [&](std::size_t place) {
            return std::ranges::binary_search(levels, column.levels[place]);
        });
        return (levels.size() == 1 || order.test.relation == Relation::Equal) &&
               mingles(order, rows, column, price_) && comesClose(order, rows);
    }

    /// The stretch at one end of a column where an event always holds, or always fails.
    void findThreshold(const Walk& walk, const Event& event, bool isNegated,
                       std::vector<Implication>& found) const {
        const auto [best, end] = isNegated ? walk.stretch(event.fails, event.holds, price_)
                                           : walk.stretch(event.holds, event.fails, price_);
        // With a number to choose on each side, the first slip is not free.
        if (end == 0 || (event.type == Event::Type::Bound &&
                         best.slips >= static_cast<double>(mostSlips(static_cast<std::size_t>(best.kept)))))
            return;
        const double price = priceOfNumber(evidence_.size());
        if (!isLaw(best, {isNegated ? Event::Type::Order : event.type, event.test, {}, {}, event.subject},
                   false, price))
            return;
        if (isNegated && !walk.isEdgeOf(event.holds, end))
            return;
        const Profile& column = walk.column;
        const Expression threshold =
            thresholdOf(column, column.cells[walk[end - 1]], column.cells[walk[end]]);
        found.push_back({isNegated ? event.test : threshold, isNegated ? threshold.negated() : event.test,
                         best.explained(), price_ + price, isNegated, true});
    }

    /// True of the one value and false of the other.
    static Expression thresholdOf(const Profile& column, double inside, double outside) {
        const auto [low, high] = std::minmax(inside, outside);
        Expression limit = Expression::ofNumber(roundestBetween(low, high));
        if (column.type == ColumnType::Date)
            limit = Expression::ofDate(std::floor(high) > low ? std::floor(high) : high);
        const Expression below = Expression::comparison(
            column.expression(), limit.number == high ? Relation::Less : Relation::AtMost, limit);
        return inside < outside ? below : below.negated();
    }

    const LawEvidence& evidence_;
    std::vector<const Profile*> columns_;
    std::vector<std::vector<Event>> events_; ///< For each of those.
    double price_ = 0;
};

} // namespace

std::vector<LawCandidate> proposeConditions(const LawEvidence& evidence) {
    std::vector<Implication> found = ConditionSearch(evidence).all();
    // Many labels that each give another are the entries of a lookup, or of one that fails.
    const auto columnsOf = [](const Implication& each) {
        return std::pair(each.condition.left().column, each.consequence.left().column);
    };
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> entries;
    for (const Implication& each : found)
        entries[columnsOf(each)] += each.isOnLabel && each.consequence.is(Operation::Among) ? 1 : 0;
    std::erase_if(found, [&](const Implication& each) { return entries[columnsOf(each)] > mostListed; });
    // The column that accounts for most comes first, and the rest mostly follows. A label or a date is the
    // more likely cause, and a blank or a zero the effect.
    std::map<std::size_t, double> weights;
    for (const Implication& each : found)
        weights[each.condition.left().column] +=
            each.explained * each.explained *
            (each.isOnLabel || evidence.profileOf(each.condition.left().column).type == ColumnType::Date
                 ? threshold::likelierCause
                 : 1);
    std::multimap<std::tuple<double, std::uint64_t, bool, double>, LawCandidate> ordered;
    for (const Implication& each : found) {
        const std::size_t cause = each.condition.left().column;
        ordered.emplace(
            std::tuple(-weights[cause], evidence.profileOf(cause).print, each.hasThreshold, -each.explained),
            LawCandidate{Law::of({each.consequence}, {each.condition}), each.price});
    }
    return inOrder(std::move(ordered));
}

} // namespace fenceline
