#include "engine/settings/learning.h"

#include "engine/base/error.h"
#include "engine/base/parallel.h"
#include "engine/base/stopwatch.h"
#include "engine/data/arrays.h"
#include "engine/data/choice.h"
#include "engine/model/number.h"
#include "engine/report/inspection.h"
#include "engine/settings/objective.h"
#include "engine/settings/reading.h"

#include <fmt/ranges.h>

namespace fenceline {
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
            if (spec.type == OptionSpec::Type::Set)
                forms = {"auto", "none", fmt::format("{}", fmt::join(spec.words, ",")), "all"};
            else if (spec.type != OptionSpec::Type::Choice)
                forms.insert(forms.begin(), spec.type == OptionSpec::Type::Whole ? "N" : "X");
            values.push_back(fmt::format("{}", fmt::join(forms, "|")));
            defaults.push_back(spec.text({}));
            help += spec.help + ' ';
        }
        arguments.declare(flag[0].flag, fmt::format("{}", fmt::join(values, ",")),
                          fmt::format("{}Default: {}.", help, fmt::join(defaults, ",")));
    }
}

Options givenOptions(const Arguments& arguments, Options options) {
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

/// Marks the rows as --label says, and returns its column.
std::optional<std::size_t> takeLabels(const Arguments& arguments, Project& input, const NoteSink& note) {
    const std::optional<std::string> given = arguments.value("label");
    if (!given)
        return std::nullopt;
    const std::vector<Column>& columns = input.table->columns;
    const std::size_t equals =
        std::ranges::count(columns, *given, &Column::name) > 0 ? std::string::npos : given->find('=');
    const std::size_t column = findColumns(*input.table, std::vector{given->substr(0, equals)}).front();
    const RowMarks labels = marksFromLabels(columns[column], equals == std::string::npos
                                                                 ? std::nullopt
                                                                 : std::optional(given->substr(equals + 1)));
    input.marks = input.marks.labelled(labels);
    if (!labels.excluded.empty())
        note(std::vector{fmt::format("Skipped {} with no label.", counted(labels.excluded.size(), "row"))});
    if (labels.infeasible.empty())
        note(std::vector<std::string>{"No row is labelled infeasible."});
    return column;
}

Study givenStudy(const Arguments& arguments, Project& input, const NoteSink& note) {
    const std::shared_ptr<const Table>& table = input.table;
    const std::optional<std::size_t> label = takeLabels(arguments, input, note);
    const bool isChosen = arguments.has("columns") || input.hasChoice();
    ColumnChoice choice = isChosen ? ColumnChoice{input.columns, {}, input.others} : chooseColumns(*table);
    if (arguments.has("columns"))
        choice = namedColumns(*table, arguments.list("columns"));
    std::vector<std::size_t> unwanted = findColumnsOrArrays(
        *table, arguments.has("without") ? arguments.list("without") : std::vector<std::string>());
    if (label)
        unwanted.push_back(*label);
    for (const std::size_t column : unwanted) {
        std::erase(choice.used, column);
        std::erase(choice.others, column);
    }
    // What is left of an array that has lost a cell is plain columns.
    for (const std::size_t column :
         unwanted.empty() ? RowList() : except(choice.others, cellsOf(findArrays(*table, choice.others))))
        if (const Column& cells = table->columns[column];
            !cells.element.empty() && cells.type == ColumnType::Number) {
            std::erase(choice.others, column);
            choice.used.push_back(column);
        }
    if (!isChosen && table->rows() > 0)
        note(leftOutNotes(*table, label));
    input.table = withNumbers(table, choice.used);
    Study study(table, choice.used, input.marks, choice.others);
    note(readingNotes(*table, study.points));
    if (!isChosen)
        note(arrayOffers(*table));
    return study;
}

} // namespace

void declareLearning(Arguments& arguments) {
    arguments.declare("columns", "A,B,C",
                      "The columns to learn from. Any that holds numbers is used as numbers. Put a name that "
                      "holds a comma in double quotes. Default: "
                      "all that are not nearly empty.");
    arguments.declare("without", "A,B,C", "Columns or arrays to leave out.");
    arguments.declare("label", "COLUMN[=FEASIBLE]",
                      "The column that says which rows are feasible: 1, true or yes, unless that value is "
                      "given. The others are kept outside where a constraint can do so and pays.");
    declareObjective(arguments);
    declareInput(arguments);
    declareOptions(arguments);
    arguments.declare("threads", "N",
                      "The most threads to use. The result does not depend on it. Default: all cores.");
}

Result learnAsGiven(const Arguments& arguments, const std::function<Project(const ReadOptions&)>& read,
                    const Audience& audience) {
    givenOptions(arguments, {}); // A mistyped option should not wait for a large file.
    const std::optional<std::size_t> threads = arguments.count("threads", 1, 1024);
    const std::shared_ptr<void> threadLimit = threads ? limitThreads(*threads) : nullptr;

    Stopwatch stopwatch;
    Project input = read(readOptions(arguments));
    const Study study = givenStudy(arguments, input, audience.note);
    const double readSeconds = stopwatch.lap();
    Edits edits = input.releasedEdits();
    edits.muted.clear(); // Check boxes are for the window and for 'export'.
    edits.mutedLaws.clear();
    takeObjective(arguments, study, edits);
    const Options options = givenOptions(arguments, input.options);
    Result result = study.run(options, edits, audience.observer(options), audience.stop);
    result.seconds.read = readSeconds;
    result.title = input.title;
    takeDecision(arguments, result);
    return result;
}

} // namespace fenceline
