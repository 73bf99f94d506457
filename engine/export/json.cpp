#include "engine/store/json.h"
#include "engine/data/row_list.h"
#include "engine/export/export.h"
#include "engine/model/law_text.h"
#include "engine/model/number.h"
#include "engine/model/rewrite.h"
#include "engine/model/text.h"
#include "engine/solve/decision.h"
#include "engine/solve/decision_text.h"
#include "engine/store/fields_json.h"

#include <fmt/format.h>

#include <map>

namespace fenceline {
namespace {

/// Each entry has one relation, so a band takes two.
std::vector<Constraint> singleRelations(const Constraint& band) {
    if (band.isEquality() || band.lower == -infinity || band.upper == infinity)
        return {band};
    return {{band.form, band.lower, infinity, band.tolerance},
            {band.form, -infinity, band.upper, band.tolerance}};
}

/// Its columns are x[0], x[1] and so on.
std::string basisText(const Term& term) {
    Expression basis = expressionOf({{term.column, 1, term.curve}});
    basis.changeEachPart([](Expression& part) {
        if (part.isColumn())
            part = {.operation = Operation::Element,
                    .isInverse = part.isInverse,
                    .operands = {Expression::ofNumber(static_cast<double>(part.column))},
                    .name = "x"};
    });
    return expressionText(basis);
}

QJsonArray termsJson(const Form& form) {
    QJsonArray terms;
    for (const Term& term : form)
        terms.append(QJsonObject{{"coefficient", toJson(numberText(term.coefficient))},
                                 {"basis", toJson(basisText(term))}});
    return terms;
}

QJsonValue objectiveJson(const std::optional<Objective>& objective, Names names) {
    if (!objective)
        return {};
    return QJsonObject{{"sense", objective->maximises ? "maximise" : "minimise"},
                       {"terms", termsJson(objective->form)},
                       {"constant", toJson(numberText(objective->constant))},
                       {"text", toJson(objectiveText(*objective, names))}};
}

/// The strays, rows with text for a number, and whichever others the user's constraints refuse.
RowList exceptions(const Result& result) {
    return united(rowNumbers(result.isRefined ? united(result.outside, result.misfitRows) : RowList()),
                  result.setAside);
}

QJsonObject constraintJson(const Constraint& constraint, Names names) {
    const bool isUpper = constraint.upper < infinity;
    const char* inequality = isUpper ? "<=" : ">=";
    return {{"terms", termsJson(constraint.form)},
            {"relation", constraint.isEquality() ? "==" : inequality},
            {"rhs", toJson(numberText(isUpper ? constraint.upper : constraint.lower))},
            {"tolerance", toJson(numberText(constraint.tolerance))},
            {"text", toJson(constraintText(constraint, names))}};
}

void addWords(const Finding& finding, QJsonObject& entry) {
    for (const auto& [key, words] : {std::pair{"wording", &finding.wording},
                                     {"name", &finding.title},
                                     {"note", &finding.note},
                                     {"words", &finding.gloss}})
        if (!words->empty())
            entry[key] = toJson(*words);
}

/// What a check needs to read another file.
void addFields(const Result& result, QJsonObject& model) {
    const NamedConstraints known = modelOf(result);
    QJsonArray fields;
    for (const ModelColumn& field : known.fields)
        fields.append(fieldJson(field));
    model["fields"] = fields;
    QJsonArray others;
    for (const Sheet& sheet : known.sheets)
        for (const auto& [column, type, labels] : sheet.columns)
            others.append(QJsonObject{{"sheet", toJson(sheet.name)},
                                      {"name", toJson(column)},
                                      {"type", toJson(name(type))},
                                      {"cells", toJson(labels)}});
    if (!others.isEmpty())
        model["other_sheets"] = others;
    std::vector<std::vector<double>> codes;
    std::vector<std::string> units;
    for (const ModelColumn& field : result.fields) {
        codes.push_back(field.missingCodes);
        units.push_back(field.conventions.unit);
    }
    if (!std::ranges::all_of(codes, std::ranges::empty))
        model["missing_codes"] = toJson(codes);
    if (!std::ranges::all_of(units, std::ranges::empty))
        model["units"] = toJson(units);
    QJsonObject words;
    for (const auto& [identifier, word] : known.miniZincWords)
        words[QString::fromStdString(identifier)] = toJson(word);
    if (!words.isEmpty())
        model["minizinc_names"] = words;
}

void addLaws(const Result& result, QJsonObject& model) {
    QJsonArray rules;
    for (const Finding& finding : result.laws) {
        const Law& law = *finding.law;
        QJsonArray columns;
        for (const std::size_t column : columnsOf(law))
            columns.append(toJson(result.table->names()[column]));
        QJsonObject entry{{"text", toJson(lawText(law, result.table->names()))},
                          {"kind", toJson(name(finding.kind))},
                          {"columns", columns},
                          {"applies_to", toJson(finding.applies)},
                          {"violations", toJson(finding.violations)}};
        if (law.type == Law::Type::Lookup)
            entry["entries"] = toJson(law.entries);
        addWords(finding, entry);
        rules.append(entry);
    }
    model["rules"] = rules;
}

QJsonObject optimumJson(Result result) {
    constexpr std::array statuses{"optimal", "best found", "unbounded", "infeasible", "unsolved"};
    constexpr std::array warrants{"rows", "sharp limits", "arrays", "none"};
    result.goal.decision = decisionOf(result);
    const Decision& decision = *result.goal.decision;
    const DecisionText account = accountOf(result);
    QJsonObject optimum{{"status", statuses.at(static_cast<std::size_t>(decision.solution.status))},
                        {"supposing", toJson(conditionsText(result))},
                        {"leeway", toJson(leewayText(result.goal.leeway))},
                        {"text", toJson(account.headline)},
                        {"notes", toJson(account.remarks)}};
    if (!decision.conflict.empty())
        optimum["conflict"] = toJson(decision.conflict);
    if (decision.bestRow)
        optimum["best_row"] =
            QJsonObject{{"row", toJson(*decision.bestRow + 1)}, {"value", decision.bestRowValue}};
    QJsonArray steps;
    for (const auto& [limit, value] : result.goal.sweep ? result.goal.sweep->steps : Sweep().steps)
        steps.append(QJsonObject{{"limit", limit}, {"value", value}});
    if (result.goal.sweep)
        optimum["sweep"] = steps;
    if (!decision.hasPoint())
        return optimum;
    QJsonObject point;
    for (std::size_t column = 0; column < result.columns.size(); ++column)
        point[QString::fromStdString(result.columns[column])] = decision.solution.point[column];
    for (const auto& [column, cell] : decision.cells) {
        const std::optional<double> number = parseNumber(cell);
        const QJsonValue value =
            number && (*result.table)[column].type == ColumnType::Number ? toJson(*number) : toJson(cell);
        point[QString::fromStdString(result.table->names()[column])] = cell.empty() ? QJsonValue() : value;
    }
    QJsonArray blend;
    for (const auto& [row, weight] : decision.shares)
        blend.append(QJsonObject{{"row", toJson(row + 1)}, {"share", roundToDigits(weight, 9)}});
    QJsonArray binding;
    for (const auto& [limit, loosened, value] : decision.trades)
        binding.append(
            QJsonObject{{"text", toJson(limit)}, {"loosened", toJson(loosened)}, {"value", value}});
    optimum["value"] = decision.solution.value;
    optimum["point"] = point;
    optimum["vouched_for_by"] = warrants.at(static_cast<std::size_t>(decision.warrant));
    optimum["percent_outside"] =
        std::isinf(decision.distance) ? QJsonValue() : roundToDigits(100 * decision.distance, 4);
    optimum["blend"] = blend;
    optimum["binding"] = binding;
    if (const std::optional<Reliance>& reliance = decision.reliance)
        optimum["rests_on"] = QJsonObject{{"row", toJson(reliance->share.row + 1)},
                                          {"share", roundToDigits(reliance->share.weight, 9)},
                                          {"rows_like_it", toJson(rowNumbers(reliance->neighbours))}};
    return optimum;
}

} // namespace

std::string jsonText(const Result& result) {
    std::map<std::size_t, QJsonArray> byRegion{{0, {}}};
    for (const Finding& finding : result.findings)
        for (const Constraint& side : singleRelations(finding.constraint)) {
            QJsonObject entry = constraintJson(side, result.columns);
            entry["kind"] = toJson(name(finding.kind));
            entry["violations"] = toJson(finding.violations);
            entry["origin"] = toJson(name(finding.origin));
            addWords(finding, entry);
            if (result.isRefined) {
                entry["rows_on"] = toJson(finding.rowsOn);
                entry["removes"] = roundTo(100 * finding.removes, -1);
            }
            byRegion[finding.constraint.region].append(entry);
        }
    QJsonArray whole;
    for (const Extent& extent : result.extents)
        whole.append(extent.whole);
    QJsonObject options;
    for (const OptionSpec& spec : optionSpecs())
        options[QString::fromStdString(spec.key)] = toJson(spec.text(result.options));
    QJsonObject model{
        {"format", 1},
        {"columns", toJson(result.columns)},
        {"rows", toJson(result.rows)},
        {"set_aside", toJson(exceptions(result))},
        {"objective", objectiveJson(result.goal.objective, result.columns)},
        {"coverage", result.coverage ? QJsonValue(*result.coverage) : QJsonValue()},
        {"whole", whole},
        {"found_by_heads", result.isRefined ? toJson(result.network.boundsFound) : QJsonValue()},
        {"seconds", QJsonObject{{"read", result.seconds.read},
                                {"train", result.seconds.train},
                                {"refine", result.seconds.refine}}},
        {"options", options},
        {"notes", toJson(result.notes)},
        {"constraints", byRegion[0]}};
    addLaws(result, model);
    addFields(result, model);
    if (result.goal.objective && result.points)
        model["optimum"] = optimumJson(result);
    QJsonArray alternatives;
    for (const auto& [region, constraints] : byRegion)
        if (region > 0)
            alternatives.append(constraints);
    if (!alternatives.isEmpty())
        model["any_of"] = alternatives;
    if (result.labels.infeasible > 0) {
        model["infeasible"] = QJsonObject{{"rows", toJson(result.labels.infeasible)},
                                          {"let_in", toJson(rowNumbers(result.labels.admitted))},
                                          {"let_in_percent", result.labels.admittedPercentage()},
                                          {"feasible_refused_percent", result.refusedPercentage()}};
    }
    if (result.wantsRegions)
        model["would_fit_better"] = QJsonObject{{"primitives", false}, {"regions", true}};
    return jsonText(model);
}

} // namespace fenceline
