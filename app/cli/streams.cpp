#include "app/cli/streams.h"

#include "engine/base/error.h"
#include "engine/geometry/optimise.h"
#include "engine/io/file.h"
#include "engine/io/report.h"
#include "engine/model/parse.h"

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
    arguments.declare("maximise", "SUM", "The objective to export, such as \"strength - 0.1*cement\".");
    arguments.declare("minimise", "SUM", "Likewise.");
}

void takeObjective(const Arguments& arguments, const Points& points, Edits& edits) {
    const bool maximises = arguments.has("maximise");
    if (maximises && arguments.has("minimise"))
        throw Error("Give either --maximise or --minimise.");
    if (const std::optional<std::string> text = arguments.value(maximises ? "maximise" : "minimise"))
        edits.setObjective(parseObjective(points.names(), *text, maximises), points);
}

void printOptimum(const Result& result, const Points& points) {
    if (!result.objective)
        return;
    const Solution solution = optimise(*result.objective, result.constraints(), points);
    if (solution.point.empty())
        return;
    fmt::print(stderr, "The {} is {:.10g}.\n",
               solution.status == Solution::Status::Optimal ? "optimum" : "best value found", solution.value);
    if (solution.isFar())
        printNotes(std::vector{remotenessWarning(solution)});
}

void printNotes(std::span<const std::string> notes) {
    for (const std::string& note : notes)
        fmt::print(stderr, "{}\n", note);
}

} // namespace fenceline::cli
