#include "engine/families/tables/events.h"

#include "engine/measure/thresholds.h"

#include <bit>
#include <utility>

namespace fenceline {
namespace {

constexpr std::size_t mostEventLabels = 64;

bool isTelling(const Event& event) {
    return std::min(event.holds.count(), event.fails.count()) >= fewestRows;
}

template <typename Holds>
Event eventOf(Event::Type type, Expression test, const Profile& profile, const Holds& holds) {
    const std::span<const std::uint16_t> levels = profile.levels;
    return {type,
            std::move(test),
            {levels.size(), [&](std::size_t place) { return levels[place] != 0 && holds(levels[place]); }},
            {levels.size(), [&](std::size_t place) { return levels[place] != 0 && !holds(levels[place]); }},
            &profile};
}

void addLevel(const Profile& profile, std::size_t level, const CodedTable& table,
              std::vector<Event>& events) {
    const bool isScale = profile.distinct() <= longestScale;
    const bool isZero = profile.isNumber() && profile.values[level] == 0 && profile.distinct() > 2;
    if (!isZero && (profile.isNumber() ? !isScale : profile.distinct() > mostEventLabels))
        return;
    Event value = eventOf(isZero ? Event::Type::Zero : Event::Type::Value, profile.among({&level, 1}, table),
                          profile, [level](std::size_t each) { return each == level; });
    value.level = level;
    events.push_back(value);
    if (isZero) {
        events.push_back(value.negated());
        events.back().test.relation = level == 1 ? Relation::More : Relation::Unequal;
    }
    if (!profile.isNumber() || !isScale || level < 2 || level + 2 > profile.distinct())
        return;
    const auto bound = [&](Relation relation, std::size_t step) {
        return Expression::comparison(profile.expression(), relation,
                                      Expression::ofNumber(profile.values[step]));
    };
    const Event low = eventOf(Event::Type::Bound, bound(Relation::AtMost, level), profile,
                              [level](std::size_t each) { return each <= level; });
    events.insert(events.end(), {low, low.negated()});
    events.back().test = bound(Relation::AtLeast, level + 1);
}

} // namespace

std::size_t RowSet::sharedWith(const RowSet& other, std::size_t most) const {
    std::size_t shared = 0;
    for (std::size_t word = 0; word < words_.size() && shared <= most; ++word)
        if (const std::uint64_t both = words_[word] & other.words_[word]; both != 0)
            shared += std::popcount(both);
    return shared;
}

std::vector<Event> eventsOf(const Profile& profile, const LawEvidence& evidence) {
    std::vector<Event> events;
    if (profile.counts[0] >= fewestRows) {
        const auto isBlank = [&, &blanks = evidence.table().blanks(profile.column)](std::size_t place) {
            return blanks[evidence.rows[place]];
        };
        const Event blank{Event::Type::Blank,
                          Expression::blank(profile.column),
                          {evidence.size(), isBlank},
                          {evidence.size(), std::not_fn(isBlank)},
                          &profile};
        events = {blank, blank.negated()};
    }
    for (std::size_t level = 1;
         level <= profile.distinct() && (profile.isNumber() || profile.type == ColumnType::Label); ++level)
        addLevel(profile, level, evidence.table(), events);
    std::erase_if(events,
                  [](const Event& event) { return event.type != Event::Type::Value && !isTelling(event); });
    return events;
}

std::vector<Event> ordersOf(const Profile& first, const Profile& second) {
    if (first.type != second.type || first.values.back() <= second.values[1] ||
        second.values.back() <= first.values[1])
        return {};
    const std::size_t rows = first.cells.size();
    const auto order = [&](Relation relation, const auto& holds, const auto& fails) {
        return Event{
            Event::Type::Order,
            Expression::comparison(first.expression(), relation, second.expression()),
            {rows, [&](std::size_t place) { return holds(first.cells[place], second.cells[place]); }},
            {rows, [&](std::size_t place) { return fails(first.cells[place], second.cells[place]); }},
            &first,
            &second};
    };
    const Event less = order(Relation::Less, std::less(), std::greater_equal());
    const Event more = order(Relation::More, std::greater(), std::less_equal());
    std::vector<Event> events{less.negated(), more.negated()};
    // Without ties, nothing shows that an order is strict.
    if (less.fails.count() >= more.holds.count() + fewestRows)
        events.insert(events.begin(),
                      {order(Relation::Equal, std::equal_to(),
                             [](double one, double other) { return std::islessgreater(one, other); }),
                       less, more});
    std::erase_if(events, std::not_fn(isTelling));
    return events;
}

bool mingles(const Event& order, const RowSet& rows, const Profile& labels, double price) {
    double broken = 0;
    double tried = 0;
    std::vector<double> before(labels.counts.size(), NAN);
    for (std::size_t place = 0; place < labels.levels.size(); ++place) {
        if (!rows.has(place) || !order.holds.has(place))
            continue;
        const double above = order.subject->cells[place] -
                             std::exchange(before[labels.levels[place]], order.other->cells[place]);
        const std::array keeps{above<0, above <= 0, above == 0, above >= 0, above> 0};
        broken += keeps.at(static_cast<std::size_t>(order.test.relation)) ? 0 : 1;
        ++tried;
    }
    return broken > std::max(price / 2, chance * tried);
}

bool comesClose(const Event& order, const RowSet& rows) {
    std::vector<std::pair<double, std::size_t>> margins;
    for (std::size_t place = 0; place < order.subject->cells.size(); ++place)
        if (order.holds.has(place))
            margins.emplace_back(std::abs(order.subject->cells[place] - order.other->cells[place]), place);
    const std::size_t some = std::min(margins.size(), std::max(threshold::rowsInFace, margins.size() / 10));
    std::ranges::sort(margins);
    const auto own = static_cast<std::size_t>(std::ranges::count_if(
        std::span(margins).first(some), [&](const auto& each) { return rows.has(each.second); }));
    return 2 * own * margins.size() >= some * rows.sharedWith(order.holds);
}

} // namespace fenceline
