#include "app/cli/commands.h"
#include "app/cli/progress.h"
#include "app/cli/streams.h"
#include "engine/report/report.h"
#include "engine/settings/learning.h"

#include <fmt/format.h>

namespace fenceline::cli {

int learnCommand(const QStringList& words) {
    Arguments arguments(
        words, "learn FILE [options]",
        "Learns the laws that the rows of FILE keep, and the constraints that enclose them. Give - for "
        "standard input. A "
        "project brings its own columns, settings, rows and pins. "
        "Laws come first: equalities, formulas, rules, lookups and keys. Then come the envelopes, where rows "
        "merely thin out, and then what holds of each column.");
    declareLearning(arguments);
    declareExportFormat(arguments);
    declareOutput(arguments);
    const std::string path = parseInputs(arguments, 1)[0];

    const ExportFormat& format = exportFormat(arguments);
    std::optional<Progress> progress(std::in_place);
    Result result = learnAsGiven(
        arguments, std::bind_front(readAny, path),
        {.note =
             [&](std::span<const std::string> notes) {
                 progress.reset();
                 printNotes(notes);
             },
         .observer = [&](const Options& options) { return progress.emplace().observer(options); }});
    progress.reset();
    result.title = result.title.empty() ? titleOf(path) : result.title;
    result.arguments = asTyped(words);
    writeOutput(arguments, format.name == "text" ? reportText(result) : exportText(format, result));
    std::vector<std::string> notes = resultSummary(result);
    if (result.wantsRegions)
        notes.emplace_back("Try --regions auto.");
    printNotes(notes);
    printNotes(exportNotes(format, result));
    printOptimum(result);
    return 0;
}

} // namespace fenceline::cli
