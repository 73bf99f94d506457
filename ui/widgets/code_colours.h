#pragma once

class QPlainTextEdit;

namespace fenceline::ui {

/// Colours the comments, keywords, numbers and texts of an export, by what the formats have in common.
void colourAsCode(QPlainTextEdit& view);

} // namespace fenceline::ui
