// One libFuzzer program for each parser; FUZZ_TARGET names it. See docs/architecture.md.

#include "engine/base/error.h"
#include "engine/check/model_file.h"
#include "engine/model/cell_index.h"
#include "engine/model/law_text.h"
#include "engine/read/delimited.h"
#include "engine/read/formats.h"
#include "engine/read/solution_files.h"
#include "engine/report/export_formats.h"
#include "engine/report/inspection.h"
#include "engine/store/project.h"
#include "tests/support/files.h"

#include <map>

using namespace fenceline;

namespace {

using Parser = std::function<void(std::string_view)>;

Parser reader(Table (*read)(std::string_view, const ReadOptions&)) {
    return [read](std::string_view bytes) { inspectionText(typed(read(bytes, {}), {})); };
}

/// The bytes get the right checksum, or none would get past it.
void readProject(std::string_view bytes) {
    const bool hasChecksum = bytes.find("version\3") != std::string_view::npos;
    const Project project = parseProject(
        hasChecksum ? withChecksum(std::string(bytes.substr(0, bytes.size() - 8))) : std::string(bytes));
    inspectionText(*project.table);
    if (project.result)
        for (const ExportFormat& format : exportFormats())
            exportText(format, *project.result);
}

const std::map<std::string, Parser> parsers{
    {"delimited", reader(readDelimited)},
    {"arff", reader(readArff)},
    {"las", reader(readLas)},
    {"npy", reader(readNpy)},
    {"pcd", reader(readPcd)},
    {"ply", reader(readPly)},
    {"xlsx", reader(readXlsx)},
    // Changed bytes rarely get past a zip's checksums, so this one is given the rows of a sheet.
    {"sheet", [](std::string_view rows) { reader(readXlsx)(test::workbook(std::string(rows))); }},
    {"constraints",
     [](std::string_view text) {
         const std::vector<std::string> names = parseConstraints(text).names;
         parseConstraintsOn(names, text, std::vector(names.size(), true));
     }},
    {"law",
     [](std::string_view text) {
         const std::vector<ModelColumn> columns{
             {"a"}, {"b", ColumnType::Label}, {"if", ColumnType::Date}, {"c d"}};
         parseLaw(columns, lawText(parseLaw(columns, text), std::vector<std::string>{"a", "b", "if", "c d"}));
     }},
    {"indexed",
     [](std::string_view text) {
         std::vector<ModelColumn> columns;
         for (const std::string name : {"x[1]", "x[2]", "s[1,1]", "s[1,2]"})
             columns.push_back({name, name[0] == 's' ? ColumnType::Label : ColumnType::Number, {}, name});
         columns.push_back({"n"});
         const CellIndex cells(cellsAmong(columns));
         if (const Law law = parseLaw(columns, text, &cells); law.indexed)
             parseLaw(columns, indexedText(*law.indexed), &cells);
     }},
    {"solutions",
     [](std::string_view text) {
         SolutionTable solutions;
         solutions.read(text);
         inspectionText(typed(std::move(solutions).table(), {}));
     }},
    {"model", parseModel},
    {"project", readProject}};

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    try {
        parsers.at(FUZZ_TARGET)({reinterpret_cast<const char*>(bytes), size});
    } catch (const Error&) { // A refusal is a right answer.
    }
    return 0;
}
