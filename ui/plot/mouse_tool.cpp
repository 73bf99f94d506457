#include "ui/plot/mouse_tool.h"

#include "ui/document/document.h"
#include "ui/document/row_text.h"
#include "ui/plot/drawing.h"
#include "ui/plot/picking.h"

#include <QLineF>
#include <QMouseEvent>
#include <QToolTip>
#include <QWidget>

namespace fenceline::ui {

MouseTool::MouseTool(Document& document, Navigable& plot, QWidget* surface)
    : QObject(surface), document_(document), plot_(plot), surface_(surface) {
    surface->setMouseTracking(true);
    surface->installEventFilter(this);
    rest_.setSingleShot(true);
    rest_.setInterval(90);
    connect(&rest_, &QTimer::timeout, this, &MouseTool::showValues);
}

bool MouseTool::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Leave) {
        document_.focus().hover(std::nullopt);
        rest_.stop();
    }
    if (!event->isSinglePointEvent() || !document_.data())
        return event->type() == QEvent::ToolTip;
    const auto& mouse = static_cast<const QSinglePointEvent&>(*event);
    const QPointF position = mouse.position();
    switch (event->type()) {
    case QEvent::MouseButtonPress:
        pressed_ = position;
        rest_.stop();
        if (mouse.button() == Qt::LeftButton)
            gesture_ = drawingFrom(position);
        break;
    case QEvent::MouseButtonDblClick:
        pressed_ = position;
        gesture_ = drawingFrom(position);
        if (!gesture_)
            plot_.fit();
        break;
    case QEvent::MouseButtonRelease:
        if (gesture_)
            std::exchange(gesture_, nullptr)->finish();
        else if (mouse.button() == Qt::LeftButton)
            click(mouse);
        break;
    case QEvent::MouseMove:
        if (mouse.buttons() == Qt::NoButton)
            point(position);
        else if (!gesture_ && QLineF(pressed_, position).length() > 3)
            gesture_ = gestureFor(mouse);
        if (gesture_)
            gesture_->move(position);
        break;
    case QEvent::Wheel:
        plot_.zoom(position, std::pow(1.2, static_cast<const QWheelEvent&>(mouse).angleDelta().y() / 120.0));
        break;
    default: return false;
    }
    return true;
}

bool MouseTool::canDrag(const std::optional<Stroke>& stroke) const {
    return stroke && plot_.view().axes.size() < 3 && document_.result() != nullptr;
}

void MouseTool::point(QPointF position) {
    gesture_.reset();
    const bool hasTool = document_.focus().tool() != Tool::Hand;
    const std::optional<Stroke> stroke = hasTool ? std::nullopt : lineAt(plot_, position);
    document_.focus().hover(stroke ? std::optional(stroke->id) : std::nullopt);
    const Qt::CursorShape idle = hasTool ? Qt::CrossCursor : Qt::ArrowCursor;
    surface_->setCursor(canDrag(stroke) ? Qt::SizeAllCursor : idle);
    pointed_ = position;
    if (!hasTool)
        rest_.start();
}

void MouseTool::showValues() {
    const std::optional<std::size_t> row = rowAt(*document_.data(), plot_, pointed_);
    QToolTip::showText(surface_->mapToGlobal(pointed_.toPoint()), row ? rowHtml(document_, *row) : QString(),
                       surface_);
}

void MouseTool::click(const QSinglePointEvent& mouse) {
    Focus& focus = document_.focus();
    const QPointF position = mouse.position();
    const std::optional<std::size_t> row = rowAt(*document_.data(), plot_, position);
    std::optional<Stroke> stroke = lineAt(plot_, position);
    // The rows that matter most lie on lines, so a direct hit on one wins.
    const bool hitsRow =
        row &&
        (!stroke ||
         QLineF(position, RowPlacer(document_.data()->everyRow, plot_.view(), plot_.projection()).point(*row))
                 .length() < 2.5);
    if (hitsRow) {
        focus.selectRows(
            united(RowList{*row}, mouse.modifiers() == Qt::NoModifier ? RowList() : focus.rows()));
        Q_EMIT focus.panelWanted("rows");
        return;
    }
    stroke = stroke ? stroke : faceAt(plot_, position);
    focus.selectLines(stroke ? std::vector{stroke->id} : std::vector<std::size_t>());
    if (!stroke)
        focus.selectRows({});
}

std::unique_ptr<Gesture> MouseTool::drawingFrom(QPointF start) {
    switch (plot_.view().axes.size() == 2 && !showsDates(document_) ? document_.focus().tool() : Tool::Hand) {
    case Tool::Paint: return painting(document_, plot_, surface_, start);
    case Tool::Erase: return erasing(document_, plot_, surface_, start);
    case Tool::Start: return drawingStart(document_, plot_, surface_, start);
    default: return nullptr;
    }
}

std::unique_ptr<Gesture> MouseTool::gestureFor(const QSinglePointEvent& mouse) {
    const bool isLeft = mouse.buttons() == Qt::LeftButton;
    const bool hasShift = mouse.modifiers().testFlag(Qt::ShiftModifier);
    if (isLeft &&
        (document_.focus().tool() == Tool::Lasso || mouse.modifiers().testFlag(Qt::ControlModifier)))
        return lassoing(document_, plot_, surface_, pressed_, hasShift);
    if (const std::optional<Stroke> stroke = lineAt(plot_, pressed_); isLeft && !hasShift && canDrag(stroke))
        return draggingLine(document_, plot_, *stroke, pressed_);
    return panning(plot_, pressed_, !isLeft || hasShift);
}

} // namespace fenceline::ui
