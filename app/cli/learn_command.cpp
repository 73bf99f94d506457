#include "app/cli/commands.h"
#include "app/cli/streams.h"
#include "engine/data/choice.h"
#include "engine/error.h"
#include "engine/io/export.h"
#include "engine/io/report.h"
#include "engine/learn.h"
#include "engine/parallel.h"
#include "engine/stopwatch.h"

#include <fmt/format.h>

namespace fenceline::cli {
namespace {

using Flag = std::span<const OptionSpec>;

/// The options, grouped by the flag that sets them.
std::vector<Flag> flags() {
    std::vector<Flag> groups;
    for (const OptionSpec& spec : optionSpecs()) {
        if (!groups.empty() && groups.back()[0].flag == spec.flag)
            groups.back() = {groups.back().data(), groups.back().size() + 1};
        else
            groups.emplace_back(&spec, 1);
    }
    return groups;
}

void declareOptions(Arguments& arguments) {
    for (const Flag flag : flags()) {
        if (flag[0].type == OptionSpec::Type::Switch) {
            arguments.declare(flag[0].flag, "", flag[0].help);
            continue;
        }
        std::vector<std::string> values;
        std::vector<std::string> defaults;
        std::string help;
        for (const OptionSpec& spec : flag) {
            std::vector<std::string> forms = spec.words;
            if (spec.type != OptionSpec::Type::Choice)
                forms.insert(forms.begin(), spec.type == OptionSpec::Type::Whole ? "N" : "X");
            values.push_back(fmt::format("{}", fmt::join(forms, "|")));
            defaults.push_back(spec.text({}));
            help += spec.help + ' ';
        }
        arguments.declare(flag[0].flag, fmt::format("{}", fmt::join(values, ",")),
                          fmt::format("{}Default: {}.", help, fmt::join(defaults, ",")));
    }
}

Options givenOptions(const Arguments& arguments) {
    Options options;
    for (const Flag flag : flags()) {
        const std::string& name = flag[0].flag;
        if (!arguments.has(name))
            continue;
        if (flag[0].type == OptionSpec::Type::Switch) {
            flag[0].set(options, 1);
            continue;
        }
        const std::vector<std::string> values =
            flag.size() > 1 ? arguments.list(name) : std::vector{*arguments.value(name)};
        if (values.size() != flag.size())
            throw Error("{} takes {} numbers separated by commas, not '{}'.", name, flag.size(),
                        *arguments.value(name));
        for (std::size_t index = 0; index < flag.size(); ++index)
            flag[index].parse(options, values[index]);
    }
    return options;
}

Points givenPoints(const Arguments& arguments, const std::string& path) {
    const auto table = std::make_shared<const Table>(readInput(arguments, path));
    const bool named = arguments.has("columns");
    const std::vector<std::size_t> columns =
        named ? findColumns(*table, arguments.list("columns")) : chooseColumns(*table).used;
    Points points(table, columns);
    printNotes(table->notes);
    if (!named)
        printNotes(leftOutNotes(*table));
    printNotes(skippedRowNotes(*table, columns, points));
    return points;
}

} // namespace

int learnCommand(const QStringList& words) {
    Arguments arguments(words, "learn FILE [options]",
                        "Learns the constraints that enclose the rows of FILE. Give - for standard input.");
    std::vector<std::string_view> formats;
    for (const ExportFormat& format : exportFormats())
        formats.push_back(format.name);
    arguments.declare("columns", "A,B,C",
                      "The columns to learn from. Put a name that holds a comma in double quotes. Default: "
                      "the numeric ones.");
    arguments.declare("format", fmt::format("{}", fmt::join(formats, "|")), "Default: text.");
    declareOutput(arguments);
    declareOptions(arguments);
    arguments.declare("threads", "N",
                      "The most threads to use. The result does not depend on it. Default: all cores.");
    declareInput(arguments);
    const std::string path = arguments.parse(1, 1)[0];

    const Options options = givenOptions(arguments);
    const ExportFormat& format = findExportFormat(arguments.value("format").value_or("text"));
    const std::optional<std::size_t> threads = arguments.count("threads", 1, 1024);
    const std::shared_ptr<void> threadLimit = threads ? limitThreads(*threads) : nullptr;

    Stopwatch stopwatch;
    const Points points = givenPoints(arguments, path);
    const double readSeconds = stopwatch.lap();
    Result result = learn(points, options);
    result.readSeconds = readSeconds;
    writeOutput(arguments, format.name == "text" ? reportText(result) : format.write(result));
    printNotes(resultSummary(result, 200));
    return 0;
}

} // namespace fenceline::cli
