#pragma once

#include "app/cli/arguments.h"
#include "engine/io/export.h"
#include "engine/io/read.h"

// The flags for input and output that commands have in common.

namespace fenceline::cli {

void declareInput(Arguments& arguments);
Project readInput(const Arguments& arguments, const std::string& path);

void declareOutput(Arguments& arguments);
void writeOutput(const Arguments& arguments, std::string_view text);

void declareExportFormat(Arguments& arguments);
const ExportFormat& exportFormat(const Arguments& arguments);

/// Declares --format for a command that writes text or JSON.
void declareObjective(Arguments& arguments);
/// Puts the one that was given, if any, in place of the project's own.
void takeObjective(const Arguments& arguments, const Points& points, Edits& edits);

void declareTextOrJson(Arguments& arguments);
bool wantsJson(const Arguments& arguments);

void printNotes(std::span<const std::string> notes);

} // namespace fenceline::cli
