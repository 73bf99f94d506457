#include "ui/plot/pull_overlay.h"

#include "ui/document/document.h"
#include "ui/plot/legend.h"
#include "ui/theme.h"

#include <QPainter>

namespace fenceline::ui {
namespace {

double lengthOf(QPointF offset) {
    return std::hypot(offset.x(), offset.y());
}

void drawArrow(QPainter& painter, QPointF tail, QPointF offset, const QColor& colour) {
    const double unit = painter.fontMetrics().height() / 15.0;
    const QPointF along = offset / lengthOf(offset);
    const QPointF aside = unit * QPointF(-along.y(), along.x());
    const QPointF neck = tail + offset - std::min(13 * unit, lengthOf(offset)) * along;
    painter.setPen(QPen(colours::paper(), 1));
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF{tail + 2.5 * aside, neck + 2.5 * aside, neck + 7.5 * aside, tail + offset,
                                  neck - 7.5 * aside, neck - 2.5 * aside, tail - 2.5 * aside});
}

} // namespace

void ringRows(QPainter& painter, const RowList& rows, const RowPlacer& placer, double radius) {
    for (const std::size_t place : spreadRows(rows.size(), 400))
        painter.drawEllipse(placer.point(rows[place]), radius, radius);
}

void drawPulls(QPainter& painter, const Explanation& explanation, const HalfSpace& line,
               const Document& document, const Viewport& viewport, const Projection& projection) {
    const double em = painter.fontMetrics().height();
    const RowPlacer placer(document.data()->everyRow, viewport, projection);
    painter.setOpacity(document.focus().emphasis(PlotPart::Border));
    painter.setBrush(colours::withAlpha(colours::lossTerm(1), 0.3));
    painter.setPen(QPen(colours::lossTerm(1), 1.4));
    ringRows(painter, explanation.border, placer, 5);
    painter.setOpacity(document.focus().emphasis(PlotPart::Anchor));
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(colours::lossTerm(2), 2.6));
    ringRows(painter, {explanation.anchor}, placer, 10);

    // Outward looks square to the line, however a flat plot is stretched.
    const Boundary boundary = viewport.slice(line);
    Vertex outward = boundary.normal;
    if (viewport.axes.size() < 3)
        outward = {outward[0] / std::pow(projection.axes[0].x, 2),
                   outward[1] / std::pow(projection.axes[1].y, 2), 0};
    const double rate = Boundary{boundary.normal}.excess(outward);
    if (!(rate > 0))
        return;
    double strongest = 1.5;
    for (const Pull& pull : explanation.pulls)
        strongest = std::max(strongest, std::abs(pull.force));
    for (std::size_t term = 0; term < explanation.pulls.size(); ++term) {
        const Pull& pull = explanation.pulls[term];
        const Vertex source = viewport.place(pull.point);
        const auto movedBy = [&](double excess) {
            return projection.point({source[0] + excess / rate * outward[0],
                                     source[1] + excess / rate * outward[1],
                                     source[2] + excess / rate * outward[2]});
        };
        const QPointF foot = movedBy(-boundary.excess(source));
        const QPointF way =
            movedBy(lengthOf({boundary.normal[0], boundary.normal[1]}) + std::abs(boundary.normal[2])) -
            movedBy(0);
        const QPointF arrow = way / lengthOf(way) * 5 * em * pull.force / strongest;
        if (!(lengthOf(arrow) > 1) || !(lengthOf(foot) < 1e5))
            continue;
        painter.setOpacity(document.focus().emphasis(pullOfTerm(term)));
        const QColor colour = colours::lossTerm(term);
        painter.setPen(QPen(colour, 1.2, Qt::DotLine));
        if (term != 1) // Border rows pull both ways, so their joint point may lie far from all of them.
            painter.drawLine(projection.point(source), foot);
        drawArrow(painter, foot, arrow, colour);
        const QPointF aside =
            QPointF(-arrow.y(), arrow.x()) / lengthOf(arrow) * (term == 2 ? -1.1 : 1.1) * em;
        drawHaloText(painter, foot + 0.8 * arrow + aside,
                     QStringList{"α₁", "α₂", "α₃"}[static_cast<qsizetype>(term)], colour);
    }
}

} // namespace fenceline::ui
