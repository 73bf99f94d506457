#pragma once

#include "engine/result/result.h"

namespace fenceline {

/// A line for each law that a format cannot say, after the format's sign for a comment.
std::string leftOutComments(const Result& result, bool (*canSay)(const Law&), std::string_view sign);
/// The finding's text on one line, with its remarks.
std::string commentOn(const Finding& finding, const Result& result);

/// For a format that has no other sheets and one value in a lookup. The cells of those sheets as they are now
/// stand in its laws, which keep their texts.
Result spelledOut(Result result);

/// The sentence that heads an export.
std::string provenance(const Result& result);

/// The kind, for a comment beside a constraint, with its remarks.
std::string kindAndRemarks(const Finding& finding);
/// The name and the note that the user gave it, on one line.
std::string remarks(const Finding& finding);

/// A line for each finding, with those of a region indented under its heading.
std::string listText(const Result& result, const std::function<std::string(const Finding&)>& lineOf);

/// As they can be typed.
std::string conditionsText(const Result& result);

/// One constraint on each line, then the objective if there is one.
std::string plainText(const Result& result);
std::string jsonText(const Result& result);
std::string miniZincText(const Result& result);
/// The same model with its parameters in a file of their own.
std::string miniZincModelText(const Result& result);
std::string miniZincDataText(const Result& result);
/// See NamedConstraints.
std::map<std::string, std::string> miniZincWords(const Result& result);
/// What new rows are checked against, with the names that the result has in MiniZinc.
NamedConstraints modelOf(const Result& result);
/// Only the rules over arrays, with a random search. Each solution is a line of the ArrayVariables' columns.
std::string miniZincDrawing(const Result& result);
std::string lpText(const Result& result);
std::string smtLibText(const Result& result);
std::string latexText(const Result& result);
std::string pythonText(const Result& result);
std::string spreadsheetText(const Result& result);
std::string sqlText(const Result& result);

std::string_view whySqlCannotRead(const Column& column);
std::string_view whyPythonCannotRead(const Column& column);

bool fitsMiniZinc(const Law& law);
bool fitsPython(const Law& law);
bool fitsSql(const Law& law);
bool fitsLp(const Law& law);
bool fitsSmtLib(const Law& law);
bool fitsSpreadsheet(const Law& law);

} // namespace fenceline
