#pragma once

#include <QWidget>

namespace fenceline::ui {

class Document;

/// The picture that shows the selected law to hold.
QWidget* lawView(const Document& document, QWidget* parent);

} // namespace fenceline::ui
