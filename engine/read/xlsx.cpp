#include "engine/base/error.h"
#include "engine/model/number.h"
#include "engine/read/delimited.h"
#include "engine/read/formats.h"
#include "engine/read/sheet.h"

#include <fmt/ranges.h>

namespace fenceline {
namespace {

bool holdsNumbers(const Table& table) {
    return table.rows() >= 2 &&
           std::ranges::any_of(table.columns, [](const Column& column) { return column.hasMostlyValues(); });
}

void noteVoids(const SheetCells& sheet, Table& table) {
    const auto note = [&](const std::map<std::size_t, SheetCells::Voids>& voids, std::string_view pattern) {
        for (const auto& [index, cells] : voids) {
            Column* column = index < table.columns.size() ? &table.columns[index] : nullptr;
            // Such a note tells why the column has no values.
            const bool isAll = column != nullptr && column->extent.count == 0 && column->texts.empty();
            (isAll ? column->note : table.notes.emplace_back()) =
                fmt::format(fmt::runtime(pattern), column ? column->name : columnLetters(index),
                            counted(cells.count, "cell"), cells.first);
        }
    };
    note(sheet.unsavedFormulas,
         "'{}' has a formula with no saved value in {}, such as {}. These count as blanks "
         "until you open the workbook in a spreadsheet program and save it.");
    note(sheet.zeroDates, "'{}' has 0 for a date in {}, such as {}. These count as blanks.");
}

Sheet labelsOf(const Table& table, const std::string& name) {
    Sheet sheet{name};
    for (const Column& column : table.columns) {
        SheetColumn& own = sheet.columns.emplace_back(SheetColumn{column.name, column.type});
        for (std::size_t row = 0; row < table.rows(); ++row)
            own.labels.push_back(column.label(row));
    }
    return sheet;
}

/// Nothing if it has no cell.
std::optional<Table> tableOn(const Workbook::Sheet& sheet, Archive& archive, const Workbook& workbook,
                             std::size_t fileSize, const ReadOptions& options) {
    const SheetCells cells = sheetCells(archive.read(sheet.path), workbook, fileSize, options);
    if (Record first; !cells.read(0, first))
        return std::nullopt;
    Table table = readSheet(cells, options);
    noteVoids(cells, table);
    return table;
}

} // namespace

Table readXlsx(std::string_view bytes, const ReadOptions& options) {
    Archive archive(bytes);
    const Workbook workbook(archive);
    std::vector<std::string> names;
    for (const Workbook::Sheet& sheet : workbook.sheets)
        names.push_back(sheet.name.toStdString());
    if (options.sheet && std::ranges::count(names, *options.sheet) == 0)
        throw Error("There is no sheet named '{}'. The sheets are: {}.", *options.sheet,
                    fmt::join(names, ", "));

    // Without a name it takes the first sheet that has numbers, since many workbooks open with a page of
    // notes.
    std::optional<Table> chosen;
    std::size_t chosenIndex = 0;
    for (std::size_t index = 0; index < names.size() && !(chosen && holdsNumbers(*chosen)); ++index) {
        if (options.sheet && names[index] != *options.sheet)
            continue;
        if (auto table = tableOn(workbook.sheets[index], archive, workbook, bytes.size(), options);
            table && (!chosen || holdsNumbers(*table))) {
            chosen = std::move(table);
            chosenIndex = index;
        }
    }
    if (!chosen)
        throw Error("The {} is empty.", options.sheet ? "sheet" : "workbook");
    if (names.size() > 1 && !options.sheet)
        chosen->notes.push_back(
            fmt::format("Read the sheet '{}' of: {}.", names[chosenIndex], fmt::join(names, ", ")));
    chosen->sheets = names;

    // What the user says of the chosen sheet's lines and columns is not about the others.
    const ReadOptions plain{.decimalMark = options.decimalMark,
                            .typing = {.dateOrder = options.typing.dateOrder},
                            .progress = options.progress};
    Sheets others;
    for (std::size_t index = 0; index < names.size(); ++index)
        try {
            if (auto table = index == chosenIndex
                                 ? std::nullopt
                                 : tableOn(workbook.sheets[index], archive, workbook, bytes.size(), plain))
                others.push_back(labelsOf(typed(std::move(*table), plain.typing), names[index]));
        } catch (const Error& error) { // That matters only to a rule that names the sheet.
            others.push_back({.name = names[index], .problem = error.what()});
        }
    chosen->otherSheets = std::make_shared<const Sheets>(std::move(others));
    return std::move(*chosen);
}

} // namespace fenceline
