#pragma once

#include "engine/export/export.h"

// All that a result can be written as: the exports, and the report.

namespace fenceline {

struct ExportFormat {
    std::string_view name; ///< As given to --format.
    std::string_view title;
    std::string_view extension;
    std::string (*write)(const Result&);
    bool (*canSay)(const Law&) = nullptr; ///< Null if it can say every one.
    bool optimises = false;               ///< It is a model for a solver, and not a test of rows.
    /// Why it cannot read such a column as a check does, or nothing. Null if it reads no cells.
    std::string_view (*whyUnreadable)(const Column&) = nullptr;
};

std::span<const ExportFormat> exportFormats();

/// Throws Error for an unknown name.
const ExportFormat& findExportFormat(std::string_view name);

/// Throws Error if there is nothing to export, or if the format cannot hold it all.
std::string exportText(const ExportFormat& format, const Result& result);

/// Sentences that name the laws which the format cannot say, and the columns that it cannot read.
std::vector<std::string> exportNotes(const ExportFormat& format, const Result& result);

} // namespace fenceline
