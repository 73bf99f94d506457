#pragma once

#include <QString>

#include <span>

namespace fenceline::ui {

class Document;

/// Why a row of the table is special, if it is: "excluded", "breaks x <= 5".
QString rowStatus(const Document& document, std::size_t row);

/// "x = 1, y = 2"
QString pointText(const Document& document, std::span<const double> point);

/// The row's number, status and cells, for a tooltip.
QString rowHtml(const Document& document, std::size_t row);

} // namespace fenceline::ui
