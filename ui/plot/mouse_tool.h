#pragma once

#include "ui/plot/gestures.h"

#include <QTimer>

class QSinglePointEvent;

namespace fenceline::ui {

/// Turns the mouse's events on a plot into pointing, clicks and gestures.
class MouseTool : public QObject {
public:
    MouseTool(Document& document, Navigable& plot, QWidget* surface);

private:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void point(QPointF position);
    void showValues();
    void click(const QSinglePointEvent& mouse);
    /// Null unless a drawing tool is in hand.
    std::unique_ptr<Gesture> drawingFrom(QPointF start);
    std::unique_ptr<Gesture> gestureFor(const QSinglePointEvent& mouse);
    bool canDrag(const std::optional<Stroke>& stroke) const;

    Document& document_;
    Navigable& plot_;
    QWidget* surface_;
    QPointF pressed_;
    QPointF pointed_;
    QTimer rest_;
    std::unique_ptr<Gesture> gesture_;
};

} // namespace fenceline::ui
