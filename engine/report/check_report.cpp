#include "engine/report/check_report.h"

#include "engine/data/row_list.h"
#include "engine/export/csv.h"
#include "engine/model/law_text.h"
#include "engine/model/number.h"
#include "engine/model/text.h"
#include "engine/store/json.h"

#include <QJsonDocument>
#include <fmt/ranges.h>

#include <utility>

namespace fenceline {
namespace {

std::string brokenText(const Check& check, const Violation& violation) {
    if (const Misfit* misfit = violation.misfit)
        return fmt::format("{} is a {}{}", quotedName(check.table->columns[misfit->column].name),
                           misfit->isFraction ? "whole " : "", name(misfit->wanted));
    if (violation.lawBreach)
        return lawText(check.model.laws[violation.lawBreach->law], check.fields->names());
    const bool isAbove = violation.breach->isAbove;
    Constraint side = check.model.constraints[violation.breach->constraint];
    if (std::isfinite(side.upper - side.lower) && !side.isEquality())
        (isAbove ? side.lower : side.upper) = isAbove ? -infinity : infinity;
    return constraintText(side, check.model.names) +
           (side.region > 0 ? fmt::format(" of region {}", side.region) : "");
}

/// Hands the text on in large pieces.
void stream(std::size_t count, const TextSink& sink, const std::function<std::string(std::size_t)>& textOf) {
    std::string piece;
    for (std::size_t index = 0; index < count; ++index)
        if ((piece += textOf(index)).size() > 1 << 16)
            sink(std::exchange(piece, {}));
    sink(piece);
}

std::string jsonString(const std::string& text) {
    if (std::ranges::none_of(text, [](char each) { return each < ' ' || each == '"' || each == '\\'; }))
        return '"' + text + '"';
    const std::string array =
        QJsonDocument(QJsonArray{toJson(text)}).toJson(QJsonDocument::Compact).toStdString();
    return array.substr(1, array.size() - 2);
}

std::string cellsJson(const Table& table, const RowList& columns, std::size_t row) {
    std::vector<std::string> cells;
    for (const std::size_t column : columns)
        cells.push_back(jsonString(table.columns[column].name) + ": " +
                        jsonString(table.columns[column].cell(row)));
    return fmt::format("{{{}}}", fmt::join(cells, ", "));
}

} // namespace

std::vector<Violation> violationsIn(const Check& check) {
    std::vector<Violation> all;
    all.reserve(check.misfits.size() + check.breaches.size());
    for (const Misfit& misfit : check.misfits)
        all.push_back({.row = misfit.row, .misfit = &misfit});
    for (const Breach& breach : check.breaches)
        all.push_back({.row = breach.row, .breach = &breach});
    for (const LawBreach& breach : check.lawBreaches)
        all.push_back({.row = breach.row, .lawBreach = &breach});
    std::ranges::stable_sort(all, {}, &Violation::row);
    return all;
}

BrokenTexts::BrokenTexts(const Check& check, std::span<const Violation> violations) : check_(&check) {
    for (const Violation& violation : violations) {
        if (!texts_.contains(keyOf(violation)))
            texts_[keyOf(violation)] = brokenText(check, violation);
        if (const LawBreach* breach = violation.lawBreach)
            tests_.try_emplace(breach->law, check.model.laws[breach->law], *check.fields);
    }
}

BrokenTexts::Key BrokenTexts::keyOf(const Violation& violation) {
    if (violation.lawBreach)
        return {0, violation.lawBreach->law, false};
    return violation.misfit ? Key(1, violation.misfit->column, violation.misfit->isFraction)
                            : Key(2, violation.breach->constraint, violation.breach->isAbove);
}

Reason BrokenTexts::reasonFor(const LawBreach& breach) const {
    return fenceline::reasonFor(breach.fault, check_->model.laws[breach.law], tests_.at(breach.law),
                                *check_->fields);
}

std::string BrokenTexts::inFull(const Violation& violation) const {
    return violation.misfit
               ? withReason(violation)
               : fmt::format("{}: {}", withReason(violation),
                             cellsText(*check_->table, columnsBehind(violation), violation.row - 1));
}

std::string BrokenTexts::withReason(const Violation& violation) const {
    if (violation.lawBreach)
        return reasonFor(*violation.lawBreach).text();
    if (const Misfit* misfit = violation.misfit)
        return fmt::format("{} with '{}'", of(violation),
                           excerpt(check_->table->columns[misfit->column].cell(misfit->row - 1)));
    const double amount = violation.breach->amount;
    return std::isinf(amount) ? of(violation) + " where it is not defined"
                              : fmt::format("{} by {:.10g}", of(violation), amount);
}

std::vector<BreachCount> breachCounts(const Check& check) {
    const std::vector<Violation> violations = violationsIn(check);
    const BrokenTexts texts(check, violations);
    std::map<std::string_view, std::size_t> byText;
    for (const Violation& violation : violations)
        ++byText[texts.of(violation)];
    std::vector<BreachCount> counts;
    counts.reserve(byText.size());
    for (const auto& [text, rows] : byText)
        counts.push_back({std::string(text), rows});
    std::ranges::stable_sort(counts, std::greater(), &BreachCount::rows);
    return counts;
}

RowList BrokenTexts::columnsBehind(const Violation& violation) const {
    constexpr std::size_t mostCellsShown = 12;
    if (violation.misfit)
        return {violation.misfit->column};
    RowList columns;
    const auto add = [&](std::size_t column) {
        if (columns.size() < mostCellsShown && std::ranges::count(columns, column) == 0)
            columns.push_back(column);
    };
    if (const Breach* breach = violation.breach)
        for (const std::size_t name : columnsOf(check_->model.constraints[breach->constraint].form))
            add(check_->positions[name]);
    else
        for (const std::size_t field : reasonFor(*violation.lawBreach).involved)
            add(check_->columns[field].value());
    return columns;
}

std::string cellsText(const Table& table, const RowList& columns, std::size_t row) {
    std::vector<std::string> cells;
    for (const std::size_t column : columns) {
        const std::string cell = excerpt(table.columns[column].cell(row));
        // Quotes show a blank at the end of a text.
        const std::string shown = std::isnan(table.columns[column].values[row]) ? inQuotes(cell) : cell;
        cells.push_back(fmt::format("{} is {}", table.columns[column].name, cell.empty() ? "blank" : shown));
    }
    return fmt::format("{}", fmt::join(cells, ", "));
}

std::string checkSummary(const Check& check) {
    const std::size_t rows = check.table->rows();
    std::string text =
        check.brokenRows == 0
            ? fmt::format("No constraint is broken in {}.", counted(rows, "row"))
            : fmt::format("Outside the constraints: {} of {} ({:.3g}%).", fmt::group_digits(check.brokenRows),
                          counted(rows, "row"),
                          100 * static_cast<double>(check.brokenRows) / static_cast<double>(rows));
    if (!check.incompleteRows.empty())
        text += fmt::format(" A missing number leaves {} checked only in part, first row {}.",
                            counted(check.incompleteRows.size(), "row"), check.incompleteRows.front());
    return text;
}

std::string checkCsv(const Check& check) {
    const std::vector<Violation> violations = violationsIn(check);
    RowList rows;
    for (const Violation& violation : violations)
        if (rows.empty() || rows.back() != violation.row - 1)
            rows.push_back(violation.row - 1);
    return csvText(*check.table, rows,
                   [&violations, texts = BrokenTexts(check, violations)](std::size_t row) {
                       std::string status;
                       for (auto each = std::ranges::lower_bound(violations, row + 1, {}, &Violation::row);
                            each != violations.end() && each->row == row + 1; ++each)
                           status += (status.empty() ? "breaks " : "; ") + texts.withReason(*each);
                       return status;
                   });
}

void writeCheckText(const Check& check, const TextSink& sink) {
    const std::vector<Violation> violations = violationsIn(check);
    const BrokenTexts texts(check, violations);
    stream(violations.size(), sink, [&](std::size_t index) {
        return fmt::format("row {} breaks {}\n", violations[index].row, texts.inFull(violations[index]));
    });
}

void writeCheckCsv(const Check& check, const TextSink& sink) {
    sink(checkCsv(check));
}

void writeCheckHtml(const Check& check, const TextSink& sink) {
    sink(checkHtml(check));
}

void writeCheckJson(const Check& check, const TextSink& sink) {
    std::vector<std::string> texts(check.model.constraints.size());
    std::ranges::transform(check.model.constraints, texts.begin(), [&](const Constraint& each) {
        return jsonString(constraintText(each, check.model.names));
    });
    const std::vector<Violation> violations = violationsIn(check);
    const BrokenTexts broken(check, violations);
    const auto fields = [&](const Violation& violation) {
        if (const LawBreach* breach = violation.lawBreach) {
            const Reason reason = broken.reasonFor(*breach);
            return fmt::format(
                R"("rule": {}, "text": {}, "column": {}{}{})", breach->law, jsonString(reason.broken),
                jsonString(check.fields->names()[reason.columns[0]]),
                reason.expected.empty() ? "" : R"(, "expected": )" + jsonString(reason.expected),
                reason.earlier ? fmt::format(R"(, "earlier_row": {})", *reason.earlier + 1) : "");
        }
        if (const Breach* breach = violation.breach)
            return fmt::format(R"("constraint": {}, "text": {}, "amount": {})", breach->constraint,
                               texts[breach->constraint],
                               std::isfinite(breach->amount) ? numberText(breach->amount) : "null");
        const Column& column = check.table->columns[violation.misfit->column];
        return fmt::format(R"("text": {}, "column": {}, "cell": {})", jsonString(broken.of(violation)),
                           jsonString(column.name), jsonString(column.cell(violation.row - 1)));
    };
    std::vector<std::string> notes(check.notes.size());
    std::ranges::transform(check.notes, notes.begin(), jsonString);
    sink(fmt::format("{{\n    \"format\": 1,\n    \"rows\": {},\n    \"violating_rows\": {},\n"
                     "    \"incomplete_rows\": [{}],\n    \"notes\": [{}],\n    \"violations\": [",
                     check.table->rows(), check.brokenRows, fmt::join(check.incompleteRows, ", "),
                     fmt::join(notes, ", ")));
    stream(violations.size(), sink, [&](std::size_t index) {
        const Violation& violation = violations[index];
        return fmt::format("{}\n        {{\"row\": {}, {}, \"cells\": {}}}", index == 0 ? "" : ",",
                           violation.row, fields(violation),
                           cellsJson(*check.table, broken.columnsBehind(violation), violation.row - 1));
    });
    sink("\n    ]\n}\n");
}

} // namespace fenceline
