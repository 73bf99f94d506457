#include "engine/report/report.h"

#include "engine/export/export.h"
#include "engine/model/number.h"
#include "engine/model/text.h"
#include "engine/study/edits.h"

#include <fmt/ranges.h>

namespace fenceline {

namespace {

std::string coverageSentence(const Result& result) {
    if (!result.coverage)
        return "There are too few rows to say how many new ones will fall inside, so trust these bounds "
               "little.";
    const std::string shortfall =
        fmt::format(" These rows cannot vouch for {}%.", numberText(result.options.coverage));
    const bool isShort =
        *result.coverage < result.options.coverage && result.outside.size() <= result.setAside.size();
    return fmt::format("About {}% of new rows should fall inside.{}", numberText(*result.coverage),
                       isShort ? shortfall : "");
}

std::string setAsideSentence(const Result& result, std::size_t listed) {
    if (result.options.coverage < Options().coverage)
        return fmt::format("At this coverage, {} outside.",
                           counted(result.setAside.size(), "row") +
                               (result.setAside.size() == 1 ? " is" : " are"));
    return fmt::format("Set aside {}: {}.", counted(result.setAside.size(), "exception"),
                       rowsText(result.setAside, listed));
}

std::string errorRateSentence(const Result& result, std::size_t listed) {
    const RowList admitted = rowNumbers(result.labels.admitted);
    return fmt::format(
        "Errors: {:.3g}% of the feasible rows are refused, and {:.3g}% of the {} infeasible let in{}.",
        result.refusedPercentage(), result.labels.admittedPercentage(), result.labels.infeasible,
        admitted.empty() ? "" : fmt::format(", as no constraint excludes {}", rowsText(admitted, listed)));
}

std::string contradictionSentence(const Result& result) {
    std::vector<std::string> texts;
    texts.reserve(result.contradiction.size());
    for (const std::size_t id : result.contradiction)
        texts.push_back(result.textOf(*result.find(id)));
    return fmt::format("These contradict one another, so no point is feasible: {}.", fmt::join(texts, "; "));
}

std::string_view kindText(const Finding& finding) {
    if (!finding.law || finding.kind == Kind::Given)
        return name(finding.kind);
    if (finding.law->type != Law::Type::Tests)
        return finding.law->type == Law::Type::Key ? "key" : "lookup";
    if (finding.law->isFormula())
        return "formula";
    if (limitsStep(*finding.law))
        return "step";
    if (!finding.law->tests.empty() && finding.law->tests[0].tiesBlanks())
        return "blanks";
    return finding.kind == Kind::Range && finding.law->overArrays() == nullptr ? "never blank"
                                                                               : name(finding.kind);
}

std::string candidateName(const Finding& finding, Method method) {
    if (finding.id >= Edits::firstOwnId)
        return "candidate";
    return finding.origin == Origin::ColumnRange
               ? std::string(name(finding.origin))
               : fmt::format("{} {}", method == Method::Paper ? "run" : "head", finding.id + 1);
}

} // namespace

std::string rowsText(std::span<const std::size_t> rows, std::size_t listed) {
    return fmt::format("{} {}{}", rows.size() == 1 ? "row" : "rows",
                       fmt::join(rows.first(std::min(rows.size(), listed)), ", "),
                       rows.size() > listed ? " and more" : "");
}

std::string findingDetails(const Finding& finding, const Result& result) {
    if (finding.kind == Kind::Candidate)
        return fmt::format("{}, {} outside ({:.2f}%)", candidateName(finding, result.options.method),
                           counted(finding.violations, "row"),
                           100 * static_cast<double>(finding.violations) / static_cast<double>(result.rows));
    std::string text = fmt::format("{}, applies to {}", kindText(finding), counted(finding.applies, "row"));
    if (finding.violations == 0)
        return text + ", none breaks it";
    return text + fmt::format(", {} break{} it", fmt::group_digits(finding.violations),
                              finding.violations == 1 ? "s" : "");
}

std::vector<std::string> resultSummary(const Result& result, std::size_t mostRowsListed) {
    std::vector<std::string> sentences;
    if (result.stopped)
        sentences.emplace_back("Stopped early: these are the network's lines as they stood.");
    if (!result.contradiction.empty())
        sentences.push_back(contradictionSentence(result));
    if (result.isRefined) {
        sentences.push_back(coverageSentence(result));
        if (result.outside.size() > result.setAside.size())
            sentences.push_back(
                fmt::format("The constraints refuse {}.", counted(result.outside.size(), "row")));
        if (!result.setAside.empty())
            sentences.push_back(setAsideSentence(result, mostRowsListed));
        if (result.network.bounds > 0)
            sentences.push_back(fmt::format(
                "The network found {} of {} on two or more columns{}.", result.network.boundsFound,
                counted(result.network.bounds, "bound"),
                result.network.boundsFound == result.network.bounds ? ""
                : result.network.boundsFound == 0 ? ": all came from the steps after training"
                                                  : ", and the rest came from the steps after training"));
    } else if (const auto lines = std::ranges::count(result.findings, Kind::Candidate, &Finding::kind);
               lines > 0) {
        sentences.push_back(
            fmt::format("{} from {}, unrefined.", counted(lines, "line"), counted(result.rows, "row")));
    }
    for (const Finding& finding : result.findings)
        if (const Form& form = finding.constraint.form;
            finding.kind == Kind::Equality && form.size() == 1 && isLinear(form))
            sentences.push_back(fmt::format("'{}' never changes, so a new row with another value is outside.",
                                            result.columns[form[0].column]));
    if (result.labels.infeasible > 0)
        sentences.push_back(errorRateSentence(result, mostRowsListed));
    if (const std::size_t regions = regionsOf(result.constraints()).size(); regions > 1)
        sentences.push_back(fmt::format("A row is feasible if it lies in any of the {} regions.", regions));
    if (result.wantsRegions)
        sentences.emplace_back("The rows clearly fall into several regions.");
    sentences.insert(sentences.end(), result.notes.begin(), result.notes.end());
    return sentences;
}

std::string reportText(const Result& result) {
    std::size_t width = 0;
    for (const Finding* finding : result.listed())
        if (const std::size_t length = result.textOf(*finding).size(); length <= 56)
            width = std::max(width, length);
    return listText(result, [&](const Finding& finding) {
        return fmt::format("{:{}}  # {}{}{}{}{}", result.textOf(finding), width, oneLine(finding.gloss),
                           finding.gloss.empty() ? "" : ": ", findingDetails(finding, result),
                           remarks(finding).empty() ? "" : ". ", remarks(finding));
    });
}

} // namespace fenceline
