#include "engine/learn/law_choice.h"

#include "engine/base/parallel.h"
#include "engine/data/arrays.h"
#include "engine/families/tables/families.h"
#include "engine/learn/array_choice.h"

#include <fmt/ranges.h>

#include <utility>

namespace fenceline {
namespace {

constexpr std::size_t folds = 5;

using Family = std::vector<LawCandidate> (*)(const LawEvidence&);

/// Straight ones only.
std::vector<Law> lawsOf(std::span<const Constraint> constraints) {
    std::vector<Law> laws;
    for (const Constraint& constraint : linearOnes(constraints)) {
        Expression sum{Operation::Add};
        // A total comes first.
        Form form = constraint.form;
        std::ranges::stable_sort(form, {}, [&](const Term& term) {
            return std::ranges::count_if(
                constraint.form, [&](const Term& each) { return each.coefficient * term.coefficient > 0; });
        });
        for (const Term& term : form)
            sum.operands.push_back(
                Expression::of(Operation::Multiply,
                               {Expression::ofNumber(term.coefficient), Expression::ofColumn(term.column)}));
        const double half = (constraint.upper - constraint.lower) / 2;
        Expression test =
            std::isfinite(half)
                ? Expression::comparison(sum, Relation::Equal, Expression::ofNumber(constraint.lower + half))
            : std::isfinite(constraint.upper)
                ? Expression::comparison(sum, Relation::AtMost, Expression::ofNumber(constraint.upper))
                : Expression::comparison(sum, Relation::AtLeast, Expression::ofNumber(constraint.lower));
        test.tolerance = constraint.tolerance + (std::isfinite(half) ? half : 0);
        laws.push_back(Law::of({std::move(test)}));
    }
    return laws;
}

std::vector<LawCandidate> candidatesOf(std::span<const Family> families, const LawEvidence& evidence) {
    std::vector<std::vector<LawCandidate>> each(families.size());
    parallelFor(families.size(), [&](std::size_t index) { each[index] = families[index](evidence); });
    std::vector<LawCandidate> all;
    for (std::vector<LawCandidate>& some : each)
        std::ranges::move(some, std::back_inserter(all));
    return all;
}

TakenLaws othersThanFormulas(const LawEvidence& evidence, LawJudge judge, std::span<const Constraint> rules) {
    for (const Law& rule : lawsOf(rules))
        judge.assume(rule);
    return judge.admit(candidatesOf(std::array{proposeKeys, proposeLags, proposeLookups, proposeConditions,
                                               proposeColumnLaws, proposePresence, proposeSteps},
                                    evidence));
}

RowList rowsBreaking(const TakenLaws& taken) {
    std::vector<RowList> lists;
    for (const auto& [law, found] : taken)
        lists.push_back(found.rows());
    return unitedAll(lists);
}

/// A fifth of the rows: the latest, if they are in time.
RowList heldOutOf(const LawEvidence& evidence) {
    if (!evidence.timeline.isKnown())
        return unitedAll(std::array{
            RowList(evidence.rows.begin(), evidence.rows.begin() + std::ssize(evidence.rows) / folds)});
    RowList held = except(firstRows(evidence.table().rows()), evidence.part.withheld);
    std::erase_if(held, [&](std::size_t row) { return !evidence.timeline.isLatest(row); });
    return held;
}

/// The blanks of a column that is computed from another go without saying.
bool onlyDescribes(const Law& law, const LawEvidence& evidence) {
    const auto isOfCopy = [&](const Expression& test) {
        return test.tiesBlanks() && evidence.profileOf(test.left().left().column).levels ==
                                        evidence.profileOf(test.right().left().column).levels;
    };
    return isPresence(law) || limitsStep(law) ||
           (!law.tests.empty() && std::ranges::all_of(law.tests, isOfCopy));
}

} // namespace

LawChoice::LawChoice(const TablePart& part, const Timeline& timeline, const RowList& numbers,
                     const Options& options, const Guidance& guidance)
    : options_(options), guidance_(guidance), part_(part), numbers_(numbers),
      cells_(cellsOf(findArrays(part, numbers))),
      evidence_({part.table, except(part.columns, cells_), part.withheld}, timeline),
      formulas_(candidatesOf(std::array{proposeTotals, proposeTimeSums, proposeFormulas}, evidence_)),
      known_(guidance.pinnedLaws) {}

bool LawChoice::lengthens(const Form& equality, double exceptionShare) const {
    return std::ranges::any_of(formulas_, [&, own = columnsOf(equality)](const LawCandidate& formula) {
        return 2 * formula.exceptionShare < exceptionShare &&
               std::ranges::includes(unitedAll(std::array{columnsOf(formula.law)}), own);
    });
}

void LawChoice::chooseFormulas(std::span<const Constraint> equalities) {
    equalities_.assign(equalities.begin(), equalities.end());
    std::ranges::move(lawsOf(equalities), std::back_inserter(known_));
    taken_ = judgeOf(evidence_).admit(formulas_);
    for (const auto& [law, found] : taken_)
        known_.push_back(law);
}

LawJudge LawChoice::judgeOf(const LawEvidence& evidence) const {
    LawJudge judge(evidence, options_.keepAllRows, guidance_.trustedRows);
    for (const Law& law : known_)
        judge.assume(law);
    return judge;
}

std::vector<std::size_t> LawChoice::computed() const {
    std::vector<std::size_t> columns;
    for (const Law& law : known_)
        if (law.isFormula() && law.tests[0].right().operation != Operation::Total)
            columns.push_back(law.tests[0].left().column);
    // So is one that an equality gives from those.
    for (std::size_t before = 0; std::exchange(before, columns.size()) < columns.size();)
        for (const Constraint& equality : equalities_)
            if (const RowList rest = except(columnsOf(equality.form), unitedAll(std::array{columns}));
                rest.size() == 1 && equality.form.size() > 1)
                columns.push_back(rest[0]);
    return columns;
}

RowList LawChoice::broken() const {
    return rowsBreaking(taken_);
}

bool LawChoice::covers(const Form& equality) const {
    return std::ranges::any_of(known_, [&](const Law& law) {
        return law.isFormula() && law.tests[0].right().operation == Operation::Total &&
               std::ranges::is_permutation(columnsOf(law), columnsOf(equality));
    });
}

bool LawChoice::overshadow(const Constraint& envelope) const {
    const std::vector<Law> own = lawsOf({&envelope, 1});
    const RowList columns = columnsOf(envelope.form);
    LawJudge judge(evidence_, false, {});
    bool isTouched = false;
    for (const auto& [law, found] : taken_)
        if (shared(unitedAll(std::array{columnsOf(law)}), columns).size() > 1) {
            judge.assume(law);
            isTouched = true;
        }
    return isTouched && !own.empty() && !judge.addsTo(own[0]);
}

double LawChoice::risk(std::span<const Constraint> rules) const {
    // In a large table most rows had no say in the choice, so the share that breaks a law is known.
    if (evidence_.part.rows() > 2 * evidence_.size() || evidence_.size() < 4 * folds)
        return 0;
    const TablePart& whole = evidence_.part;
    const Timeline& timeline = evidence_.timeline;
    const RowList held = heldOutOf(evidence_);
    const LawEvidence blind({whole.table, whole.columns, united(whole.withheld, held)}, timeline);
    TakenLaws rehearsed = othersThanFormulas(blind, judgeOf(blind), rules);
    const TablePart unseen{whole.table, {}, except(firstRows(whole.table->rows()), held)};
    for (auto& [law, found] : rehearsed)
        found = tally(law, law.type == Law::Type::Key ? whole : unseen);
    // All rows have shown such a one to be no law.
    std::erase_if(rehearsed, [&](const auto& each) {
        return timeline.failsLately(each.second.rows(), Strictness::Equation);
    });
    // All rows choose better than four fifths did.
    return static_cast<double>(except(shared(rowsBreaking(rehearsed), held), broken()).size()) *
           (1 - 1.0 / folds) / static_cast<double>(std::max<std::size_t>(held.size(), 1));
}

void LawChoice::noteTime() {
    const Timeline& timeline = evidence_.timeline;
    if (!timeline.isKnown())
        return;
    std::vector<std::string> names;
    for (const std::size_t column : timeline.clock())
        names.push_back(fmt::format("'{}'", part_.table->names()[column]));
    notes.push_back(
        fmt::format("The rows follow one another in time, by {}, so the coverage is counted on the "
                    "latest fifth of them.",
                    names.empty() ? "their lines in the file" : fmt::format("{}", fmt::join(names, ", "))));
    if (const auto steps =
            std::ranges::count_if(taken_, [](const auto& each) { return limitsStep(each.first); });
        steps > 0)
        notes.push_back(fmt::format(
            "The values of {} drift or wander, so what is limited is their change from the previous row.",
            counted(steps, "column")));
}

std::vector<Finding> LawChoice::chooseOthers(std::span<const Constraint> rules) {
    const std::size_t formulas = taken_.size();
    std::ranges::move(othersThanFormulas(evidence_, judgeOf(evidence_), rules), std::back_inserter(taken_));
    fold(taken_, evidence_.part);
    const double each =
        taken_.size() == formulas ? 0 : risk(rules) / static_cast<double>(taken_.size() - formulas);
    std::vector<Finding> findings;
    for (const auto& [law, found] : taken_)
        findings.push_back({.kind = law.isFormula()                 ? Kind::Equality
                                    : onlyDescribes(law, evidence_) ? Kind::Range
                                                                    : Kind::Rule,
                            .origin = Origin::RuleSearch,
                            .violations = found.faults.size(),
                            .risk = findings.size() < formulas ? 0 : each,
                            .law = std::make_shared<const Law>(law),
                            .applies = found.applies});
    noteTime();
    for (Finding& rule : cells_.empty() ? std::vector<Finding>()
                                        : chooseArrayRules(part_, numbers_, options_, guidance_, notes)) {
        const LawTally& found = taken_.emplace_back(*rule.law, tally(*rule.law, part_)).second;
        rule.violations = found.faults.size();
        rule.applies = found.applies;
        findings.push_back(std::move(rule));
    }
    return findings;
}

} // namespace fenceline
