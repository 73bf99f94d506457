#include "engine/io/export.h"

#include "engine/error.h"
#include "engine/model/text.h"

#include <fmt/format.h>

#include <array>

namespace fenceline {

std::span<const ExportFormat> exportFormats() {
    static constexpr std::array formats{
        ExportFormat{"text", "Text", "txt", plainText},
        ExportFormat{"minizinc", "MiniZinc", "mzn", miniZincText},
        ExportFormat{"json", "JSON", "json", jsonText},
    };
    return formats;
}

const ExportFormat& findExportFormat(std::string_view name) {
    std::vector<std::string_view> names;
    for (const ExportFormat& format : exportFormats()) {
        if (format.name == name)
            return format;
        names.push_back(format.name);
    }
    throw Error("format must be one of {}, not '{}'.", fmt::join(names, ", "), name);
}

std::string plainText(const Result& result) {
    std::string text;
    for (const Finding& finding : result.findings)
        text += constraintText(finding.constraint, result.columns) + '\n';
    return text;
}

} // namespace fenceline
