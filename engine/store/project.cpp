#include "engine/store/project.h"

#include "engine/data/date_column.h"
#include "engine/data/points.h"
#include "engine/data/row_list.h"
#include "engine/data/typing.h"
#include "engine/measure/exact.h"
#include "engine/read/file.h"
#include "engine/store/project_fields.h"
#include "engine/store/project_table.h"

#include <QCborStreamReader>
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace fenceline {
namespace {

constexpr qint64 version = 4;
constexpr std::size_t checksumSize = 8;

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

std::string checksumOf(std::string_view bytes) {
    std::string checksum(checksumSize, '\0');
    qToLittleEndian<quint64>(XXH3_64bits(bytes.data(), bytes.size()), checksum.data());
    return checksum;
}

/// The map between the signature and the checksum, which formats 1 and 2 lack.
QCborValue contentsOf(std::string_view bytes) {
    const std::string_view body = bytes.substr(std::min(projectSignature.size(), bytes.size()));
    QCborStreamReader reader(QByteArray::fromRawData(body.data(), std::ssize(body)));
    QCborValue file = QCborValue::fromCbor(reader);
    cbor::require(file.isMap() && (reader.lastError() == QCborError::NoError));
    const auto stored = field<qint64>(file, "version");
    if (stored > version)
        throw Error("This project was saved by a later Fenceline (format {}). Update Fenceline to open it.",
                    stored);
    const std::string_view rest = body.substr(reader.currentOffset());
    cbor::require(rest == (stored < 3 ? "" : checksumOf(bytes.substr(0, bytes.size() - rest.size()))));
    return file;
}

/// Formats 1 and 2 have no types. What was learned from stays as it was, and no number becomes a blank.
Table withTypes(Table table, std::span<const std::size_t> chosen) {
    Typing typing{.missingCodes = std::vector<double>()};
    for (const std::size_t column : chosen)
        typing.types.emplace_back(table.columns[column].name, ColumnType::Number);
    return typed(std::move(table), typing);
}

void requireWhole(const Finding& finding, std::size_t width) {
    cbor::require((finding.law ? isWellFormed(*finding.law, width) && finding.constraint.form.empty() &&
                                     finding.constraint.region == 0
                               : isWellFormed(finding.constraint, width)) &&
                  finding.origin <= Origin::Refinement && finding.kind <= Kind::Given && finding.risk >= 0 &&
                  finding.risk <= 1);
}

void requireWhole(std::span<const Constraint> constraints, std::size_t width) {
    for (const Constraint& constraint : constraints)
        cbor::require(isWellFormed(constraint, width));
}

void requireRows(const RowList& rows, std::size_t end) {
    cbor::require(std::ranges::adjacent_find(rows, std::greater_equal()) == rows.end() &&
                  (rows.empty() || rows.back() < end));
}

Result resultIn(const QCborValue& file, const Table& table, const Study& study) {
    const Points& points = study.points;
    Result result = blankResult(points, optionsIn(file[QLatin1String("resultOptions")]));
    cbor::read(file[QLatin1String("result")], result);
    result.table = study.part.table;
    for (const Finding& finding : result.laws) {
        cbor::require(finding.law != nullptr);
        requireWhole(finding, table.columns.size());
    }
    for (Finding& finding : result.findings) {
        cbor::require(!finding.law);
        requireWhole(finding, points.width());
        if (points.hasGaps()) // Earlier versions did not judge rows with blanks.
            finding.violations = violators(finding.constraint, points).size();
    }
    for (const Line& head : result.network.lines)
        cbor::require(isWellFormed(head.constraint, points.width()));
    requireWhole(result.straightBounds, points.width());
    for (const std::size_t row : result.setAside)
        result.outside.push_back(row - 1);
    requireRows(result.outside, table.rows());
    return result;
}

/// Format 3 has the texts of the laws that were deleted or switched off before a run.
void addLawsOfFormat3(const QCborValue& texts, const Table& table, std::vector<Law>& laws) {
    std::vector<ModelColumn> fields(table.columns.size());
    std::ranges::transform(table.columns, fields.begin(), &Column::field);
    const CellIndex cells(cellsAmong(fields));
    for (const QCborValue text : texts.toArray())
        try {
            laws.push_back(parseLaw(fields, text.toByteArray().toStdString(), &cells));
        } catch (const ParseError&) { // Its array is gone, so no run can find it again.
        }
}

Edits editsIn(const QCborValue& file, const Table& table) {
    const std::size_t width = table.columns.size();
    auto edits = field<Edits>(file, "edits");
    for (const auto& [name, laws] :
         {std::pair{"unwantedLaws", &edits.unwantedLaws}, {"mutedLaws", &edits.mutedLaws}}) {
        addLawsOfFormat3(file[QLatin1String("edits")][QLatin1String(name)], table, *laws);
        for (const Law& law : *laws)
            cbor::require(isWellFormed(law, width));
    }
    for (const Finding& finding : edits.own) {
        requireWhole(finding, width);
        cbor::require(finding.id >= Edits::firstOwnId);
    }
    for (const Finding& condition : edits.supposed)
        requireWhole(condition, width);
    cbor::require(edits.leeway >= 0);
    if (edits.objective)
        cbor::require(isWellFormed({edits.objective->form, edits.objective->constant}, width));
    if (edits.start)
        requireWhole({&*edits.start, 1}, width);
    if (edits.kept) {
        edits.kept->options = optionsIn(file[QLatin1String("keptOptions")]);
        requireWhole(edits.kept->constraints, width);
    }
    return edits;
}

} // namespace

Edits Project::releasedEdits() const {
    Edits released = edits;
    if (hasChoice())
        released.release(isLearning ? nullptr : result.get(), Points::everyRow(table, columns));
    return released;
}

std::string withChecksum(std::string bytes) {
    bytes += checksumOf(bytes);
    return bytes;
}

std::string projectBytes(const Project& project) {
    QCborArray history;
    for (const auto& snapshot : project.history)
        if (snapshot->stage == Stage::Training)
            history.append(cbor::write(*snapshot));
    QCborMap file{{"version", version},
                  {"title", cbor::write(project.title)},
                  {"table", tableMap(*project.table)},
                  {"columns", cbor::write(project.columns)},
                  {"others", cbor::write(project.others)},
                  {"options", optionsMap(project.options)},
                  {"switchedOff", cbor::write(project.edits.switchedOff)},
                  {"edits", cbor::write(project.edits)},
                  {"truth", cbor::write(project.truth)},
                  {"marks", cbor::write(project.marks)},
                  {"isLearning", cbor::write(project.isLearning)},
                  {"history", history},
                  {"view", QCborMap::fromVariantMap(project.view)}};
    if (project.result) {
        file[QLatin1String("result")] = cbor::write(*project.result);
        file[QLatin1String("resultOptions")] = optionsMap(project.result->options);
    }
    if (project.edits.kept)
        file[QLatin1String("keptOptions")] = optionsMap(project.edits.kept->options);
    const QByteArray body = file.toCborValue().toCbor();
    std::string bytes(projectSignature);
    bytes.reserve(projectSignature.size() + body.size() + checksumSize);
    bytes.append(body.constData(), body.size());
    return withChecksum(std::move(bytes));
}

Project parseProject(std::string_view bytes) {
    const QCborValue file = contentsOf(bytes);
    const auto stored = field<qint64>(file, "version");
    Table table = tableIn(file[QLatin1String("table")]);
    for (Column& column : table.columns)
        if (stored < 4 && column.type == ColumnType::Date)
            recoverConventions(column);
    const auto columns = field<std::vector<std::size_t>>(file, "columns");
    for (const std::size_t column : columns)
        cbor::require(column < table.columns.size() && std::ranges::count(columns, column) == 1);
    Project project{
        field<std::string>(file, "title"),
        std::make_shared<const Table>(stored < 3 ? withTypes(std::move(table), columns) : std::move(table)),
        columns, optionsIn(file[QLatin1String("options")])};
    if (stored >= 2) {
        project.edits = editsIn(file, *project.table);
        project.marks = field<RowMarks>(file, "marks");
        project.truth = field<std::vector<Constraint>>(file, "truth");
        requireWhole(project.truth, project.table->columns.size());
        project.isLearning = field<bool>(file, "isLearning");
    }
    if (file[QLatin1String("others")].isArray())
        project.others = field<RowList>(file, "others");
    requireRows(project.others, project.table->columns.size());
    project.edits.switchedOff = field<std::set<std::size_t>>(file, "switchedOff");
    for (const RowList& rows : {project.marks.excluded, project.marks.trusted, project.marks.infeasible})
        requireRows(rows, project.table->rows());
    const Study study = project.study();
    if (file[QLatin1String("result")].isMap())
        project.result = std::make_shared<const Result>(resultIn(file, *project.table, study));
    for (Snapshot& snapshot : field<std::vector<Snapshot>>(file, "history")) {
        cbor::require(
            !snapshot.losses.empty() &&
            (project.history.empty() || snapshot.losses.size() == project.history[0]->losses.size()));
        project.history.push_back(std::make_shared<const Snapshot>(std::move(snapshot)));
    }
    project.view = file[QLatin1String("view")].toMap().toVariantMap();
    return project;
}

Result chosenFindings(const Project& project) {
    if (!project.result && !project.isLearning)
        throw Error("This holds no constraints. Use 'learn' to find some.");
    // One saved in the middle of a run stands for what that run finds, as it does in the window.
    return project.isLearning ? project.study().run(project.options, project.edits)
                              : project.study().edited(*project.result, project.edits);
}

} // namespace fenceline
