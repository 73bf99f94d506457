#include "engine/base/error.h"
#include "engine/data/arrays.h"
#include "engine/data/choice.h"
#include "engine/export/export.h"
#include "engine/measure/exact.h"
#include "engine/model/law_text.h"
#include "engine/report/check_report.h"
#include "engine/report/html.h"
#include "engine/report/inspection.h"
#include "engine/report/report.h"
#include "engine/report/typeset.h"
#include "engine/solve/decision.h"
#include "engine/study/edits.h"
#include "engine/study/law_picture.h"

#include <QString>
#include <fmt/ranges.h>

namespace fenceline {
namespace {

constexpr std::size_t mostPictures = 40;
constexpr std::size_t mostExceptionsListed = 10;
constexpr std::size_t mostRowsListed = 1000;

std::string paragraph(std::span<const std::string> sentences, std::string_view style = {}) {
    return element("p", fmt::format("{}", fmt::join(sentences, " ")), style);
}

bool isDrawable(const Array& array) {
    return array.shape.back() <= 32 && array.columns.size() <= 32 * array.shape.back();
}

std::string exampleOf(const Array& array, const Table& table, std::size_t row) {
    if (!isDrawable(array))
        return {};
    return element("p", fmt::format("The array {} in row {}:", array.name, row + 1)) +
           gridHtml(arrayGrid(array, [&](std::size_t column) { return table.columns[column].cell(row); }), 1);
}

std::string dataSection(const Result& result) {
    const Table& table = result.table->table();
    const ColumnChoice choice = chooseColumns(table);
    const std::vector<Array> arrays = findArrays(result.part, result.positions);
    TextGrid grid{{"Column", "Read as", "From", "To", "Blanks"}};
    std::vector<std::string> notes = readingNotes(table, result.points.value());
    for (const std::size_t index : except(firstRows(table.columns.size()), cellsOf(arrays))) {
        const Column& column = table.columns[index];
        const auto [first, last] = rangeTexts(column);
        const std::string& reason = choice.reasons[index];
        grid.push_back({column.name,
                        std::ranges::binary_search(result.part.columns, index)
                            ? std::string(name(column.type))
                            : "left out: " + (reason.empty() ? "not chosen" : reason),
                        first, last,
                        column.missing() == 0 ? "" : fmt::to_string(fmt::group_digits(column.missing()))});
    }
    std::string examples;
    const RowList sound = except(firstRows(table.rows()), united(result.outside, result.part.withheld));
    for (const Array& array : arrays) {
        grid.push_back({array.name, "an array of " + array.shapeText(), "", "", ""});
        examples += sound.empty() ? "" : exampleOf(array, table, sound[0]);
    }
    if (const RowList rows = rowNumbers(result.part.withheld); !rows.empty())
        notes.push_back(fmt::format("Not learned from, as they were excluded or marked infeasible: {}.",
                                    rowsText(rows, 50)));
    return element("h2", "The data") + gridHtml(grid, 2) + paragraph(notes) + examples;
}

/// The first few rows that break a finding, and its picture.
struct Showing {
    std::vector<std::string> exceptions;
    std::string figure;
};

std::string exceptionText(const Fault& fault, const Law& law, const RowTests& tests,
                          const CodedTable& table) {
    constexpr std::size_t mostCellsNamed = 4;
    const Reason reason = reasonFor(fault, law, tests, table);
    if (law.overArrays() != nullptr)
        return fmt::format("Row {}{}{}", fault.row + 1,
                           reason.indices.empty() ? "" : ", at " + reason.indices,
                           reason.columns.size() > mostCellsNamed
                               ? ""
                               : ": " + cellsText(table.table(), reason.columns, fault.row));
    RowList shown =
        reason.expected.empty() && !reason.earlier ? columnsOf(law) : RowList{reason.columns.at(0)};
    shown.resize(std::min(shown.size(), mostCellsNamed));
    return fmt::format("Row {}: {}{}{}", fault.row + 1, cellsText(table.table(), shown, fault.row),
                       reason.expected.empty() ? "" : ", not " + excerpt(reason.expected),
                       reason.earlier ? fmt::format(" (see row {})", *reason.earlier + 1) : "");
}

/// The slice that the first exception breaks, or else one from the middle.
std::string sliceFigure(const IndexedRule& rule, const LawTally& found, const Result& result) {
    const bool isBroken = !found.faults.empty();
    const std::size_t row = isBroken ? found.faults[0].row : result.points.value().tableRow(0);
    const IndexedRule::Slice& slice = isBroken
                                          ? *std::ranges::find(rule.slices, Truth::False,
                                                               [&](const IndexedRule::Slice& each) {
                                                                   return truthOf(each, *result.table, {row});
                                                               })
                                          : rule.slices[rule.slices.size() / 2];
    const RowList lit = unitedAll({&slice.columns, 1});
    for (const Array& array : findArrays(result.part, result.positions))
        if (!shared(lit, cellsOf({&array, 1})).empty() && isDrawable(array))
            return figureHtml(array, result.table->table(), row, lit, isBroken,
                              fmt::format("{} in row {}, with the cells {}{}.", array.name, row + 1,
                                          isBroken ? "that break it" : "that it reads",
                                          slice.indices.empty() ? "" : " at " + slice.indices));
    return {};
}

Showing showingOf(const Law& law, const Result& result, bool hasPicture) {
    Showing showing;
    const LawTally found = tally(law, result.part);
    const RowTests tests(law, *result.table);
    for (const Fault& fault :
         std::span(found.faults).first(std::min(found.faults.size(), mostExceptionsListed)))
        showing.exceptions.push_back(exceptionText(fault, law, tests, *result.table));
    if (const IndexedRule* rule = law.overArrays(); hasPicture)
        showing.figure =
            rule ? sliceFigure(*rule, found, result) : figureHtml(pictureOf(law, found, result.part));
    return showing;
}

Showing showingOf(const Constraint& constraint, const Result& result, bool hasPicture) {
    Showing showing;
    const Points& points = result.points.value();
    const RowList broken = shared(points.tableRows(violators(constraint, points)), result.outside);
    for (const std::size_t row : std::span(broken).first(std::min(broken.size(), mostExceptionsListed)))
        showing.exceptions.push_back(
            fmt::format("Row {}: {} is {:.8g}", row + 1, excerpt(formText(constraint.form, result.columns)),
                        points.valueOf(constraint.form, points.rowAt(row).value_or(0))));
    if (hasPicture)
        showing.figure = figureHtml(pictureOf(constraint, broken, points));
    return showing;
}

std::string entryOf(const Finding& finding, const Result& result, bool hasPicture) {
    auto [exceptions, figure] = finding.law ? showingOf(*finding.law, result, hasPicture)
                                            : showingOf(finding.constraint, result, hasPicture);
    if (finding.violations > exceptions.size())
        exceptions.push_back(
            fmt::format("and {} more", fmt::group_digits(finding.violations - exceptions.size())));
    std::string list;
    for (const std::string& each : exceptions)
        list += element("li", each);
    const std::string text = typesetText(result.textOf(finding));
    const std::string& heading = finding.title.empty() ? finding.gloss : finding.title;
    return "<article>" + figure + element("h3", heading.empty() ? text : heading) +
           element("p", finding.title.empty() ? "" : finding.gloss) +
           element("p", heading.empty() ? "" : text) +
           element("p",
                   findingDetails(finding, result) +
                       (finding.constraint.region > 0
                            ? fmt::format(", in region {}", finding.constraint.region)
                            : ""),
                   "quiet") +
           element("p", finding.note, "note") + (list.empty() ? "" : "<ul>" + list + "</ul>") +
           "</article>\n";
}

/// What has no exception and no remark is one line of a table, unless it is a law.
std::string findingSection(const Result& result, Section section, std::string_view title,
                           std::string_view words) {
    std::string entries;
    TextGrid grid{{"Limit", "Applies to"}};
    std::size_t count = 0;
    for (const Finding* finding : result.listed()) {
        if (sectionOf(*finding) != section)
            continue;
        if (section == Section::Laws || !remarks(*finding).empty() ||
            (finding->violations > 0 && result.options.coverage >= Options().coverage) ||
            (section == Section::Envelopes && count < 2))
            entries += entryOf(*finding, result, ++count <= mostPictures);
        else
            grid.push_back(
                {typesetText(result.textOf(*finding)),
                 counted(finding->applies, "row") +
                     (finding->violations == 0 ? ""
                                               : fmt::format(", with {} outside", finding->violations))});
    }
    if (entries.empty() && grid.size() == 1)
        return section == Section::Laws ? element("h2", title) + element("p", "None was found.") : "";
    return element("h2", title) + element("p", words, "quiet") + entries +
           (grid.size() > 1 ? gridHtml(grid, 1) : "");
}

std::string optimumSection(Result result) {
    result.goal.decision = decisionOf(result);
    if (!result.goal.decision)
        return {};
    if (const RowList places = sweepable(result); !result.goal.sweep && !places.empty())
        result.goal.sweep = std::make_shared<const Sweep>(sweep(result, places[0]));
    return element("h2", "The optimum") +
           element("p", typesetText(
                            "The question: " +
                            objectiveText(result.goal.objective.value_or(Objective()), result.columns) +
                            (result.goal.supposed.empty() ? "."
                                                          : ", supposing " + conditionsText(result) + '.'))) +
           accountHtml(accountOf(result)) + (result.goal.sweep ? figureHtml(tradeOff(result)) : "");
}

std::string shellWord(const std::string& text) {
    const bool isPlain = !text.empty() && std::ranges::all_of(text, [](char each) {
        return isLetter(each) || isDigit(each) ||
               std::string_view("._-,/%").find(each) != std::string_view::npos;
    });
    return isPlain ? text : '\'' + QString::fromStdString(text).replace('\'', R"('\'')").toStdString() + '\'';
}

/// The options that are not at their defaults.
std::vector<std::string> optionWords(const Options& options) {
    const auto byFlag = [](const Options& some) {
        std::map<std::string, std::vector<std::string>> values;
        for (const OptionSpec& spec : optionSpecs())
            values[spec.flag].push_back(spec.text(some));
        return values;
    };
    std::vector<std::string> words;
    for (const auto usual = byFlag({}); const auto& [flag, values] : byFlag(options)) {
        if (values == usual.at(flag))
            continue;
        words.push_back("--" + flag);
        if (std::ranges::find(optionSpecs(), flag, &OptionSpec::flag)->type != OptionSpec::Type::Switch)
            words.push_back(fmt::format("{}", fmt::join(values, ",")));
    }
    return words;
}

/// For a result that no command made.
std::vector<std::string> wordsFor(const Result& result) {
    std::vector<std::string> words = optionWords(result.options);
    words.insert(words.begin(),
                 {"learn", result.title.find('.') == std::string::npos ? "FILE" : result.title});
    if (const ColumnChoice usual = chooseColumns(result.table->table());
        unitedAll(std::array{usual.used, usual.others}) != result.part.columns) {
        std::vector<std::string> names;
        for (const std::size_t column : result.part.columns)
            names.push_back(quotedName(result.table->names()[column]));
        words.insert(words.end(), {"--columns", fmt::format("{}", fmt::join(names, ","))});
    }
    if (const std::optional<Objective>& goal = result.goal.objective) {
        const std::string text = objectiveText(*goal, result.columns);
        words.insert(words.end(),
                     {goal->maximises ? "--maximise" : "--minimise", text.substr(text.find(' ') + 1)});
        if (!result.goal.supposed.empty())
            words.insert(words.end(), {"--suppose", conditionsText(result)});
        if (result.goal.leeway > 0)
            words.insert(words.end(), {"--leeway", leewayText(result.goal.leeway)});
    }
    words.insert(words.end(), {"--output", "report.html"});
    return words;
}

std::string commandFor(const Result& result) {
    std::string command = "fenceline-cli";
    for (const std::string& word : result.arguments.empty() ? wordsFor(result) : result.arguments)
        command += (word.starts_with("--") ? " \\\n  " : " ") + shellWord(word);
    return command;
}

std::string settingsSection(const Result& result) {
    std::vector<std::string> settings;
    for (const OptionSpec& spec : optionSpecs())
        if (spec.onlyFor.value_or(result.options.method) == result.options.method)
            settings.push_back(fmt::format("{}: {}.", spec.label, spec.text(result.options)));
    return element("h2", "To repeat this") + element("pre", commandFor(result)) +
           element("p",
                   !result.arguments.empty()
                       ? ""
                       : "That takes the table as it is read by default. Your reading options, and anything "
                         "typed, named, switched off or excluded by hand, are only in the saved project. "
                         "'fenceline-cli export PROJECT --output report.html' makes this report from that.") +
           paragraph(settings, "quiet");
}

} // namespace

std::string reportHtml(const Result& result) {
    if (!result.points || !result.table)
        throw Error("A report needs the rows that the result was learned from.");
    const std::vector<const Finding*> all = result.listed();
    const auto countOf = [&](Section section, std::string_view noun) {
        return counted(std::ranges::count(all, section, [](const Finding* each) { return sectionOf(*each); }),
                       noun);
    };
    return pageHtml(
        result.title.empty() ? "Constraints" : "Constraints of " + result.title,
        element("p",
                fmt::format("{} and {}, from {}.", countOf(Section::Laws, "law"),
                            countOf(Section::Envelopes, "envelope"), counted(result.part.rows(), "row")),
                "lead") +
            paragraph(resultSummary(result, 30)) + optimumSection(result) +
            findingSection(result, Section::Laws, "Laws",
                           "What the rows keep by rule. A row that breaks one is worth a look.") +
            findingSection(
                result, Section::Envelopes, "Envelopes",
                "Where the rows thin out. These describe what was seen, and need not be true of new rows.") +
            findingSection(result, Section::EachColumn, "Each column",
                           "What holds of the columns one by one.") +
            dataSection(result) + settingsSection(result));
}

std::string checkHtml(const Check& check) {
    TextGrid counts{{"What is broken", "Rows"}};
    for (const auto& [text, rows] : breachCounts(check))
        counts.push_back({typesetText(text), fmt::to_string(fmt::group_digits(rows))});
    const std::vector<Violation> all = violationsIn(check);
    const std::span listed = std::span(all).first(std::min(all.size(), mostRowsListed));
    const BrokenTexts texts(check, listed);
    TextGrid rows{{"Row", "Breaks", "Its cells"}};
    for (const Violation& violation : listed)
        rows.push_back({std::to_string(violation.row), typesetText(texts.withReason(violation)),
                        cellsText(*check.table, texts.columnsBehind(violation), violation.row - 1)});
    std::string model;
    for (const Law& law : check.model.laws)
        if (const std::string text = lawText(law, check.fields->names()); !text.empty())
            model += element("li", typesetText(text));
    for (const Constraint& constraint : check.model.constraints)
        model +=
            element("li", typesetText(constraintText(constraint, check.model.names)) +
                              (constraint.region > 0 ? fmt::format(" (region {})", constraint.region) : ""));
    return pageHtml(
        check.title.empty() ? "Check of new data" : "Check of " + check.title,
        element("p", checkSummary(check), "lead") + paragraph(check.notes) +
            (all.empty() ? "" : gridHtml(counts, 1) + element("h2", "The rows") + gridHtml(rows)) +
            (all.size() > listed.size()
                 ? element("p", fmt::format("These are the first {} of {}. The CSV export has all.",
                                            listed.size(), fmt::group_digits(all.size())))
                 : "") +
            element("h2", "What was checked") + "<ul>" + model + "</ul>\n");
}

} // namespace fenceline
