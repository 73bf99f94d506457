#include "ui/plot/flat_plot.h"

#include "engine/geometry/contour.h"
#include "engine/model/text.h"
#include "ui/document/document.h"
#include "ui/plot/figure.h"
#include "ui/plot/function_shade.h"
#include "ui/plot/line_labels.h"
#include "ui/plot/mouse_tool.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QtCharts/QValueAxis>

namespace fenceline::ui {

FlatPlot::FlatPlot(Document& document, QWidget* parent)
    : ChartView(parent), document_(document), scene_(document, *viewport()) {
    setAccessibleName(tr("2D plot"));
    setViewportUpdateMode(QGraphicsView::FullViewportUpdate);
    new MouseTool(document, *this, viewport());
    for (const auto signal : {&Document::dataChanged, &Document::viewChanged})
        connect(&document, signal, this, &FlatPlot::follow);
    repaintOnChange(document, viewport());
    // The labels of the axes take their room from the plot. A small change is let be, or they might chase it.
    connect(
        chart(), &QChart::plotAreaChanged, this,
        [this](const QRectF& area) {
            if (view().axes.size() == 2 && document_.view().hasEqualScales &&
                std::abs(view().axes[0].radius / view().axes[1].radius * area.height() / area.width() - 1) >
                    0.02)
                refresh();
        },
        Qt::QueuedConnection);
}

void FlatPlot::follow() {
    if (!scene_.follow(2))
        return;
    const std::vector<std::string>& names = document_.data()->plotted.names();
    const std::vector<Axis>& axes = view().axes;
    const auto nameOf = [&](const Axis& axis) { return qt(names[axis.form.front().column]); };
    const bool isEdgeOn = document_.view().edgeOn.has_value();
    across_->setTitleText(
        literalHtml(isEdgeOn ? tr("The widest remaining direction") : nameOf(axes.front())));
    up_->setTitleText(
        literalHtml(isEdgeOn ? typeset(qt(formText(axes.back().form, names))) : nameOf(axes.back())));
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
    // A table with no numbers has a column of labels in place of an axis.
    if (view().axes.empty() || std::isnan(view().axes.front().centre))
        return;
    if (const QRectF area = chart()->plotArea(); !area.isEmpty())
        scene_.equalise({area.width(), area.height()});
    const Axis& x = view().axes.front();
    const Axis y = view().axes.size() > 1 ? view().axes.back() : Axis();
    setRanges(x.centre - x.radius, x.centre + x.radius, y.centre - y.radius, y.centre + y.radius);
    const auto isDate = [this](const Axis& axis) {
        return document_.data()->isDate(axis.form.front().column);
    };
    showDates(Qt::Horizontal, isDate(x));
    showDates(Qt::Vertical, isDate(view().axes.back()) && view().axes.size() > 1);
    if (view().axes.size() == 1)
        up_->hide();
    viewport()->update();
}

std::vector<QPolygonF> FlatPlot::pathsOf(const Stroke& stroke) const {
    if (!stroke.curve)
        return {projection().polygon(crossSquare(stroke.boundary))};
    std::vector<QPolygonF> paths;
    for (const Polygon& contour : trace(*stroke.curve, view(), scene_.fineness()))
        paths.push_back(projection().polygon(contour));
    return paths;
}

std::vector<Navigable::Outline> FlatPlot::outlines() {
    std::vector<Outline> all;
    for (const Stroke& stroke : scene_.strokes())
        for (const QPolygonF& path :
             stroke.role == Stroke::Role::Bound ? pathsOf(stroke) : std::vector<QPolygonF>())
            all.push_back({stroke, path});
    return all;
}

QPainterPath FlatPlot::region(Scene::Layer layer) {
    constexpr double beyond = 1.03;
    QPainterPath whole;
    for (const Scene::Piece& piece : scene_.piecesOf(layer)) {
        QPainterPath path;
        path.addPolygon(projection().polygon(
            clip({{-beyond, -beyond}, {beyond, -beyond}, {beyond, beyond}, {-beyond, beyond}},
                 scene_.wallsOf(piece))));
        path.closeSubpath();
        std::vector<Constraint> curves = piece.drawn;
        std::erase_if(curves, [](const Constraint& each) { return isLinear(each.form); });
        if (!curves.empty()) {
            const Grid grid(view(), scene_.fineness());
            QPainterPath inside;
            for (const Polygon& loop : grid.contours(grid.excess(curves), true))
                inside.addPolygon(projection().polygon(loop));
            path &= inside;
        }
        whole |= path;
    }
    return whole;
}

void FlatPlot::drawForeground(QPainter* painter, const QRectF& /*exposed*/) {
    const QRectF area = chart()->plotArea();
    if (view().axes.empty() || area.isEmpty())
        return;
    painter->setClipRect(area);
    painter->setFont(font());
    const Focus& focus = document_.focus();
    painter->setOpacity(focus.emphasis(PlotPart::Region));
    if (!shadeFunction(*painter, document_, view(), area))
        painter->fillPath(
            region(Scene::Layer::Model),
            colours::withAlpha(colours::region(),
                               colours::region().alphaF() * (focus.isSpotlit(PlotPart::Region) ? 3 : 1)));
    painter->setOpacity(focus.emphasis(PlotPart::Truth));
    painter->strokePath(region(Scene::Layer::Truth),
                        QPen(colours::truth(), 7, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter->setOpacity(focus.emphasis(PlotPart::Rows));
    scene_.rows(area, pixelRatioOf(*this), projection()).paint(*painter, area.topLeft());
    painter->setOpacity(focus.emphasis(PlotPart::Lines));
    for (const Stroke& stroke : scene_.strokes())
        drawStroke(*painter, stroke);
    painter->strokePath(region(Scene::Layer::Kept), QPen(colours::text(), 1.8, Qt::DashLine));
    const QPainterPath network = region(Scene::Layer::Network);
    painter->strokePath(network, QPen(colours::network(), 2.2, Qt::DotLine, Qt::RoundCap, Qt::RoundJoin));
    if (areLinear(document_.constraints()))
        drawLineLabels(*painter, area, document_, outlines());
    painter->setOpacity(1);
    scene_.drawOverlays(*painter, area, projection(), network.intersects(area) && !network.contains(area));
}

void FlatPlot::drawStroke(QPainter& painter, const Stroke& stroke) const {
    const bool isBound = stroke.role == Stroke::Role::Bound;
    const Qt::PenStyle broken = stroke.role == Stroke::Role::Kept ? Qt::DotLine : Qt::DashLine;
    const double width = stroke.isLit ? 3 : 1.8;
    for (const QPolygonF& path : pathsOf(stroke)) {
        // The line of one region among several says nothing of the others, so it gets no glow.
        if (isBound && !stroke.curve && stroke.region == 0 && path.size() == 2)
            drawGlow(painter, stroke, path);
        painter.setPen(QPen(colours::withAlpha(stroke.colour, stroke.strength), isBound ? width : 1,
                            isBound ? Qt::SolidLine : broken));
        painter.drawPolyline(path);
    }
}

void FlatPlot::drawGlow(QPainter& painter, const Stroke& stroke, const QPolygonF& ends) const {
    // A glow marks the feasible side. It is made of layers, as Qt's PDF engine loses a gradient's
    // transparency.
    constexpr int layers = 4;
    const QRectF area = chart()->plotArea();
    QPointF inward(-stroke.boundary.normal[0] / area.width(), stroke.boundary.normal[1] / area.height());
    inward *= (stroke.isLit ? 20.0 : 8.0) / layers / std::hypot(inward.x(), inward.y());
    const QPointF from = ends[0] - 0.2 * (ends[1] - ends[0]);
    const QPointF to = ends[1] + 0.2 * (ends[1] - ends[0]);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false); // It is too faint to need it, and slow with it.
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours::withAlpha(stroke.colour, 0.06 * stroke.strength));
    for (int layer = 1; layer <= layers; ++layer)
        painter.drawPolygon(QPolygonF{from, to, to + layer * inward, from + layer * inward}.intersected(
            area)); // Its SVG engine does not clip.
    painter.restore();
}

} // namespace fenceline::ui
