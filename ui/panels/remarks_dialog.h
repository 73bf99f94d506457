#pragma once

#include <cstddef>

class QWidget;

namespace fenceline::ui {

class Document;

/// Asks for the finding's name and note.
void askForRemarks(Document& document, std::size_t id, QWidget* parent);

} // namespace fenceline::ui
