#include "app/cli/commands.h"
#include "app/cli/streams.h"
#include "engine/error.h"
#include "engine/io/check_report.h"
#include "engine/io/file.h"
#include "engine/io/model_file.h"

namespace fenceline::cli {

int checkCommand(const QStringList& words) {
    Arguments arguments(words, "check MODEL FILE [options]",
                        "Lists the rows of FILE that break a constraint, and by how much. MODEL is the JSON "
                        "from 'learn', or a "
                        "project. Columns are matched by name. The exit status is 1 if any row breaks one.");
    declareTextOrJson(arguments);
    declareOutput(arguments);
    declareInput(arguments);
    const std::vector<std::string> paths = arguments.parse(2, 2);
    const auto describe = wantsJson(arguments) ? checkJson : checkText;
    NamedConstraints model = parseModel(InputFile(paths[0]).bytes());
    const std::shared_ptr<const Table> table = readInput(arguments, paths[1]).table;
    const Check result = check(std::move(model), table);
    writeOutput(arguments, describe(result));
    printNotes(table->notes);
    printNotes(std::vector{checkSummary(result)});
    return result.brokenRows == 0 ? 0 : 1;
}

int exportCommand(const QStringList& words) {
    Arguments arguments(words, "export PROJECT [options]",
                        "Writes the constraints that are switched on in a saved project.");
    declareExportFormat(arguments);
    declareObjective(arguments);
    declareOutput(arguments);
    const std::string path = arguments.parse(1, 1)[0];
    const ExportFormat& format = exportFormat(arguments);
    Project project = readAny(path);
    if (!project.result)
        throw Error("{} holds no constraints. Use 'learn' to find some.", path);
    takeObjective(arguments, Points(project.table, project.columns), project.edits);
    writeOutput(arguments, exportText(format, chosenFindings(project)));
    return 0;
}

} // namespace fenceline::cli
