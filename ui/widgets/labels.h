#pragma once

#include <QString>

class QAction;
class QLabel;
class QTextBrowser;
class QToolButton;
class QWidget;

namespace fenceline::ui {

/// Wraps, and never takes its text for markup.
QLabel* plainLabel(QWidget* parent);
QLabel* quietLabel(QWidget* parent);
/// In the colour of violations.
QLabel* alertLabel(QWidget* parent);
QLabel* heading(const QString& text, QWidget* parent);

/// Read-only rich text that can be selected and scrolled.
QTextBrowser* reportView(const QString& id, const QString& name, QWidget* parent);

QToolButton* textButton(const QString& id, const QString& tip, QWidget* parent);
QToolButton* actionButton(QAction* action, QWidget* parent);

} // namespace fenceline::ui
