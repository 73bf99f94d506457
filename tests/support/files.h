#pragma once

#include <map>
#include <string>

// Small files of each format, made byte by byte. All hold the points (1.5, -2, 3) and (4, 5.25, 6).

namespace fenceline::test {

/// By file name.
const std::map<std::string, std::string>& exampleFiles();

/// A workbook with a page of notes, then the sheet "Data" with these rows, then the sheet "Other".
std::string workbook(const std::string& rows,
                     const std::string& otherRows = "<row><c><v>7</v></c></row><row><c><v>8</v></c></row>");

std::string npy(const std::string& header, const std::string& cells);

} // namespace fenceline::test
