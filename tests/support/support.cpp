#include "tests/support/support.h"

#include "engine/base/error.h"
#include "engine/model/text.h"
#include "engine/read/file.h"
#include "engine/samples/samples.h"

#include <QProcess>

#include <numeric>

namespace fenceline::test {

Points pointsOf(Table table) {
    std::vector<std::size_t> all(table.columns.size());
    std::iota(all.begin(), all.end(), 0);
    return {std::make_shared<const Table>(std::move(table)), all};
}

Points pointsOf(const Rows& rows, const std::vector<std::string>& names) {
    std::vector<Column> columns(rows.front().size());
    for (std::size_t index = 0; index < columns.size(); ++index) {
        columns[index].name = names.empty() ? "" : names[index];
        for (const std::vector<double>& row : rows)
            columns[index].values.push_back(row[index]);
    }
    return pointsOf(makeTable(std::move(columns)));
}

Points samplePoints(std::string_view name, std::uint64_t seed) {
    return pointsOf(generate(findSample(name), findSample(name).rows, seed));
}

Result resultOf(std::string_view constraints, const Rows& rows) {
    const NamedConstraints typed = parseConstraints(constraints);
    Result result = blankResult(pointsOf(rows), {});
    result.columns = typed.names;
    for (const Constraint& constraint : typed.constraints)
        result.findings.push_back({.constraint = constraint, .id = result.findings.size()});
    return result;
}

Result awkwardResult() {
    return resultOf(
        R"(0.1*in + 0.2*domain = 0.3; "flow rate" + flow_rate <= 4; -2 <= "l'eau" <= 7; "=1+1" + "a""b\" <= 0.3;
                       "%" <= 1e-7; höhe >= -3; in >= 0; domain >= 0; flow_rate <= "flow rate")",
        {{-4.5, -4.5, -4.5, -4.5, -2, -4.5, -4.5, -4.5, -4.5}, {4.5, 4.5, 4.5, 4.5, 7, 4.5, 4.5, 4.5, 4.5}});
}

QStringList texts(const Result& result) {
    QStringList all;
    for (const Finding& finding : result.findings)
        all.append(QString::fromStdString(constraintText(finding.constraint, result.columns)));
    return all;
}

QString errorOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

Outcome run(const QString& program, const QStringList& arguments, const QByteArray& input) {
    QProcess process;
    process.setChildProcessModifier([] {}); // Makes Qt fork: after a vfork, ThreadSanitizer loses track.
    process.start(program, arguments);
    process.write(input);
    process.closeWriteChannel();
    if (!process.waitForFinished(120'000) || process.exitStatus() != QProcess::NormalExit)
        return {-1, {}, program + ": " + process.errorString()};
    return {process.exitCode(), process.readAllStandardOutput(), process.readAllStandardError()};
}

bool isInstalled(const char* program) {
    return !QStandardPaths::findExecutable(program).isEmpty();
}

QString glpsolReport(const std::string& model) {
    // It deletes whatever its output names, so that must be a file of our own.
    const Folder folder;
    run("glpsol", {"--lp", folder.write("model.lp", model), "-o", folder.filePath("report")});
    return QString::fromUtf8(QByteArrayView(InputFile(folder.filePath("report").toStdString()).bytes()));
}

QString Folder::write(const QString& name, std::string_view bytes) const {
    writeFile(filePath(name).toStdString(), bytes);
    return filePath(name);
}

} // namespace fenceline::test
