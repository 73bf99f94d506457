// One libFuzzer program for each parser; FUZZ_TARGET names it. See docs/architecture.md.

#include "engine/base/error.h"
#include "engine/io/delimited.h"
#include "engine/io/export.h"
#include "engine/io/formats.h"
#include "engine/io/model_file.h"
#include "engine/io/project.h"
#include "tests/support/files.h"

#include <map>

using namespace fenceline;

namespace {

using Parser = std::function<void(std::string_view)>;

Parser reader(Table (*read)(std::string_view, const ReadOptions&)) {
    return [read](std::string_view bytes) { read(bytes, {}); };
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
    {"sheet", [](std::string_view rows) { readXlsx(test::workbook(std::string(rows)), {}); }},
    {"constraints", parseConstraints},
    {"model", parseModel},
    {"project", [](std::string_view bytes) {
         if (const Project project = parseProject(bytes); project.result)
             for (const ExportFormat& format : exportFormats())
                 exportText(format, *project.result);
     }}};

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    try {
        parsers.at(FUZZ_TARGET)({reinterpret_cast<const char*>(bytes), size});
    } catch (const Error&) { // A refusal is a right answer.
    }
    return 0;
}
