#include "app/cli/commands.h"
#include "app/cli/streams.h"
#include "engine/base/error.h"
#include "engine/io/check_report.h"
#include "engine/io/file.h"
#include "engine/io/model_file.h"

#include <fmt/format.h>

namespace fenceline::cli {

int checkCommand(const QStringList& words) {
    constexpr std::array<Format<Check>, 3> formats{
        {{"text", "txt", checkText}, {"csv", "csv", checkCsv}, {"json", "json", checkJson}}};
    Arguments arguments(words, "check MODEL FILE [options]",
                        "Lists the rows of FILE that break a constraint, and by how much. MODEL is the JSON "
                        "from 'learn', or a "
                        "project. Columns are matched by name. The exit status is 1 if any row breaks one.");
    arguments.declare("format", "text|csv|json",
                      "With csv, those rows have all of their columns. " + std::string(formatHelp));
    declareOutput(arguments);
    declareInput(arguments);
    const std::vector<std::string> paths = parseInputs(arguments, 2);
    const auto describe = chosenFormat(arguments, formats).write;
    NamedConstraints model = parseModel(InputFile(paths[0]).bytes());
    const std::shared_ptr<const Table> table = readInput(arguments, paths[1]).table;
    const Check result = check(std::move(model), table);
    writeOutput(arguments, describe(result));
    printNotes(table->notes);
    std::vector notes{checkSummary(result)};
    for (const auto& [text, rows] : breachCounts(result))
        notes.push_back(fmt::format("{:>10}  {}", fmt::group_digits(rows), text));
    printNotes(notes);
    return result.brokenRows == 0 ? 0 : 1;
}

int exportCommand(const QStringList& words) {
    Arguments arguments(words, "export PROJECT [options]",
                        "Writes the constraints that are switched on in a saved project.");
    declareExportFormat(arguments);
    declareObjective(arguments);
    declareOutput(arguments);
    const std::string path = parseInputs(arguments, 1)[0];
    const ExportFormat& format = exportFormat(arguments);
    Project project = readAny(path);
    if (project.columns.empty())
        throw Error("{} is no project. Save one from the window, or give --format to 'learn'.", path);
    takeObjective(arguments, project.points(), project.edits);
    const Result result = chosenFindings(project);
    writeOutput(arguments, exportText(format, result));
    printOptimum(result, project.points());
    return 0;
}

} // namespace fenceline::cli
