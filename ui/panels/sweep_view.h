#pragma once

#include <QWidget>

namespace fenceline::ui {

class Document;

/// The optimum against the limit of one condition. It hides itself while there is none to move.
QWidget* sweepView(const Document& document, QWidget* parent);

} // namespace fenceline::ui
