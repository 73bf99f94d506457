#include "ui/plot/flat_plot.h"

#include "engine/model/text.h"
#include "ui/document/document.h"
#include "ui/plot/figure.h"
#include "ui/plot/mouse_tool.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QtCharts/QValueAxis>

namespace fenceline::ui {

FlatPlot::FlatPlot(Document& document, QWidget* parent)
    : ChartView(parent), document_(document), scene_(document) {
    setAccessibleName(tr("2D plot"));
    setViewportUpdateMode(QGraphicsView::FullViewportUpdate);
    new MouseTool(document, *this, viewport());
    for (const auto signal : {&Document::dataChanged, &Document::viewChanged})
        connect(&document, signal, this, &FlatPlot::follow);
    repaintOnChange(document, viewport());
}

void FlatPlot::follow() {
    if (!scene_.follow(2))
        return;
    const std::vector<std::string>& names = document_.data()->points.names();
    const std::vector<Axis>& axes = view().axes;
    const auto nameOf = [&](const Axis& axis) { return qt(names[axis.form.front().column]); };
    const bool isEdgeOn = document_.view().edgeOn.has_value();
    across_->setTitleText(
        literalHtml(isEdgeOn ? tr("The widest remaining direction") : nameOf(axes.front())));
    up_->setTitleText(
        literalHtml(isEdgeOn ? typeset(qt(formText(axes.back().form, names))) : nameOf(axes.back())));
    up_->setVisible(axes.size() > 1);
    refresh();
}

void FlatPlot::fit() {
    scene_.fit();
    refresh();
}

Navigable::Pose FlatPlot::pose() const {
    const std::vector<Axis>& axes = view().axes;
    return {axes.front().centre, axes.back().centre, axes.front().radius, axes.back().radius};
}

void FlatPlot::setPose(const Pose& pose) {
    for (std::size_t index = 0; index < view().axes.size(); ++index) {
        Axis& axis = scene_.view.axes[index];
        const double radius = pose[2 + index];
        if (!(radius > 1e-7 * axis.radius && radius < 1e3 * axis.radius &&
              std::abs(pose[index]) < 1e12 * radius))
            break;
        axis.centre = pose[index];
        axis.radius = radius;
    }
    refresh();
}

void FlatPlot::drag(QPointF offset, bool /*alternate*/) {
    const QRectF area = chart()->plotArea();
    const std::array moved{-2 * offset.x() / area.width(), 2 * offset.y() / area.height()};
    for (std::size_t index = 0; index < view().axes.size(); ++index)
        scene_.view.axes[index].centre += moved[index] * view().axes[index].radius;
    refresh();
}

void FlatPlot::zoom(QPointF about, double factor) {
    const double magnification = scene_.fitted().axes[0].radius / view().axes[0].radius * factor;
    const auto isAtLastDigit = [](const Axis& axis) { return axis.radius < 1e-10 * std::abs(axis.centre); };
    if (magnification < 1e-2 || magnification > 1e6 ||
        (factor > 1 && std::ranges::any_of(view().axes, isAtLastDigit)))
        return;
    for (Axis& axis : scene_.view.axes)
        axis.radius /= factor;
    drag((chart()->plotArea().center() - about) * (factor - 1), false);
}

void FlatPlot::refresh() {
    if (view().axes.empty())
        return;
    const Axis& x = view().axes.front();
    const Axis y = view().axes.size() > 1 ? view().axes.back() : Axis();
    setRanges(x.centre - x.radius, x.centre + x.radius, y.centre - y.radius, y.centre + y.radius);
    viewport()->update();
}

std::vector<Navigable::Outline> FlatPlot::outlines() {
    std::vector<Outline> all;
    for (const Stroke& stroke : scene_.strokes())
        if (stroke.role == Stroke::Role::Bound)
            all.push_back({stroke, projection().polygon(crossSquare(stroke.boundary))});
    return all;
}

Polygon FlatPlot::region() {
    std::vector<Boundary> walls = scene_.walls();
    for (const Stroke& stroke : scene_.strokes())
        if (stroke.role == Stroke::Role::Bound)
            walls.push_back(stroke.boundary);
    return document_.lines().empty() ? Polygon() : clip(unitSquare(), walls);
}

void FlatPlot::drawForeground(QPainter* painter, const QRectF& /*exposed*/) {
    const QRectF area = chart()->plotArea();
    if (view().axes.empty() || area.isEmpty())
        return;
    painter->setClipRect(area);
    painter->setFont(font());
    painter->setPen(Qt::NoPen);
    painter->setBrush(colours::region());
    painter->drawPolygon(projection().polygon(region()));
    drawOutline(*painter, scene_.trueWalls(), QPen(colours::truth(), 7, Qt::SolidLine, Qt::RoundCap));
    scene_.rows(area, pixelRatioOf(*this), projection()).paint(*painter, area.topLeft());
    for (const Stroke& stroke : scene_.strokes())
        drawStroke(*painter, stroke);
    drawOutline(*painter, scene_.keptWalls(), QPen(colours::text(), 1.8, Qt::DashLine));
    scene_.drawOverlays(*painter, area, projection());
}

void FlatPlot::drawOutline(QPainter& painter, std::span<const Boundary> walls, const QPen& pen) const {
    const Polygon corners = clip(unitSquare(), walls);
    painter.setPen(pen);
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const Vertex& from = corners[index];
        const Vertex& to = corners[(index + 1) % corners.size()];
        const bool isOnFrame = std::abs(from[0] + to[0]) == 2 || std::abs(from[1] + to[1]) == 2;
        if (!isOnFrame)
            painter.drawLine(projection().point(from), projection().point(to));
    }
}

void FlatPlot::drawStroke(QPainter& painter, const Stroke& stroke) const {
    const QPolygonF ends = projection().polygon(crossSquare(stroke.boundary));
    if (ends.size() < 2)
        return;
    if (stroke.role != Stroke::Role::Bound) {
        painter.setPen(QPen(colours::withAlpha(stroke.colour, stroke.strength), 1,
                            stroke.role == Stroke::Role::Kept ? Qt::DotLine : Qt::DashLine));
        painter.drawLine(ends[0], ends[1]);
        return;
    }
    // A glow marks the feasible side. It is made of layers, as Qt's PDF engine loses a gradient's
    // transparency.
    constexpr int layers = 4;
    const QRectF area = chart()->plotArea();
    QPointF inward(-stroke.boundary.normal[0] / area.width(), stroke.boundary.normal[1] / area.height());
    inward *= (stroke.isLit ? 20.0 : 8.0) / layers / std::hypot(inward.x(), inward.y());
    const QPointF from = ends[0] - 0.2 * (ends[1] - ends[0]);
    const QPointF to = ends[1] + 0.2 * (ends[1] - ends[0]);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours::withAlpha(stroke.colour, 0.06 * stroke.strength));
    for (int layer = 1; layer <= layers; ++layer)
        painter.drawPolygon(QPolygonF{from, to, to + layer * inward, from + layer * inward}.intersected(
            area)); // Its SVG engine does not clip.

    painter.setPen(QPen(colours::withAlpha(stroke.colour, stroke.strength), stroke.isLit ? 3 : 1.8));
    painter.drawLine(ends[0], ends[1]);
}

} // namespace fenceline::ui
