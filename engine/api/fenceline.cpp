#include "engine/api/fenceline.h"

#include "engine/base/error.h"
#include "engine/check/check_file.h"
#include "engine/report/check_report.h"
#include "engine/report/export_formats.h"
#include "engine/report/report.h"
#include "engine/settings/learning.h"
#include "engine/settings/reading.h"

namespace fenceline::api {
namespace {

std::unique_ptr<Arguments> parsed(const QString& command, const Settings& settings,
                                  void (*declare)(Arguments&)) {
    QStringList words{command};
    std::ranges::transform(settings, std::back_inserter(words), &QString::fromStdString);
    auto arguments = std::make_unique<Arguments>(words, command.toStdString() + " [options]", "");
    declare(*arguments);
    if (const std::vector<std::string> strays = arguments->parse(0, settings.size()); !strays.empty())
        throw Error("The setting '{}' follows no option. Options start with --.", strays.front());
    return arguments;
}

Table tableOf(const Columns& given) {
    if (given.empty())
        throw Error("There is no column.");
    std::vector<fenceline::Column> columns;
    for (const auto& [name, cells] : given) {
        fenceline::Column& column = columns.emplace_back(fenceline::Column{.name = name});
        if (const auto* numbers = std::get_if<std::vector<double>>(&cells))
            column.values = *numbers;
        else
            for (const std::string& text : std::get<std::vector<std::string>>(cells))
                column.append(text);
        if (column.values.size() != columns.front().values.size())
            throw Error("The columns '{}' and '{}' have different lengths: {} and {}.", columns.front().name,
                        name, columns.front().values.size(), column.values.size());
    }
    return makeTable(std::move(columns));
}

Project projectOf(const Data& data, const ReadOptions& options) {
    if (const auto* path = std::get_if<std::filesystem::path>(&data))
        return readAny(path->string(), options);
    return {.table = std::make_shared<const Table>(typed(tableOf(std::get<Columns>(data)), options.typing))};
}

Observer observerFor(const std::function<void(const Step&)>& onStep, const Options& options) {
    if (!onStep)
        return {};
    return [&onStep, tuning = options.tuning](const std::shared_ptr<const Snapshot>& snapshot) {
        Step step{stepText(*snapshot), snapshot->epoch, {}};
        std::ranges::transform(snapshot->losses, std::back_inserter(step.losses), &LossTerms::total);
        onStep(step);
        return tuning;
    };
}

} // namespace

struct Model::Contents {
    Result result;
    std::vector<std::string> notes;
};

Model::Model(std::shared_ptr<const Contents> contents) : contents_(std::move(contents)) {}

Model Model::learn(const Data& data, const Settings& settings, const std::function<void(const Step&)>& onStep,
                   const std::stop_token& stop) {
    const auto contents = std::make_shared<Contents>();
    const NoteSink note = [&](std::span<const std::string> notes) {
        contents->notes.insert(contents->notes.end(), notes.begin(), notes.end());
    };
    contents->result =
        learnAsGiven(*parsed("learn", settings, declareLearning), std::bind_front(projectOf, std::cref(data)),
                     {note, std::bind_front(observerFor, std::cref(onStep)), stop});
    note(resultSummary(contents->result));
    return Model(contents);
}

std::vector<Rule> Model::rules() const {
    std::vector<Rule> rules;
    for (const Finding* finding : contents_->result.listed())
        rules.push_back({contents_->result.textOf(*finding), std::string(name(finding->kind)),
                         finding->constraint.region, finding->violations});
    return rules;
}

std::vector<std::string> Model::notes() const {
    return contents_->notes;
}

std::string Model::exported(std::string_view format) const {
    return exportText(findExportFormat(format), contents_->result);
}

std::vector<Violation> Model::check(const Data& data, const Settings& settings) const {
    const Check found = checkFile(modelOf(contents_->result), std::bind_front(projectOf, std::cref(data)),
                                  readOptions(*parsed("check", settings, declareInput)));
    const std::vector<fenceline::Violation> all = violationsIn(found);
    const BrokenTexts texts(found, all);
    std::vector<Violation> violations;
    violations.reserve(all.size());
    for (const fenceline::Violation& each : all)
        violations.push_back({each.row, texts.of(each), texts.inFull(each)});
    return violations;
}

} // namespace fenceline::api
