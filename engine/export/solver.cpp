#include "engine/export/solver.h"

#include "engine/base/error.h"
#include "engine/base/stop.h"
#include "engine/export/export.h"
#include "engine/judge/arrays/wander.h"
#include "engine/model/number.h"
#include "engine/solve/array_variables.h"

#include <QProcess>
#include <QStandardPaths>
#include <fmt/format.h>

namespace fenceline {
namespace {

constexpr int secondsToSolve = 10;
/// Some may be rows that are there already.
constexpr int solutionsWanted = 5;

bool isNew(const CellsOfRow& cells, const CodedTable& table) {
    for (std::size_t row = 0; row < table.rows(); ++row)
        if (std::ranges::all_of(
                cells, [&](const auto& cell) { return table[cell.first].label(row) == cell.second; }))
            return false;
    return true;
}

QString outputOf(const QString& program, const std::string& model, std::uint64_t seed) {
    QProcess solver;
    solver.start(program, {"--input-from-stdin", "--random-seed", QString::number(seed), "--time-limit",
                           QString::number(1000 * secondsToSolve), "--num-solutions",
                           QString::number(solutionsWanted)});
    solver.write(QByteArray::fromStdString(model));
    solver.closeWriteChannel();
    while (!solver.waitForFinished(20) && solver.state() != QProcess::NotRunning)
        if (isStopAsked()) {
            solver.terminate(); // It then stops its own solver, as it could not if it were killed.
            solver.waitForFinished(200);
            throw Stopped();
        }
    if (solver.error() != QProcess::UnknownError && solver.error() != QProcess::Timedout)
        throw Error("MiniZinc could not be run: {}.", solver.errorString().toStdString());
    if (solver.exitCode() != 0)
        throw Error("MiniZinc failed: {}", oneLine(solver.readAllStandardError().left(400).toStdString()));
    return solver.readAllStandardOutput();
}

CellsOfRow byMiniZinc(const QString& program, const Result& result, std::uint64_t seed) {
    const ArrayVariables all(result);
    const QString output = outputOf(program, miniZincDrawing(result), seed);
    for (const QString& line : output.split('\n')) {
        const QStringList numbers = line.split(' ');
        if (numbers.size() != std::ssize(all.names))
            continue;
        CellsOfRow cells;
        for (const auto& [column, name] : all.names) {
            const QString& number = numbers[std::ssize(cells)];
            cells[column] = isQuantity((*result.table)[column].type)
                                ? number.toStdString()
                                : std::next(all.labels.begin(), number.toInt() - 1)->first;
        }
        if (isNew(cells, *result.table))
            return cells;
    }
    if (output.contains("UNSATISFIABLE"))
        throw Error("The rules contradict one another, so there is no solution.");
    if (output.contains("=========="))
        throw Error("The rules have no solution but the rows of the table.");
    throw Error("MiniZinc found no other solution in {} seconds.", secondsToSolve);
}

CellsOfRow byWandering(const Result& result, const TablePart& part, std::uint64_t seed) {
    const ArrayVariables all(result);
    const Solutions solutions(part, result.positions);
    const RowList columns = cellsOf(solutions.arrays);
    std::vector<SharedRule> rules;
    for (const Finding* finding : all.rules)
        if (std::ranges::includes(columns, finding->law->overArrays()->columns))
            rules.push_back(finding->law->indexed);
    std::map<double, std::string> labels;
    for (const auto& [label, member] : all.labels)
        labels[labelNumber(label)] = label;
    for (const Block& block :
         solutions.count == 0 ? std::vector<Block>() : wander(solutions, rules, {seed})) {
        CellsOfRow cells;
        for (const std::size_t column : columns)
            cells[column] = isQuantity((*part.table)[column].type) ? numberText(block[column][0])
                                                                   : labels[block[column][0]];
        if (std::ranges::all_of(rules, [&](const SharedRule& rule) { return keeps(block, *rule)[0] == 1; }) &&
            isNew(cells, *part.table))
            return cells;
    }
    throw Error("No small changes to the rows gave another solution. Install MiniZinc for a full search.");
}

} // namespace

DrawnSolution drawSolution(const Result& result, const TablePart& part, std::uint64_t seed) {
    if (std::ranges::none_of(result.laws,
                             [](const Finding& finding) { return finding.law->overArrays() != nullptr; }))
        throw Error("No rule over arrays is switched on, so there is nothing to solve.");
    const QString program = QStandardPaths::findExecutable("minizinc");
    return {program.isEmpty() ? byWandering(result, part, seed) : byMiniZinc(program, result, seed),
            !program.isEmpty()};
}

} // namespace fenceline
