#include "app/cli/commands.h"
#include "app/cli/streams.h"
#include "engine/base/error.h"
#include "engine/check/check_file.h"
#include "engine/check/model_file.h"
#include "engine/read/file.h"
#include "engine/report/check_report.h"
#include "engine/report/export_formats.h"
#include "engine/settings/objective.h"
#include "engine/settings/reading.h"

#include <fmt/format.h>

namespace fenceline::cli {

int checkCommand(const QStringList& words) {
    constexpr std::array<Format<void(const Check&, const TextSink&)>, 4> formats{
        {{"text", "txt", writeCheckText},
         {"csv", "csv", writeCheckCsv},
         {"json", "json", writeCheckJson},
         {"html", "html", writeCheckHtml}}};
    Arguments arguments(
        words, "check MODEL FILE [options]",
        "Lists the rows of FILE that break a constraint, and by how much. MODEL is the JSON "
        "from 'learn', or a "
        "project. Columns are matched by name, and read as those of the model's own table were. FILE may "
        "also hold solutions of the model's MiniZinc export. The exit status is 1 if any row breaks one, "
        "or has text, an infinity or a fraction where none belongs.");
    arguments.declare("format", "text|csv|json|html",
                      "With csv, those rows have all of their columns. " + std::string(formatHelp));
    declareOutput(arguments);
    declareInput(arguments);
    const std::vector<std::string> paths = parseInputs(arguments, 2);
    const auto describe = chosenFormat(arguments, formats).write;
    Check result = checkFile(parseModel(InputFile(paths[0]).bytes()), std::bind_front(readAny, paths[1]),
                             readOptions(arguments));
    result.title = titleOf(paths[1]);
    OutputFile output(outputPath(arguments));
    describe(result, std::bind_front(&OutputFile::write, &output));
    output.commit();
    printNotes(result.notes);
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
    if (!project.hasChoice())
        throw Error("{} is no project. Save one from the window, or give --format to 'learn'.", path);
    takeObjective(arguments, project.study(), project.edits);
    Result result = chosenFindings(project);
    result.title = project.title;
    result.arguments = asTyped(words);
    takeDecision(arguments, result);
    writeOutput(arguments, exportText(format, result));
    printNotes(exportNotes(format, result));
    printOptimum(result);
    return 0;
}

} // namespace fenceline::cli
