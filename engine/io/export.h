#pragma once

#include "engine/result.h"

namespace fenceline {

struct ExportFormat {
    std::string_view name; ///< As given to --format.
    std::string_view title;
    std::string_view extension;
    std::string (*write)(const Result&);
};

std::span<const ExportFormat> exportFormats();

/// Throws Error for an unknown name.
const ExportFormat& findExportFormat(std::string_view name);

/// One constraint on each line, and nothing else.
std::string plainText(const Result& result);
std::string jsonText(const Result& result);
std::string miniZincText(const Result& result);

} // namespace fenceline
