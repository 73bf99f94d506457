#include "ui/plot/mouse_tool.h"

#include "ui/document/document.h"

#include <QLineF>
#include <QMouseEvent>
#include <QWidget>

namespace fenceline::ui {
namespace {

constexpr double nearby = 6;

double distanceToOutline(QPointF point, const QPolygonF& outline) {
    double nearest = infinity;
    for (qsizetype index = 0; index < outline.size(); ++index) {
        const QPointF from = outline[index];
        const QPointF edge = outline[(index + 1) % outline.size()] - from;
        const double along =
            QPointF::dotProduct(point - from, edge) / std::max(QPointF::dotProduct(edge, edge), 1e-9);
        nearest = std::min(nearest, QLineF(point, from + std::clamp(along, 0.0, 1.0) * edge).length());
    }
    return nearest;
}

} // namespace

MouseTool::MouseTool(Document& document, Navigable& plot, QWidget* surface)
    : QObject(surface), document_(document), plot_(plot) {
    surface->setMouseTracking(true);
    surface->installEventFilter(this);
}

bool MouseTool::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Leave)
        document_.hover(std::nullopt);
    if (!event->isSinglePointEvent() || !document_.data())
        return false;
    const auto& mouse = static_cast<const QSinglePointEvent&>(*event);
    const QPointF position = mouse.position();
    switch (event->type()) {
    case QEvent::MouseButtonPress: pressed_ = position; break;
    case QEvent::MouseButtonDblClick: plot_.fit(); break;
    case QEvent::MouseButtonRelease:
        if (QLineF(pressed_, position).length() < nearby)
            document_.select(lineAt(position));
        break;
    case QEvent::MouseMove:
        if (mouse.buttons() == Qt::NoButton)
            document_.hover(lineAt(position));
        else
            plot_.drag(position - last_,
                       mouse.buttons() != Qt::LeftButton || mouse.modifiers().testFlag(Qt::ShiftModifier));
        break;
    case QEvent::Wheel:
        plot_.zoom(position, std::pow(1.2, static_cast<const QWheelEvent&>(mouse).angleDelta().y() / 120.0));
        break;
    default: return false;
    }
    last_ = position;
    return true;
}

std::optional<std::size_t> MouseTool::lineAt(QPointF position) const {
    std::optional<std::size_t> found;
    double nearest = nearby;
    for (const Navigable::Outline& outline : plot_.outlines()) {
        if (const double distance = distanceToOutline(position, outline.points); distance < nearest) {
            nearest = distance;
            found = outline.id;
        }
    }
    return found;
}

} // namespace fenceline::ui
