#include "app/cli/streams.h"

#include "engine/read/file.h"
#include "engine/report/export_formats.h"
#include "engine/solve/decision.h"
#include "engine/solve/decision_text.h"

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

void printOptimum(const Result& result) {
    if (!result.goal.decision)
        return;
    const DecisionText account = accountOf(result);
    printNotes(std::vector{account.headline});
    printNotes(account.remarks);
    std::vector<TextGrid> grids = account.arrays;
    grids.insert(grids.begin(), account.columns);
    grids.insert(grids.end(), {account.trades, account.sweep});
    for (const TextGrid& grid : grids)
        if (!grid.empty())
            fmt::print(stderr, "\n{}", gridText(grid));
}

void printNotes(std::span<const std::string> notes) {
    for (const std::string& note : notes)
        fmt::print(stderr, "{}\n", note);
}

} // namespace fenceline::cli
