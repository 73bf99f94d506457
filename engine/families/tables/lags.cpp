#include "engine/families/tables/families.h"
#include "engine/judge/shapes/simple_numbers.h"
#include "engine/measure/exceptions.h"
#include "engine/measure/tail.h"
#include "engine/measure/thresholds.h"
#include "engine/model/whole_days.h"

namespace fenceline {
namespace {

constexpr std::size_t mostDates = 24;

/// The highest of these lags but for a few slips, if rows crowd up to it. They come highest first.
std::optional<double> limitOf(std::span<const double> lags, double price) {
    const std::size_t slips = mostSlips(lags.size());
    if (std::ranges::all_of(lags, isWhole)) {
        const auto rowsAt = [&](double lag) { return static_cast<double>(std::ranges::count(lags, lag)); };
        const double edge = lags[slips];
        const double past = rowsAt(edge + 1) + 1;
        // Rows that thinned out as they do toward it would have gone on past it.
        const double expected = rowsAt(edge) * std::min(1.0, rowsAt(edge) / (rowsAt(edge - 1) + 1));
        if (expected > threshold::edgeOfDays * past && expected - past * std::log(expected) > price)
            return edge;
    }
    const std::span tail = lags.first(tailLength(lags.size()));
    const double edge =
        findStrays(tail, 0, lags.size(), Fill::Unknown, lags[lags.size() / 20] - lags[lags.size() * 19 / 20])
            .edge;
    const std::span kept(std::ranges::find(tail, edge), tail.end());
    if (kept.size() < threshold::rowsInFace || kept[0] == kept[threshold::rowsInCrowd - 1] ||
        sharpness(kept) < price)
        return std::nullopt;
    return roundBound(edge, meanGap(kept, threshold::rowsInSharpGap), edge - lags.back(), true).value;
}

void addLags(const Profile& early, const Profile& late, const CodedTable& table, double price,
             std::multimap<double, LawCandidate>& ordered) {
    // Against a plain date, only the day of a time counts.
    const bool isEarlyPlain = table[early.column].extent.whole;
    const bool countsDays = isEarlyPlain != table[late.column].extent.whole;
    std::vector<double> lags;
    for (std::size_t place = 0; place < early.cells.size(); ++place)
        if (const double from = early.cells[place], to = late.cells[place]; !std::isnan(to - from))
            lags.push_back(countsDays ? std::floor(to) - std::floor(from) : to - from);
    std::ranges::sort(lags, std::greater());
    const std::size_t slips = mostSlips(lags.size());
    if (lags.size() < threshold::rowsForRelation || lags[lags.size() - 1 - slips] < 0)
        return;
    // The nearest pairs come first, and the others follow from them.
    const auto propose = [&, usual = lags[lags.size() / 2]](const Expression& test, double more) {
        const bool startsLate = columnsOf(test).front() == late.column;
        ordered.emplace(usual, LawCandidate{Law::of(countsDays ? onWholeDays(test, startsLate == isEarlyPlain)
                                                               : std::vector{test}),
                                            price + more});
    };
    const Expression lag = Expression::of(Operation::Add, {late.expression(), early.expression().inverse()});
    const double ofNumber = priceOfNumber(lags.size());
    if (const double only = lags[slips]; only == lags[lags.size() - 1 - slips]) {
        const Expression later =
            Expression::of(Operation::Add, {early.expression(), Expression::ofNumber(only)});
        propose(Expression::comparison(late.expression(), Relation::Equal,
                                       only == 0 ? early.expression() : later),
                0);
        return;
    }
    std::vector<double> negated(lags.size());
    std::transform(lags.rbegin(), lags.rend(), negated.begin(), std::negate());
    if (const std::optional<double> least = limitOf(negated, price); least && *least < 0)
        propose(Expression::comparison(lag, Relation::AtLeast, Expression::ofNumber(-*least)), ofNumber);
    propose(Expression::comparison(early.expression(), Relation::AtMost, late.expression()), 0);
    if (const std::optional<double> most = limitOf(lags, price))
        propose(Expression::comparison(lag, Relation::AtMost, Expression::ofNumber(*most)), ofNumber);
}

bool isTimeAlone(const Profile& profile, const LawEvidence& evidence) {
    return evidence.table()[profile.column].conventions.isTimeAlone;
}

/// The share of the rows in which the total is not the sum. Nothing if those are too many.
std::optional<double> missesOf(const Profile& total, const Profile& start, const Profile& length) {
    constexpr double millisecond = 1e-3 / secondsInDay;
    std::size_t rows = 0;
    std::size_t misses = 0;
    for (std::size_t place = 0; place < total.cells.size() && misses <= mostExceptions(total.cells.size());
         ++place) {
        const double miss = std::abs(total.cells[place] - start.cells[place] - length.cells[place]);
        rows += std::isnan(miss) ? 0 : 1;
        misses += miss > millisecond / 2 ? 1 : 0;
    }
    return rows > 0 && misses <= mostExceptions(rows)
               ? std::optional(static_cast<double>(misses) / static_cast<double>(rows))
               : std::nullopt;
}

} // namespace

std::vector<LawCandidate> proposeTimeSums(const LawEvidence& evidence) {
    const std::vector<const Profile*> times = evidence.where(
        [](const Profile& each) { return each.type == ColumnType::Date && each.distinct() > 2; }, mostDates);
    // A workbook holds a long duration as a number of days.
    const std::vector<const Profile*> totals =
        evidence.where([](const Profile& each) { return isQuantity(each.type); });
    std::vector<LawCandidate> candidates;
    for (const Profile* length : times)
        for (const Profile* start :
             isTimeAlone(*length, evidence) ? std::span(times) : std::span(times).first(0))
            for (const Profile* total : totals) {
                if (total == start || total == length ||
                    (isTimeAlone(*start, evidence) && start->column >= length->column))
                    continue;
                if (const std::optional<double> misses = missesOf(*total, *start, *length))
                    candidates.push_back(
                        {Law::of({Expression::comparison(
                             total->expression(), Relation::Equal,
                             Expression::of(Operation::Add, {start->expression(), length->expression()}))}),
                         priceOfColumns(3, totals.size()), std::nullopt, *misses});
            }
    return candidates;
}

std::vector<LawCandidate> proposeLags(const LawEvidence& evidence) {
    const std::vector<const Profile*> dates =
        evidence.where([](const Profile& each) { return each.type == ColumnType::Date; }, mostDates);
    std::multimap<double, LawCandidate> ordered;
    for (const Profile* early : dates)
        for (const Profile* late : dates)
            if (early != late && isTimeAlone(*early, evidence) == isTimeAlone(*late, evidence))
                addLags(*early, *late, evidence.table(), priceOfColumns(2, dates.size()), ordered);
    return inOrder(std::move(ordered));
}

} // namespace fenceline
