#include "ui/plot/line_labels.h"

#include "ui/document/document.h"
#include "ui/document/line_text.h"
#include "ui/plot/legend.h"
#include "ui/plot/team_overlay.h"

#include <QPainter>

namespace fenceline::ui {
namespace {

QString labelOf(const Stroke& stroke, const Document& document, bool isCrowded) {
    if (hasStartedAgain(document, stroke.id) && !stroke.isLit)
        return QObject::tr("starts again");
    if (!document.view().showsLegend || (isCrowded && !stroke.isLit))
        return {};
    Constraint side = document.line(stroke.id)->constraint;
    if (side.lower != side.upper && std::isfinite(side.upper - side.lower))
        (stroke.isUpper ? side.lower : side.upper) = stroke.isUpper ? -infinity : infinity;
    return printedText(side, document.data()->points,
                       stroke.id < Edits::firstOwnId && document.refined() == nullptr);
}

} // namespace

void drawLineLabels(QPainter& painter, const QRectF& area, const Document& document,
                    std::span<const Navigable::Outline> outlines) {
    constexpr std::size_t mostLabels = 12;
    const double em = painter.fontMetrics().height();
    std::vector<QPolygonF> taken;
    for (std::size_t index = outlines.size(); index-- > 0;) { // The lit one is last.
        const auto& [stroke, ends] = outlines[index];
        const QString text = stroke.curve || ends.size() != 2
                                 ? QString()
                                 : labelOf(stroke, document, outlines.size() > mostLabels);
        if (text.isEmpty())
            continue;
        const QLineF line = ends[0].x() + 1e-3 * ends[1].y() < ends[1].x() + 1e-3 * ends[0].y()
                                ? QLineF(ends[0], ends[1])
                                : QLineF(ends[1], ends[0]);
        const QLineF above = line.normalVector().unitVector();
        const bool isOutsideAbove =
            above.dx() * stroke.boundary.normal[0] - above.dy() * stroke.boundary.normal[1] > 0;
        const QPointF centre(0, (isOutsideAbove ? -0.8 : 0.8) * em);
        const QRectF box = painter.boundingRect(QRectF(centre, centre), Qt::AlignCenter, text);
        for (const double along : {0.7, 0.45, 0.25}) {
            QTransform place = QTransform::fromTranslate(line.pointAt(along).x(), line.pointAt(along).y());
            place.rotate(-line.angle());
            const QPolygonF room = place.map(QPolygonF(box));
            if (!area.contains(room.boundingRect()) ||
                std::ranges::any_of(taken, [&](const QPolygonF& other) { return other.intersects(room); }))
                continue;
            taken.push_back(room);
            painter.save();
            painter.setTransform(place, true);
            drawHaloText(painter, centre, text, stroke.colour);
            painter.restore();
            break;
        }
    }
}

} // namespace fenceline::ui
