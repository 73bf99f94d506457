#include "engine/io/project.h"

#include "engine/data/points.h"
#include "engine/io/project_fields.h"

namespace fenceline {
namespace {

constexpr std::string_view signature = "Fenceline project\n";
constexpr qint64 version = 1;

/// Options are kept as the command line takes them, so one that a file lacks has its default.
QCborMap optionsMap(const Options& options) {
    QCborMap map;
    for (const OptionSpec& spec : optionSpecs())
        map[QString::fromStdString(spec.key)] = QString::fromStdString(spec.text(options));
    return map;
}

Options optionsIn(const QCborValue& map) {
    Options options;
    for (const OptionSpec& spec : optionSpecs())
        if (const QCborValue text = map[QString::fromStdString(spec.key)]; text.isString())
            spec.parse(options, text.toString().toStdString());
    return options;
}

template <typename Value>
Value field(const QCborValue& map, const char* name) {
    Value value{};
    cbor::read(map[QLatin1String(name)], value);
    return value;
}

Table tableIn(const QCborValue& file) {
    auto stored = field<Table>(file, "table");
    for (const Column& column : stored.columns) {
        cbor::require(column.values.size() == stored.rows() &&
                      std::ranges::none_of(column.values, [](double each) { return std::isinf(each); }));
        cbor::require(std::ranges::all_of(column.texts, [&](const TextCell& cell) {
            return cell.row < stored.rows() && std::isnan(column.values[cell.row]);
        }));
    }
    cbor::require(std::ranges::all_of(stored.preferred,
                                      [&](std::size_t index) { return index < stored.columns.size(); }));
    Table table = makeTable(std::move(stored.columns), std::move(stored.notes));
    table.preferred = stored.preferred;
    return table;
}

Result resultIn(const QCborValue& file, const Points& points) {
    Result result = blankResult(points, optionsIn(file[QLatin1String("resultOptions")]));
    cbor::read(file[QLatin1String("result")], result);
    for (const Finding& finding : result.findings)
        cbor::require(isWellFormed(finding.constraint, points.width()) &&
                      finding.origin <= Origin::ColumnRange &&
                      finding.kind <= (result.isRefined ? Kind::Range : Kind::Candidate));
    for (const Line& head : result.heads)
        cbor::require(isWellFormed(head.constraint, points.width()));
    cbor::require(std::ranges::all_of(result.outside, [&](std::size_t row) { return row < points.rows(); }));
    return result;
}

} // namespace

bool isProject(std::string_view bytes) {
    return bytes.starts_with(signature);
}

std::string projectBytes(const Project& project) {
    QCborArray history;
    for (const auto& snapshot : project.history)
        history.append(cbor::write(*snapshot));
    QCborMap file{
        {"version", version},
        {"title", cbor::write(project.title)},
        {"table", cbor::write(*project.table)},
        {"columns", cbor::write(project.columns)},
        {"options", optionsMap(project.options)},
        {"switchedOff", cbor::write(std::vector(project.switchedOff.begin(), project.switchedOff.end()))},
        {"history", history},
        {"view", QCborMap::fromVariantMap(project.view)}};
    if (project.result) {
        file[QLatin1String("result")] = cbor::write(*project.result);
        file[QLatin1String("resultOptions")] = optionsMap(project.result->options);
    }
    const QByteArray body = file.toCborValue().toCbor();
    return std::string(signature).append(body.constData(), body.size());
}

Project parseProject(std::string_view bytes) {
    bytes.remove_prefix(std::min(signature.size(), bytes.size()));
    QCborParserError error;
    const QCborValue file = QCborValue::fromCbor(bytes.data(), std::ssize(bytes), &error);
    cbor::require(error.error == QCborError::NoError && file.isMap());
    if (const auto stored = field<qint64>(file, "version"); stored > version)
        throw Error("This project was saved by a later Fenceline (format {}). Update Fenceline to open it.",
                    stored);

    Project project{field<std::string>(file, "title"), std::make_shared<const Table>(tableIn(file)),
                    field<std::vector<std::size_t>>(file, "columns"),
                    optionsIn(file[QLatin1String("options")])};
    for (const std::size_t column : project.columns)
        cbor::require(column < project.table->columns.size() &&
                      std::ranges::count(project.columns, column) == 1);
    const Points points(project.table, project.columns);
    if (file[QLatin1String("result")].isMap())
        project.result = std::make_shared<const Result>(resultIn(file, points));
    for (const std::size_t id : field<std::vector<std::size_t>>(file, "switchedOff"))
        project.switchedOff.insert(id);
    for (Snapshot& snapshot : field<std::vector<Snapshot>>(file, "history")) {
        cbor::require(
            !snapshot.losses.empty() &&
            (project.history.empty() || snapshot.losses.size() == project.history[0]->losses.size()));
        project.history.push_back(std::make_shared<const Snapshot>(std::move(snapshot)));
    }
    project.view = file[QLatin1String("view")].toMap().toVariantMap();
    return project;
}

Result chosenFindings(Result result, const std::set<std::size_t>& switchedOff) {
    std::erase_if(result.findings, [&](const Finding& finding) { return switchedOff.contains(finding.id); });
    return result;
}

} // namespace fenceline
