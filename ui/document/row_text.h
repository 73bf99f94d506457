#pragma once

#include <QString>

namespace fenceline::ui {

class Document;

/// Why a row of the table is special, if it is: "excluded", "breaks x <= 5".
QString rowStatus(const Document& document, std::size_t row);

/// The row's number, status and cells, for a tooltip.
QString rowHtml(const Document& document, std::size_t row);

} // namespace fenceline::ui
