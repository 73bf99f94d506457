#pragma once

class QWidget;

namespace fenceline::ui {

class Document;

/// The selected line's loss, term by term with its present numbers. Hidden unless that line is a network's
/// own.
QWidget* formulaStrip(const Document& document, QWidget* parent);

} // namespace fenceline::ui
