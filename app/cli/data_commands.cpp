#include "app/cli/commands.h"
#include "app/cli/streams.h"
#include "engine/base/error.h"
#include "engine/data/reshape.h"
#include "engine/export/csv.h"
#include "engine/report/inspection.h"
#include "engine/samples/made_up.h"
#include "engine/samples/samples.h"
#include "engine/settings/reading.h"

namespace fenceline::cli {

int inspectCommand(const QStringList& words) {
    constexpr std::array<Format<std::string(const Table&)>, 2> formats{
        {{"text", "txt", inspectionText}, {"json", "json", inspectionJson}}};
    Arguments arguments(words, "inspect FILE [options]",
                        "Shows each column of FILE with its type, and what is left out and why.");
    arguments.declare("format", "text|json", formatHelp);
    declareOutput(arguments);
    declareInput(arguments);
    const std::string path = parseInputs(arguments, 1)[0];
    const auto describe = chosenFormat(arguments, formats).write;
    writeOutput(arguments, describe(*readAny(path, readOptions(arguments)).table));
    return 0;
}

int generateCommand(const QStringList& words) {
    Arguments arguments(
        words, "generate SAMPLE|--where CONSTRAINTS [options]",
        "Writes evenly spread points as CSV. The samples are the paper's: square, sparse-square, "
        "circle and cube, and two design problems: can and spring. The sample 'orders' is a made-up table "
        "with laws and a few slips, 'mixes' one to "
        "optimise over, and 'roster' and "
        "'sudoku' are solutions over an array.");
    arguments.declare("where", "CONSTRAINTS",
                      "Fill this region, such as \"0 <= x <= 9; 0 <= y <= 5; x + 2*y >= 4\".");
    arguments.declare("rows", "N", "Default: as in the paper for a sample, and 1000 for --where.");
    arguments.declare("noise", "P",
                      "Add errors whose deviation is this percentage of each column's span. Default: 0.");
    arguments.declare(
        "strays", "P",
        "Put this percentage of rows anywhere, up to half a span beyond the others. Default: 0.");
    arguments.declare("seed", "N", "Picks the points. Default: 0.");
    declareOutput(arguments);
    const std::vector<std::string> operands = arguments.parse(0, 1);
    const std::optional<std::string> where = arguments.value("where");
    if (where.has_value() != operands.empty())
        throw Error("Give either a sample's name or --where. See 'fenceline-cli generate --help'.");

    const std::optional<std::size_t> rows = arguments.count("rows", 1, 20'000'000);
    const std::size_t seed = arguments.count("seed", 0, UINT32_MAX).value_or(0);
    const double noise = arguments.percentage("noise").value_or(0);
    const double strays = arguments.percentage("strays").value_or(0);
    if (const MadeUpTable* table = where ? nullptr : findMadeUpTable(operands[0])) {
        if (noise > 0 || strays > 0)
            throw Error("The sample '{}' is no region, and takes neither --noise nor --strays.", table->name);
        writeOutput(arguments, table->csv(rows.value_or(table->rows), seed));
        return 0;
    }
    const Sample* sample = where ? nullptr : &findSample(operands[0]);
    Table table = sample ? generate(*sample, rows.value_or(sample->rows), seed)
                         : generate(parseConstraints(where.value_or("")), rows.value_or(1000), seed);
    writeOutput(arguments, csvText(roughened(std::move(table), noise, strays, seed)));
    return 0;
}

} // namespace fenceline::cli
