#pragma once

#include <QString>

class QLabel;
class QWidget;

namespace fenceline::ui {

/// Wraps, and never takes its text for markup.
QLabel* plainLabel(QWidget* parent);
QLabel* quietLabel(QWidget* parent);
QLabel* heading(const QString& text, QWidget* parent);

} // namespace fenceline::ui
