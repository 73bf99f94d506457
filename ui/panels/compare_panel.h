#pragma once

#include <QWidget>

class QMenu;

namespace fenceline::ui {

class Document;

/// Keeps a result, and lists how the current one differs from it. It adds its actions to the menu.
QWidget* comparePanel(Document& document, QMenu& menu, QWidget* parent);

} // namespace fenceline::ui
