#pragma once

#include <QtCore/qnamespace.h>

#include <functional>

class QWidget;

namespace fenceline::ui {

/// While the widget has the focus, the key goes to it, or to `act`, and not to the window's shortcut.
void keepKey(QWidget* widget, Qt::Key key, std::function<void()> act = {});

/// Left and Right otherwise step through the run.
void keepArrowKeys(QWidget* widget);

/// Scrolling a panel must not change the control that happens to pass under the mouse.
void ignoreWheelUnlessFocused(QWidget* control);

} // namespace fenceline::ui
