#include "tests/support/solvers.h"

#include "engine/export/export.h"
#include "engine/solve/law_variables.h"
#include "tests/support/support.h"

#include <QRegularExpression>
#include <QTest>
#include <fmt/format.h>

namespace fenceline::test {
namespace {

/// Debian's packages are for its own Python, which need not come first.
const QString& pythonWithPandas() {
    static const QString found = [] {
        for (const char* python : {"python3", "/usr/bin/python3"})
            if (isInstalled(python) && run(python, {"-c", "import pandas"}).status == 0)
                return QString(python);
        return QString();
    }();
    return found;
}

/// For each variable that the row settles, the pattern with its name and its value.
std::string settings(const Result& result, std::size_t row, const char* pattern) {
    std::string text;
    for (const auto& [index, variable] : LawVariables(result).variables) {
        const bool isBlank = result.table->blanks(index)[row];
        if (!variable.blank.empty())
            text += fmt::format(fmt::runtime(pattern), variable.blank, isBlank);
        if (!isBlank)
            text += fmt::format(fmt::runtime(pattern), variable.name,
                                variable.type.empty() ? numberText(variable.column->values[row])
                                                      : variable.members.at(variable.column->cell(row)));
    }
    return text;
}

/// The rows that leave the solver no solution.
RowList bySolver(const Result& result, const std::function<Outcome(std::size_t)>& solve, const char* yes,
                 const char* no) {
    RowList rows;
    for (std::size_t row = 0; row < result.table->rows(); ++row) {
        const Outcome outcome = solve(row);
        if (outcome.output.startsWith(no))
            rows.push_back(row + 1);
        else if (!outcome.output.contains(yes) || outcome.output.contains("error"))
            QTest::qFail(qPrintable(outcome.output + outcome.errors), __FILE__, __LINE__);
    }
    return rows;
}

} // namespace

bool hasPandas() {
    return !pythonWithPandas().isEmpty();
}

RowList byPandas(const Result& result, const std::string& csv, const std::string& arguments) {
    const std::string driver = fmt::format(
        "import pandas, sys\nprint(*breaking_rows(pandas.read_csv(sys.stdin, {}).to_dict('records')))",
        arguments);
    const Outcome outcome =
        run(pythonWithPandas(), {"-c", QString::fromStdString(pythonText(result) + driver)},
            QByteArray::fromStdString(csv));
    RowList rows;
    for (const QString& number : outcome.output.simplified().split(' ', Qt::SkipEmptyParts))
        rows.push_back(number.toUInt());
    return outcome.status == 0 ? rows : RowList{0};
}

RowList bySpreadsheet(const Result& result, const std::string& csv) {
    const QStringList formulas = QString::fromStdString(spreadsheetText(result)).split('\n')[1].split('\t');
    QStringList lines = QString::fromStdString(csv).split('\n', Qt::SkipEmptyParts);
    for (qsizetype row = 1; row < lines.size(); ++row)
        for (QString formula : formulas)
            lines[row] +=
                ',' +
                QString::fromStdString(inQuotes(
                    formula.replace(QRegularExpression("\\b([A-Z])2\\b"), "\\1" + QString::number(row + 1))
                        .toStdString()));
    const Folder folder;
    const QStringList values =
        run("ssconvert", {"-T", "Gnumeric_stf:stf_csv", "-E", "UTF-8",
                          folder.write("sheet.csv", lines.join('\n').toStdString()), "fd://1"})
            .output.split('\n');
    RowList rows;
    for (qsizetype row = 1; row < values.size(); ++row)
        if (const QString verdicts = values[row].section(',', std::ssize(result.table->names()));
            verdicts.contains("FALSE") || verdicts.contains('#'))
            rows.push_back(verdicts.contains('#') ? 0 : row);
    return rows;
}

RowList byZ3(const Result& result) {
    const std::string model = smtLibText(result);
    return bySolver(
        result,
        [&](std::size_t row) {
            return run("z3", {"-in"},
                       QByteArray::fromStdString(std::string(model).insert(
                           model.find("(check-sat)"), settings(result, row, "(assert (= {} {}))\n"))));
        },
        "sat", "unsat");
}

RowList byMiniZinc(const Result& result) {
    const Folder folder;
    const QString model = folder.write("model.mzn", miniZincText(result));
    return bySolver(
        result,
        [&](std::size_t row) {
            return run("minizinc", {"--solver", "gecode", model, "-D",
                                    QString::fromStdString(settings(result, row, "{} = {};"))});
        },
        "----------", "=====UNSAT");
}

} // namespace fenceline::test
