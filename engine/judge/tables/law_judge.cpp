#include "engine/judge/tables/law_judge.h"

#include "engine/judge/selection.h"
#include "engine/judge/tables/lasting_laws.h"
#include "engine/measure/effort.h"
#include "engine/measure/exceptions.h"
#include "engine/measure/thresholds.h"

#include <set>

namespace fenceline {
namespace {

bool has(std::span<const std::size_t> columns, std::size_t column) {
    return std::ranges::count(columns, column) > 0;
}

bool isEquation(const Law& law) {
    return law.conditions.empty() && law.tests.size() == 1 && law.tests[0].operation == Operation::Compare &&
           law.tests[0].relation == Relation::Equal;
}

bool isOrder(const Law& law) {
    return law.conditions.empty() && law.tests.size() == 1 && law.tests[0].operation == Operation::Compare &&
           !isEquation(law) && !law.isAboutSingleColumns();
}

} // namespace

LawJudge::Known::Known(Law given, const CodedTable& table)
    : law(std::move(given)), tests(law, table), columns(columnsOf(law)),
      ties(law.type == Law::Type::Lookup || isEquation(law)) {
    if (law.type == Law::Type::Lookup && law.value.isColumn())
        subject = law.value.column;
    else if (law.isFormula())
        subject = law.tests[0].left().column;
}

LawJudge::LawJudge(const LawEvidence& evidence, bool keepsAll, RowList trusted)
    : evidence_(evidence), keepsAll_(keepsAll), trusted_(std::move(trusted)),
      rounds_(std::clamp<std::size_t>(LawEvidence::mostRows / 2 / (evidence.size() + 1), 1,
                                      effort::shufflesOfFewRows)) {}

void LawJudge::assume(const Law& law) {
    for (Law& each : law.type == Law::Type::Lookup ? singleLookupsOf(law) : std::vector{law})
        known_.emplace_back(std::move(each), evidence_.table());
}

const LawJudge::Trials& LawJudge::trialsOf(Known& known, std::size_t subject) const {
    Trials& trials = known.trials[subject];
    const std::vector<std::size_t>& rows = evidence_.rows;
    for (std::size_t round = trials.empty() ? 1 : rounds_ + 1; round <= rounds_; ++round)
        for (std::size_t place = 0; place < rows.size(); ++place)
            trials.push_back(known.tests({rows[place], subject, rows[(place + round) % rows.size()]}));
    return trials;
}

bool LawJudge::mayImply(const Known& other, const Known& candidate, std::size_t subject) {
    // A cell that should be blank may also be out of range, but that is beside the point.
    const auto isBlankTest = [subject](const Expression& test) {
        return (test.is(Operation::Blank) || test.tiesBlanks()) && has(columnsOf(test), subject);
    };
    if (std::ranges::any_of(candidate.law.tests, isBlankTest))
        return std::ranges::any_of(other.law.tests, isBlankTest) ||
               std::ranges::any_of(other.law.conditions, isBlankTest);
    if (!other.ties)
        return true;
    // A sum refuses any one wrong cell, yet says only how its total goes with its parts. A bound on all of
    // the parts is that total's range.
    const std::size_t total = other.subject.value_or(other.columns[0]);
    const auto shared = std::ranges::count_if(candidate.columns, std::bind_front(has, other.columns));
    if (!has(candidate.columns, total))
        return candidate.law.conditions.empty() && shared > 1 && shared + 1 == std::ssize(other.columns);
    return other.subject == subject || shared > 1;
}

double LawJudge::gainOn(Known& candidate, std::size_t subject) {
    Trials left = trialsOf(candidate, subject);
    const auto refusedAlone = std::ranges::count(left, Truth::False);
    for (Known& other : known_) {
        if (has(other.columns, subject) && mayImply(other, candidate, subject))
            std::ranges::transform(left, trialsOf(other, subject), left.begin(), [](Truth own, Truth others) {
                return others == Truth::False ? Truth::Unknown : own;
            });
    }
    const auto refused = std::ranges::count(left, Truth::False);
    const auto open = refused + std::ranges::count(left, Truth::True);
    if (threshold::newShare * refused <= refusedAlone)
        return 0;
    return fenceline::gainOf(static_cast<double>(refused) / static_cast<double>(open + 1), open / rounds_);
}

double LawJudge::gainOf(Known& candidate) {
    double most = 0;
    for (const std::size_t subject : columnsOf(Law::of(candidate.law.tests)))
        most = std::max(most, gainOn(candidate, subject));
    return most;
}

bool LawJudge::addsTo(const Law& law) {
    Known candidate(law, evidence_.table());
    return std::ranges::all_of(candidate.columns, [&](std::size_t subject) {
        return gainOn(candidate, subject) > 0 ||
               std::ranges::count(trialsOf(candidate, subject), Truth::False) == 0;
    });
}

bool LawJudge::follows(std::size_t column, std::vector<std::size_t> given) const {
    for (std::size_t before = SIZE_MAX; before != given.size();) {
        before = given.size();
        // One equation gives one column, and two give two.
        std::set<RowList> pairs;
        for (const Known& known : known_) {
            RowList open = known.ties ? known.columns : RowList();
            std::erase_if(open, std::bind_front(has, std::span<const std::size_t>(given)));
            std::ranges::sort(open);
            if (known.law.type == Law::Type::Lookup
                    ? known.subject && open == RowList{*known.subject}
                    : open.size() == 1 || (open.size() == 2 && !pairs.insert(open).second))
                given.insert(given.end(), open.begin(), open.end());
        }
    }
    return has(given, column);
}

bool LawJudge::isNew(const Known& candidate) const {
    const auto isTwin = [&](const Known& known) {
        if (candidate.subject)
            return known.subject == candidate.subject;
        if (limitsStep(candidate.law))
            return limitsStep(known.law) && known.columns == candidate.columns;
        const auto isAlike = [&](const Expression& test) {
            return test.operation == candidate.law.tests[0].operation && columnsOf(test) == candidate.columns;
        };
        if (candidate.law.isAboutSingleColumns())
            return known.law.conditions.empty() && std::ranges::any_of(known.law.tests, isAlike);
        return candidate.law.type == Law::Type::Key && known.law.type == Law::Type::Key &&
               (known.law.key.size() + candidate.law.key.size() == 2 * widestKey ||
                std::ranges::all_of(known.columns, std::bind_front(has, candidate.columns)));
    };
    if (std::ranges::any_of(known_, isTwin))
        return false;
    if (!candidate.subject)
        return true;
    // A total says more than the plain sum of the same columns.
    if (candidate.law.isFormula() && candidate.law.tests[0].right().operation == Operation::Total)
        return true;
    std::vector<std::size_t> inputs = candidate.columns;
    std::erase(inputs, *candidate.subject);
    return !follows(*candidate.subject, inputs) &&
           (candidate.law.type != Law::Type::Lookup || !follows(inputs[0], {*candidate.subject}));
}

double LawJudge::priceOfExceptions(const Law& law, const LawTally& found) const {
    const Strictness strictness = strictnessOf(law);
    const auto inSample = [this](std::size_t rows) {
        return (rows * evidence_.size() + evidence_.part.rows() / 2) / evidence_.part.rows();
    };
    if (found.faults.size() > (keepsAll_ ? 0 : mostExceptions(found.applies, strictness)))
        return infinity;
    const RowList broken = found.rows();
    return shared(broken, trusted_).empty() && !evidence_.timeline.failsLately(broken, strictness)
               ? priceOfPicking(inSample(found.faults.size()), inSample(found.applies))
               : infinity;
}

std::vector<std::pair<Law, LawTally>> LawJudge::admit(std::span<const LawCandidate> candidates) {
    // The families give the way to say a relation that reads best first, so each has a tier of its own.
    std::vector<Candidate> inOrder;
    inOrder.reserve(candidates.size());
    for (const LawCandidate& candidate : candidates)
        inOrder.push_back({candidate.price, inOrder.size()});
    std::vector<std::pair<Law, LawTally>> taken;
    std::list<Known> heard;
    LawTally found;
    const auto gainAt = [&](std::size_t place) {
        const auto& [law, price, known, exceptionShare] = candidates[place];
        heard.clear();
        if (!(known.value_or(infinity) > price) || !isNew(heard.emplace_back(law, evidence_.table())))
            return 0.0;
        const double gain = known ? *known : gainOf(heard.front());
        // An order that goes without saying may yet imply a later one.
        if (gain == 0 && isOrder(law))
            known_.splice(known_.end(), heard, heard.begin());
        if (!(gain > price) || !lasts(law, evidence_)) // So it need not be tried on all rows.
            return 0.0;
        if (law.type == Law::Type::Lookup)
            heard.emplace_front(withEntries(law, evidence_.part), evidence_.table());
        found = tally(heard.front().law, evidence_.part);
        return gain - priceOfExceptions(law, found);
    };
    select(inOrder, {gainAt, [&](std::size_t /*place*/) {
                         taken.emplace_back(heard.front().law, std::move(found));
                         known_.splice(known_.end(), heard, heard.begin());
                     }});
    return taken;
}

} // namespace fenceline
