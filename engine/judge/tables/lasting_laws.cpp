#include "engine/judge/tables/lasting_laws.h"

#include "engine/data/time_unit.h"
#include "engine/judge/time/clock.h"
#include "engine/measure/row_tests.h"
#include "engine/model/calendar_words.h"
#include "engine/model/text.h"

#include <set>

namespace fenceline {
namespace {

Course courseOf(const std::function<double(std::size_t place)>& heightAt, const LawEvidence& evidence) {
    std::vector<Reading> readings;
    readings.reserve(evidence.timeline.isKnown() ? evidence.size() : 0);
    for (std::size_t place = 0; place < evidence.size() && evidence.timeline.isKnown(); ++place)
        readings.push_back({heightAt(place), evidence.timeline.stretchOf(evidence.rows[place])});
    return Course(readings);
}

/// For each level, the first stretch that has it.
std::vector<double> arrivalsOf(const Profile& profile, const LawEvidence& evidence) {
    std::vector<double> arrivals(profile.counts.size(), infinity);
    for (std::size_t place = 0; place < evidence.size(); ++place)
        if (const std::size_t level = profile.levels[place]; level != 0)
            arrivals[level] =
                std::min<double>(arrivals[level], evidence.timeline.stretchOf(evidence.rows[place]));
    return arrivals;
}

/// Of the time at which each row's value first came.
Course courseOfArrivals(const Profile& profile, const LawEvidence& evidence) {
    return courseOf([&, arrivals = arrivalsOf(profile, evidence)](
                        std::size_t place) { return arrivals[profile.levels[place]]; },
                    evidence);
}

/// Whether the latest rows have new values, or values have come in at two times, too late for chance.
bool gainsValues(const Profile& profile, const LawEvidence& evidence) {
    const std::vector<double> arrivals = arrivalsOf(profile, evidence);
    std::set<double> times;
    for (std::size_t level = 1; level < arrivals.size(); ++level)
        if (const double share = arrivals[level] / stretchesOfTime;
            share >= 0.2 && share < 1 &&
            gainOf(share, profile.counts[level]) > priceOfColumns(1, profile.distinct()))
            times.insert(arrivals[level]);
    return times.size() > 1 || courseOfArrivals(profile, evidence).advances;
}

bool hasDigit(const Profile& profile, const LawEvidence& evidence) {
    return std::ranges::any_of(evidence.table().codes(profile.column).label(1), isDigit);
}

/// A date, a year, or the name of a period with its year.
bool neverRecurs(const Profile& profile, const LawEvidence& evidence) {
    return profile.isNumber()
               ? runsOn(timeUnitOf(evidence.table()[profile.column]))
               : profile.type == ColumnType::Date || namesYears(profile.column, evidence.table());
}

/// The next rows will have values that these do not.
bool movesOn(const Profile& profile, const LawEvidence& evidence) {
    if (neverRecurs(profile, evidence))
        return true;
    if (profile.isNumber() || profile.distinct() == 0)
        return evidence.timeline.moves(profile.column);
    const Codes& codes = evidence.table().codes(profile.column);
    const bool isNamed = namesTime(evidence.table().names()[profile.column]);
    const bool isNumbered = hasDigit(profile, evidence);
    const bool namesMonths = monthNamed(codes.label(1)) > 0 &&
                             monthNamed(codes.label(static_cast<Codes::Code>(codes.size() - 1))) > 0;
    // The names of batches and periods take turns.
    if (evidence.timeline.isKnown() && profile.distinct() > 1)
        return (isNamed || isNumbered || namesMonths) && courseOfArrivals(profile, evidence).wanders;
    return (namesMonths && profile.distinct() < 12) || (isNamed && isNumbered) ||
           ((isNamed || isNumbered) && comesInBlocks(codes, evidence.table().rows()));
}

/// It holds one column to values that it names. A blank, a step and a sign are the same at any level.
const Profile* subjectOfLevel(const Expression& test, const LawEvidence& evidence) {
    const bool isLevel =
        test.is(Operation::Among) ||
        (test.is(Operation::Compare) && test.right().is(Operation::Number) && test.right().number != 0);
    return isLevel && test.left().isColumn() ? &evidence.profileOf(test.left().column) : nullptr;
}

/// Two parts of the calendar that come round again will meet again.
bool lastsAsKey(const Law& law, const LawEvidence& evidence) {
    return law.key.size() == 1 || !std::ranges::all_of(law.key, [&](const Expression& part) {
               const Profile& profile = evidence.profileOf(part.column);
               return namesTime(evidence.table().names()[part.column]) && !movesOn(profile, evidence);
           });
}

bool lastsAsLookup(const Law& law, const LawEvidence& evidence) {
    // A name that has been used in one year so far may well come again in another.
    const Profile& key = evidence.profileOf(law.key[0].column);
    const Profile& value = evidence.profileOf(law.value.column);
    const bool isName =
        key.type != ColumnType::Identifier && !neverRecurs(key, evidence) &&
        (namesTime(evidence.table().names()[key.column]) || (!key.isNumber() && !hasDigit(key, evidence)));
    return !isName || !neverRecurs(value, evidence) || !courseOfArrivals(value, evidence).wanders;
}

bool lastsAsCondition(const Law& law, const LawEvidence& evidence) {
    const Profile* cause = subjectOfLevel(law.conditions[0], evidence);
    // Series that lie apart now may cross.
    if (cause != nullptr && cause->isNumber() && evidence.timeline.series() == law.tests[0].left().column)
        return false;
    if (cause == nullptr || !movesOn(*cause, evidence))
        return true;
    const RowTests tests(law, evidence.table());
    const auto applies = [&](std::size_t place) { return tests.meetsConditions({evidence.rows[place]}); };
    if (!evidence.timeline.tellsTime(cause->column))
        return cause->type != ColumnType::Label && !courseOf(applies, evidence).wanders;
    // A column may have been started or given up. But what only the latest rows lack may be still to come.
    const auto isEarly = [&](std::size_t place) {
        return applies(place) && !evidence.timeline.isLatest(evidence.rows[place]);
    };
    return law.tests[0].is(Operation::Blank) && std::ranges::any_of(firstRows(evidence.size()), isEarly);
}

} // namespace

bool lasts(const Law& law, const LawEvidence& evidence) {
    if (law.type != Law::Type::Tests)
        return law.type == Law::Type::Key ? lastsAsKey(law, evidence) : lastsAsLookup(law, evidence);
    if (const Profile* subject = subjectOfLevel(law.tests[0], evidence);
        subject != nullptr &&
        (movesOn(*subject, evidence) || (law.conditions.empty() && gainsValues(*subject, evidence))))
        return false;
    return law.conditions.empty() || lastsAsCondition(law, evidence);
}

} // namespace fenceline
