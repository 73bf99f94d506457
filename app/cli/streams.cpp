#include "app/cli/streams.h"

#include "engine/base/error.h"
#include "engine/decide/decision.h"
#include "engine/decide/decision_text.h"
#include "engine/io/file.h"
#include "engine/study/typed.h"

#include <QDir>

namespace fenceline::cli {

void declareOutput(Arguments& arguments) {
    arguments.declare("output", "FILE", "Write to this file instead of standard output.");
}

std::vector<std::string> parseInputs(Arguments& arguments, std::size_t count) {
    std::vector<std::string> inputs = arguments.parse(count, count);
    const std::string output = outputPath(arguments);
    for (const std::string& input : inputs)
        requireNotInput(output, input);
    requireNoProject(output);
    return inputs;
}

std::string outputPath(const Arguments& arguments) {
    return arguments.value("output").value_or("-");
}

std::string titleOf(const std::string& path) {
    return path == "-" ? "" : QDir(QString::fromStdString(path)).dirName().toStdString();
}

std::vector<std::string> asTyped(const QStringList& words) {
    std::vector<std::string> all(words.size());
    std::ranges::transform(words, all.begin(), &QString::toStdString);
    return all;
}

void writeOutput(const Arguments& arguments, std::string_view text) {
    writeFile(outputPath(arguments), text);
}

void declareExportFormat(Arguments& arguments) {
    std::string names;
    for (const ExportFormat& format : exportFormats())
        names += fmt::format("{}{}", names.empty() ? "" : "|", format.name);
    arguments.declare("format", names, formatHelp);
}

const ExportFormat& exportFormat(const Arguments& arguments) {
    return chosenFormat(arguments, exportFormats());
}

void declareObjective(Arguments& arguments) {
    arguments.declare("maximise", "SUM", "The objective, such as \"strength - 0.1*cement\".");
    arguments.declare("minimise", "SUM", "Likewise.");
    arguments.declare(
        "suppose", "CONDITIONS",
        "Conditions for the optimum alone, such as \"strength >= 40; age = 28\". No row counts as "
        "breaking them.");
    arguments.declare(
        "leeway", "P|free",
        "How far outside the rows the optimum may lie, in percent of each column's range. Where "
        "only sharp limits bind, it reaches their corner anyway. Default: 0.");
    arguments.declare("sweep", "COLUMN", "Also find the optimum as the condition on this column moves.");
}

void takeObjective(const Arguments& arguments, const Study& study, Edits& edits) {
    const bool maximises = arguments.has("maximise");
    if (maximises && arguments.has("minimise"))
        throw Error("Give either --maximise or --minimise.");
    if (const std::optional<std::string> text = arguments.value(maximises ? "maximise" : "minimise"))
        edits.setObjective(typedObjective(*text, maximises, study), study.points);
    if (const std::optional<std::string> text = arguments.value("suppose"))
        edits.suppose(typedConditions(*text, study), study.points);
    if (const std::optional<std::string> text = arguments.value("leeway"))
        edits.leeway = parseLeeway(*text);
    for (const char* flag : {"suppose", "leeway", "sweep"})
        if (arguments.has(flag) && !edits.objective)
            throw Error("--{} is for an optimum, so give --maximise or --minimise too.", flag);
}

void takeDecision(const Arguments& arguments, Result& result) {
    result.goal.decision = decisionOf(result);
    const std::optional<std::string> name = arguments.value("sweep");
    if (!name || !result.goal.decision)
        return;
    const std::optional<std::size_t> column = findName(result.columns, *name);
    for (const std::size_t place : column ? sweepable(result) : RowList())
        if (std::ranges::count(columnsOf(result.goal.supposed[place].constraint.form), *column) > 0) {
            result.goal.sweep = std::make_shared<const Sweep>(sweep(result, place));
            return;
        }
    throw Error("--sweep needs a condition with one limit on a column of numbers, and there is none on '{}'. "
                "Give one with --suppose.",
                *name);
}

void printOptimum(const Result& result) {
    if (!result.goal.decision)
        return;
    const DecisionText account = accountOf(result);
    printNotes(std::vector{account.headline});
    printNotes(account.remarks);
    std::vector<Grid> grids = account.arrays;
    grids.insert(grids.begin(), account.columns);
    grids.insert(grids.end(), {account.trades, account.sweep});
    for (const Grid& grid : grids)
        if (!grid.empty())
            fmt::print(stderr, "\n{}", gridText(grid));
}

void printNotes(std::span<const std::string> notes) {
    for (const std::string& note : notes)
        fmt::print(stderr, "{}\n", note);
}

} // namespace fenceline::cli
