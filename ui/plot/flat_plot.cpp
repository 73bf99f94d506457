#include "ui/plot/flat_plot.h"

#include "engine/geometry/shadow.h"
#include "ui/document/document.h"
#include "ui/plot/figure.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QtCharts/QValueAxis>

namespace fenceline::ui {

FlatPlot::FlatPlot(Document& document, QWidget* parent) : ChartView(parent), document_(document) {
    setAccessibleName(tr("2D plot"));
    setViewportUpdateMode(QGraphicsView::FullViewportUpdate);
    new MouseTool(document, *this, viewport());
    connect(&document, &Document::linesChanged, this, [this] { shadow_.reset(); });
    for (const auto signal : {&Document::linesChanged, &Document::litChanged})
        connect(&document, signal, viewport(), qOverload<>(&QWidget::update));
}

void FlatPlot::setAxes(const std::vector<std::size_t>& axes) {
    const Points& points = document_.data()->points;
    view_ = fittedViewport(points, axes);
    shadow_.reset();
    across_->setTitleText(literalHtml(qt(points.names()[axes[0]])));
    up_->setTitleText(literalHtml(qt(points.names()[axes.back()])));
    up_->setVisible(axes.size() > 1);
    refresh();
}

void FlatPlot::fit() {
    setAxes(std::vector(view_.axes));
}

Navigable::Pose FlatPlot::pose() const {
    return {view_.centre[view_.axes.front()], view_.centre[view_.axes.back()], view_.radius[0],
            view_.radius[1]};
}

void FlatPlot::setPose(const Pose& pose) {
    for (std::size_t axis = 0; axis < view_.axes.size(); ++axis) {
        const double radius = pose[2 + axis];
        if (!(radius > 1e-7 * view_.radius[axis] && radius < 1e3 * view_.radius[axis] &&
              std::abs(pose[axis]) < 1e12 * radius))
            break;
        view_.centre[view_.axes[axis]] = pose[axis];
        view_.radius[axis] = radius;
    }
    refresh();
}

void FlatPlot::drag(QPointF offset, bool /*alternate*/) {
    const QRectF area = chart()->plotArea();
    const std::array moved{-2 * offset.x() / area.width(), 2 * offset.y() / area.height()};
    for (std::size_t axis = 0; axis < view_.axes.size(); ++axis)
        view_.centre[view_.axes[axis]] += moved[axis] * view_.radius[axis];
    refresh();
}

void FlatPlot::zoom(QPointF about, double factor) {
    const Viewport whole = fittedViewport(document_.data()->points, view_.axes);
    const double magnification = whole.radius[0] / view_.radius[0] * factor;
    for (std::size_t axis = 0; axis < view_.axes.size(); ++axis)
        if (magnification < 1e-2 || magnification > 1e6 ||
            (factor > 1 && view_.radius[axis] < 1e-10 * std::abs(view_.centre[view_.axes[axis]])))
            return;
    for (double& radius : view_.radius)
        radius /= factor;
    drag((chart()->plotArea().center() - about) * (factor - 1), false);
}

void FlatPlot::refresh() {
    if (view_.axes.empty())
        return;
    const double x = view_.centre[view_.axes[0]];
    const double y = view_.axes.size() > 1 ? view_.centre[view_.axes[1]] : 0;
    setRanges(x - view_.radius[0], x + view_.radius[0], y - view_.radius[1], y + view_.radius[1]);
    rows_ = {};
    viewport()->update();
}

QPolygonF FlatPlot::onScreen(const Polygon& polygon) const {
    const QRectF area = chart()->plotArea();
    QPolygonF points;
    for (const Vertex& vertex : polygon)
        points.append(area.center() + QPointF(vertex[0] * area.width(), -vertex[1] * area.height()) / 2);
    return points;
}

std::vector<Navigable::Outline> FlatPlot::outlines() const {
    std::vector<Outline> all;
    for (const Stroke& stroke : strokes(document_, view_))
        if (stroke.bounds)
            all.push_back({stroke.id, onScreen(crossSquare(stroke.boundary))});
    return all;
}

Polygon FlatPlot::region(std::span<const Stroke> strokes) {
    const Result* refined = document_.refined();
    if (refined == nullptr || view_.axes.size() != 2 || refined->columns.size() == 2) {
        Polygon common = document_.lines().empty() ? Polygon() : unitSquare();
        for (const Stroke& stroke : strokes)
            common = stroke.bounds ? clip(common, stroke.boundary) : common;
        return common;
    }
    if (!shadow_)
        shadow_ = shadow(document_.chosen().constraints(), refined->extents, view_.axes[0], view_.axes[1]);
    Polygon placed = *shadow_;
    for (Vertex& corner : placed)
        for (std::size_t axis = 0; axis < 2; ++axis)
            corner[axis] = (corner[axis] - view_.centre[view_.axes[axis]]) / view_.radius[axis];
    for (const Vertex& wall : {Vertex{1, 0}, {-1, 0}, {0, 1}, {0, -1}})
        placed = clip(placed, {wall, 1});
    return placed;
}

void FlatPlot::drawForeground(QPainter* painter, const QRectF& /*exposed*/) {
    const QRectF area = chart()->plotArea();
    if (view_.axes.empty() || area.isEmpty())
        return;
    painter->setClipRect(area);
    const std::vector<Stroke> all = strokes(document_, view_);
    painter->setPen(Qt::NoPen);
    painter->setBrush(colours::region());
    painter->drawPolygon(onScreen(region(all)));

    const double ratio = pixelRatioOf(*this);
    const QSize size = area.size().toSize();
    const auto halfWidth = static_cast<float>(area.width() * ratio / 2);
    const auto halfHeight = static_cast<float>(area.height() * ratio / 2);
    const Projection projection{{halfWidth, halfHeight}, {{{halfWidth, 0}, {0, -halfHeight}}}};
    if (rows_.image().size() != size * ratio) {
        rows_ = Raster(size, ratio);
        drawRows(rows_, document_.data()->points, view_, projection);
    }
    Raster marked = rows_;
    drawViolators(marked, document_, view_, projection);
    marked.paint(*painter, area.topLeft());

    for (const Stroke& stroke : all)
        drawStroke(*painter, stroke);
}

void FlatPlot::drawStroke(QPainter& painter, const Stroke& stroke) const {
    const QPolygonF ends = onScreen(crossSquare(stroke.boundary));
    if (ends.size() < 2)
        return;
    if (!stroke.bounds) {
        painter.setPen(QPen(colours::withAlpha(stroke.colour, stroke.strength), 1, Qt::DashLine));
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
