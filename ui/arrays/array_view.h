#pragma once

class QMenu;
class QWidget;

namespace fenceline::ui {

class Document;

/// Steps through the rows of a table with arrays, and shows other solutions of its rules. It adds its actions
/// to the menu.
QWidget* arrayView(Document& document, QMenu& menu, QWidget* parent);

} // namespace fenceline::ui
