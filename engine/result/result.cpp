#include "engine/result/result.h"

#include "engine/measure/row_tests.h"
#include "engine/model/law_text.h"

#include <fmt/format.h>

namespace fenceline {

double coverageOf(double risk, std::size_t outside, std::size_t rows) {
    const double missed = risk + static_cast<double>(outside + 1) / static_cast<double>(rows + 1);
    return std::floor(1000 * std::max(1 - missed, 0.0)) / 10;
}

void Result::record(const Trained& trained) {
    options.tuning = trained.tuning;
    if (trained.epoch > options.epochs + trained.addedEpochs)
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
                          used.size() > 1 && !limitsStep(*finding->law) ? SIZE_MAX
                          : finding->law                                ? used[0]
                                                                        : positions[used[0]]);
    });
    return all;
}

std::string Result::textOf(const Finding& finding) const {
    if (!finding.wording.empty())
        return finding.wording;
    return finding.law ? lawText(*finding.law, table->names()) : constraintText(finding.constraint, columns);
}

ModelColumn Result::field(std::size_t place) const {
    ModelColumn known = place < fields.size() ? fields[place] : ModelColumn();
    known.name = columns[place];
    return known;
}

NamedConstraints Result::model() const {
    NamedConstraints all{columns, constraints(), wholeColumns(extents)};
    for (const Finding& finding : laws)
        all.laws.push_back(*finding.law);
    for (const Law& law : all.laws)
        for (const Expression& reference : referencesOf(law))
            if (const SheetColumn* column = findColumn(table->otherSheets(), reference);
                column != nullptr && findColumn(&all.sheets, reference) == nullptr) {
                const auto sheet =
                    std::ranges::find_if(all.sheets, std::bind_front(isAlike, reference.name), &Sheet::name);
                (sheet == all.sheets.end() ? all.sheets.emplace_back(Sheet{reference.name}) : *sheet)
                    .columns.push_back(*column);
            }
    for (std::size_t column = 0; column < (table ? table->names() : columns).size(); ++column)
        all.fields.push_back(table ? (*table)[column].field() : field(column));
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
    labels = {infeasible.size()};
    std::vector<RowTests> tests;
    for (const Finding& finding : infeasible.empty() ? std::span<const Finding>() : laws)
        if (finding.law->type == Law::Type::Tests)
            tests.emplace_back(*finding.law, *table);
    for (const Example& example : infeasible)
        if (holdAt(all, example.point) && std::ranges::none_of(tests, [&](const RowTests& each) {
                return each({example.row}) == Truth::False;
            }))
            labels.admitted.push_back(example.row);
}

Result Result::straightened() const {
    Result straight = *this;
    if (std::erase_if(straight.findings,
                      [](const Finding& finding) { return !isLinear(finding.constraint.form); }) > 0)
        for (const Constraint& bound : straightBounds)
            straight.findings.push_back({bound, bound.form.size() > 1 ? Kind::Envelope : Kind::Range});
    return straight;
}

bool Result::isStraight() const {
    return areLinear(constraints()) && isLinear(goal.objective.value_or(Objective()).form);
}

Result blankResult(const Points& points, const Options& options) {
    return {options,       points.names(),  points.extents(),   points.positions(),
            points.rows(), points.fields(), points.misfitRows()};
}

} // namespace fenceline
