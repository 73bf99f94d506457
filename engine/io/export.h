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

/// Throws Error if there is nothing to export, or if the format cannot hold it all.
std::string exportText(const ExportFormat& format, const Result& result);

/// The sentence that heads an export.
std::string provenance(const Result& result);

/// A line for each finding, with those of a region indented under its heading.
std::string listText(const Result& result, const std::function<std::string(const Finding&)>& lineOf);

/// One constraint on each line, then the objective if there is one.
std::string plainText(const Result& result);
std::string jsonText(const Result& result);
std::string miniZincText(const Result& result);
std::string lpText(const Result& result);
std::string smtLibText(const Result& result);
std::string latexText(const Result& result);
std::string pythonText(const Result& result);
std::string spreadsheetText(const Result& result);

} // namespace fenceline
