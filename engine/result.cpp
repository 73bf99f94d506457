#include "engine/result.h"

#include "engine/measure/row_tests.h"
#include "engine/model/law_text.h"

#include <fmt/format.h>

#include <array>

namespace fenceline {

std::string_view name(Kind kind) {
    constexpr std::array names{"equality",  "rule",  "envelope", "range",
                               "candidate", "given", "supposed", "blend"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string_view name(Origin origin) {
    constexpr std::array names{"network head", "gap search",   "rule search",     "column range",
                               "user",         "curve search", "infeasible rows", "refinement"};
    return names.at(static_cast<std::size_t>(origin));
}

Section sectionOf(const Finding& finding) {
    // The user's own, and the lines of a network or a region, stay in sight.
    if (finding.kind > Kind::Range || finding.isPinned || finding.constraint.region > 0)
        return Section::Laws;
    if (finding.kind == Kind::Range)
        return Section::EachColumn;
    if (finding.law ? finding.law->isAboutSingleColumns() : columnsOf(finding.constraint.form).size() == 1)
        return Section::EachColumn;
    return finding.kind == Kind::Envelope ? Section::Envelopes : Section::Laws;
}

double riskOf(std::span<const Finding> findings) {
    double risk = 0;
    for (const Finding& finding : findings)
        risk += finding.risk;
    return risk;
}

double coverageOf(double risk, std::size_t outside, std::size_t rows) {
    const double missed = risk + static_cast<double>(outside + 1) / static_cast<double>(rows + 1);
    return std::floor(1000 * std::max(1 - missed, 0.0)) / 10;
}

std::string stepText(const Snapshot& snapshot) {
    constexpr std::array names{"",
                               "Resting the heads on the rows",
                               "Snapping the numbers",
                               "Keeping lines that pay",
                               "Searching for rules",
                               "Fitting curves",
                               "Trying rows held out",
                               "Proving the bounds",
                               "Splitting into regions"};
    if (snapshot.stage != Stage::Training)
        return names.at(static_cast<std::size_t>(snapshot.stage));
    return snapshot.epoch > snapshot.lastEpoch
               ? fmt::format("Epoch {}", snapshot.epoch)
               : fmt::format("Epoch {} of {}", snapshot.epoch, snapshot.lastEpoch);
}

void Result::record(const Trained& trained) {
    options.tuning = trained.tuning;
    if (trained.epoch > options.epochs)
        notes.push_back(fmt::format("Training went on to epoch {}, so learning afresh may give other lines.",
                                    trained.epoch));
}

std::vector<Constraint> Result::constraints() const {
    std::vector<Constraint> all;
    all.reserve(findings.size());
    for (const Finding& finding : findings)
        all.push_back(finding.constraint);
    return all;
}

std::vector<const Finding*> Result::listed() const {
    std::vector<const Finding*> all;
    for (const std::vector<Finding>* some : {&findings, &laws})
        for (const Finding& finding : *some)
            all.push_back(&finding);
    std::ranges::stable_sort(all, {}, [this](const Finding* finding) {
        const Section section = sectionOf(*finding);
        const std::size_t region = finding->constraint.region;
        if (section != Section::EachColumn)
            return std::tuple(region, section,
                              finding->kind == Kind::Given      ? 0UL
                              : finding->kind == Kind::Equality ? 1UL
                                                                : 2UL);
        const std::vector<std::size_t> used =
            finding->law ? columnsOf(*finding->law) : columnsOf(finding->constraint.form);
        return std::tuple(region, section,
                          used.size() > 1 ? SIZE_MAX
                          : finding->law  ? used[0]
                                          : positions[used[0]]);
    });
    return all;
}

std::string Result::textOf(const Finding& finding) const {
    if (!finding.wording.empty())
        return finding.wording;
    return finding.law ? lawText(*finding.law, table->names()) : constraintText(finding.constraint, columns);
}

NamedConstraints Result::model() const {
    NamedConstraints all{columns, constraints(), wholeColumns(extents), missingCodes, units};
    for (const Finding& finding : laws)
        all.laws.push_back(*finding.law);
    for (std::size_t column = 0; !laws.empty() && column < table->names().size(); ++column)
        all.fields.push_back((*table)[column].field());
    return all;
}

const Finding* Result::find(std::size_t id) const {
    for (const std::vector<Finding>* some : {&findings, &laws})
        if (const auto found = std::ranges::find(*some, id, &Finding::id); found != some->end())
            return &*found;
    return nullptr;
}

void Result::judge(std::span<const Example> infeasible) {
    const std::vector<Constraint> all = constraints();
    infeasibleRows = infeasible.size();
    admitted.clear();
    std::vector<RowTests> tests;
    for (const Finding& finding : infeasible.empty() ? std::span<const Finding>() : laws)
        if (finding.law->type == Law::Type::Tests)
            tests.emplace_back(*finding.law, *table);
    for (const Example& example : infeasible)
        if (holdAt(all, example.point) && std::ranges::none_of(tests, [&](const RowTests& each) {
                return each({example.row}) == Truth::False;
            }))
            admitted.push_back(example.row);
}

bool Result::isStraight() const {
    return areLinear(constraints()) && isLinear(objective.value_or(Objective()).form);
}

Result blankResult(const Points& points, const Options& options) {
    return {options,       points.names(),        points.extents(), points.positions(),
            points.rows(), points.missingCodes(), points.units(),   points.misfitRows()};
}

} // namespace fenceline
