#pragma once

class QWidget;

namespace fenceline::ui {

class Document;

/// Says how good the network's own region is, once there is a refined result to hold it against.
QWidget* networkScoreLabel(const Document& document, QWidget* parent);

} // namespace fenceline::ui
