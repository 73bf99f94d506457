#pragma once

#include "engine/base/lookup.h"
#include "engine/report/export_formats.h"
#include "engine/settings/arguments.h"

// The flags for output that commands have in common.

namespace fenceline::cli {

void declareOutput(Arguments& arguments);
/// Parses the arguments, whose operands are this many files. Throws Error, before any work is done, if the
/// output would destroy one of them or a project.
std::vector<std::string> parseInputs(Arguments& arguments, std::size_t count);
std::string outputPath(const Arguments& arguments);
/// The file's name without its folder. Standard input has none.
std::string titleOf(const std::string& path);
/// For a report to say how it was made.
std::vector<std::string> asTyped(const QStringList& words);
void writeOutput(const Arguments& arguments, std::string_view text);

template <typename Write>
struct Format {
    std::string_view name;
    std::string_view extension;
    Write* write;
};

inline constexpr const char* formatHelp = "Default: by the ending of --output, or else text.";

template <typename Formats, typename Each = typename Formats::value_type>
const Each& chosenFormat(const Arguments& arguments, const Formats& formats) {
    const std::string output = arguments.value("output").value_or("");
    for (const Each& each : formats)
        if (!arguments.has("format") && output.ends_with("." + std::string(each.extension)))
            return each;
    return lookUp(formats, &Each::name, arguments.value("format").value_or("text"), "format");
}

void declareExportFormat(Arguments& arguments);
const ExportFormat& exportFormat(const Arguments& arguments);

void printOptimum(const Result& result);

void printNotes(std::span<const std::string> notes);

} // namespace fenceline::cli
