#pragma once

#include <QWidget>

namespace fenceline::ui {

class Document;

/// Each bad row with its reason, and the offending cells first.
QWidget* badRowsPanel(Document& document, QWidget* parent);

} // namespace fenceline::ui
