#include "engine/export/export.h"

#include "engine/model/number.h"
#include "engine/model/text.h"
#include "engine/solve/decision.h"

#include <fmt/ranges.h>

#include <utility>

namespace fenceline {

std::string leftOutComments(const Result& result, bool (*canSay)(const Law&), std::string_view sign) {
    std::string text;
    for (const Finding& finding : result.laws)
        if (!canSay(*finding.law))
            text += fmt::format("{} Left out, as this format cannot say it: {}\n", sign,
                                commentOn(finding, result));
    return text;
}

std::string commentOn(const Finding& finding, const Result& result) {
    const std::string words = remarks(finding);
    return oneLine(result.textOf(finding)) + (words.empty() ? "" : " (" + words + ')');
}

Result spelledOut(Result result) {
    for (Finding& finding : std::exchange(result.laws, {})) {
        if (finding.law->values().size() < 2) {
            result.laws.push_back(std::move(finding));
            continue;
        }
        for (Law& lookup : singleLookupsOf(*finding.law)) {
            Finding& single = result.laws.emplace_back(finding);
            single.law = std::make_shared<const Law>(std::move(lookup));
            single.wording.clear();
        }
    }
    for (std::vector<Finding>* some : {&result.laws, &result.goal.supposed})
        for (Finding& finding : *some) {
            if (!finding.law || referencesOf(*finding.law).empty())
                continue;
            finding.wording = result.textOf(finding);
            Law law = *finding.law;
            law.changeEachPart([&](Expression& part) {
                part = withCellsOfSheet(std::move(part), result.table->otherSheets());
            });
            finding.law = std::make_shared<const Law>(std::move(law));
        }
    return result;
}

std::string provenance(const Result& result) {
    const std::vector<const Finding*> all = result.listed();
    const auto count = [&](Kind kind) -> std::size_t {
        return std::ranges::count(all, kind, &Finding::kind);
    };
    const std::size_t given = count(Kind::Given);
    return fmt::format(
        "{} learned by Fenceline from {}{}.{}",
        counted(all.size() - given - count(Kind::Supposed) - count(Kind::Blend), "constraint"),
        counted(result.rows, "row"), given == 0 ? "" : fmt::format(", and {} given by the user", given),
        std::string(
            count(Kind::Blend) == 0
                ? ""
                : " The blend keeps this optimum among the rows, so export again for another question.") +
            (result.goal.decision && result.goal.decision->warrant != Warrant::Arrays &&
                     !result.goal.decision->leftOut.empty()
                 ? " Solvers get no law that the optimum breaks."
                 : ""));
}

std::string remarks(const Finding& finding) {
    return oneLine(finding.title + (finding.title.empty() || finding.note.empty() ? "" : ": ") +
                   finding.note);
}

std::string kindAndRemarks(const Finding& finding) {
    return fmt::format("{}{}{}", name(finding.kind), remarks(finding).empty() ? "" : ". ", remarks(finding));
}

std::string listText(const Result& result, const std::function<std::string(const Finding&)>& lineOf) {
    std::string text;
    std::size_t regions = 0;
    std::size_t region = 0;
    for (const Finding* finding : result.listed()) {
        if (std::exchange(region, finding->constraint.region) != finding->constraint.region) {
            text += fmt::format("{} region {}:\n", regions == 0 ? "either" : "or", regions + 1);
            ++regions;
        }
        text += (region > 0 ? "  " : "") + lineOf(*finding) + '\n';
    }
    return text;
}

std::string plainText(const Result& result) {
    std::string text = listText(result, [&](const Finding& finding) { return result.textOf(finding); });
    if (result.goal.objective)
        text += objectiveText(*result.goal.objective, result.columns) + '\n';
    if (result.goal.objective && !result.goal.supposed.empty())
        text += "supposing " + conditionsText(result) + '\n';
    return text;
}

std::string conditionsText(const Result& result) {
    std::string text;
    for (const Finding& condition : result.goal.supposed)
        text += (text.empty() ? "" : "; ") + result.textOf(condition);
    return text;
}

} // namespace fenceline
