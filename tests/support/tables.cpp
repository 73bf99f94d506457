#include "tests/support/tables.h"

#include "engine/check/check_file.h"
#include "engine/check/model_file.h"
#include "engine/data/choice.h"
#include "engine/export/export.h"
#include "engine/report/check_report.h"
#include "engine/report/export_formats.h"
#include "engine/store/open.h"
#include "engine/study/typed.h"
#include "tests/support/support.h"

#include <QRegularExpression>

namespace fenceline::test {
namespace {

RowList numbersIn(const Outcome& outcome) {
    RowList rows;
    for (const QString& line : outcome.output.split('\n', Qt::SkipEmptyParts))
        rows.push_back(line.section('|', 0, 0).toUInt());
    // SQLite tells which columns it renames, and that is no error.
    const QString errors = QString(outcome.errors).remove(QRegularExpression("Columns renamed.*(\n\".*)*\n"));
    return errors.isEmpty() ? unitedAll(std::array{rows}) : RowList{0};
}

} // namespace

std::string csvOf(std::string_view header, int rows, const std::function<std::string(int, Random&)>& line) {
    Random random(5);
    std::string text(header);
    for (int row = 0; row < rows; ++row)
        text += '\n' + line(row, random);
    return text + '\n';
}

Study studyOf(const std::string& csv, const ReadOptions& options) {
    const auto table = std::make_shared<const Table>(parseTable(csv, options));
    const ColumnChoice choice = chooseColumns(*table);
    return {table, choice.used, {}, choice.others};
}

Result givenResult(const Study& study, std::string_view statements) {
    Edits edits;
    for (const Finding& finding : typedFindings(statements, study))
        edits.add(finding, study.points);
    return study.edited(blankResult(study.points, {}), edits);
}

std::vector<ModelColumn> fieldsOf(const Study& study) {
    const std::vector<Column>& columns = study.part.table->table().columns;
    std::vector<ModelColumn> fields(columns.size());
    std::ranges::transform(columns, fields.begin(), &Column::field);
    return fields;
}

QStringList relations(const Result& result) {
    QStringList texts;
    for (const Finding* finding : result.listed())
        if (sectionOf(*finding) == Section::Laws)
            texts.append(QString::fromStdString(result.textOf(*finding)));
    return texts;
}

QStringList listedTexts(const Result& result) {
    return QString::fromStdString(plainText(result)).split('\n', Qt::SkipEmptyParts);
}

RowList checkedRows(const Result& result, const std::string& csv) {
    const Check found = checkFile(parseModel(jsonText(result)), std::bind_front(parseAny, csv));
    RowList rows;
    for (const Violation& violation : violationsIn(found))
        rows.push_back(violation.row);
    return unitedAll(std::array{rows});
}

RowList bySql(const Result& result, const std::string& csv) {
    const Folder folder;
    return numbersIn(
        run("sqlite3", {":memory:", ".import --csv " + folder.write("rows.csv", csv) + " data",
                        ".read " + folder.write("rules.sql", exportText(findExportFormat("sql"), result))}));
}

RowList byPython(const Result& result, const std::string& csv) {
    const Folder folder;
    const std::string driver =
        "import csv, sys\nprint(*breaking_rows(csv.DictReader(sys.stdin)), sep='\\n')\n";
    return numbersIn(run("python3",
                         {folder.write("rules.py", exportText(findExportFormat("python"), result) + driver)},
                         QByteArray::fromStdString(csv)));
}

} // namespace fenceline::test
