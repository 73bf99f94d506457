#include "ui/plot/solid_plot.h"

#include "ui/document/document.h"
#include "ui/plot/box_axes.h"
#include "ui/plot/figure.h"

#include <QEvent>
#include <QPainter>

#include <numbers>

namespace fenceline::ui {

SolidPlot::SolidPlot(Document& document, QWidget* parent) : QWidget(parent), document_(document) {
    setAccessibleName(tr("3D plot"));
    new MouseTool(document, *this, this);
    for (const auto signal : {&Document::linesChanged, &Document::litChanged})
        connect(&document, signal, this, qOverload<>(&QWidget::update));
}

void SolidPlot::setAxes(const std::vector<std::size_t>& axes) {
    view_ = fittedViewport(document_.data()->points, axes);
    invalidate();
}

void SolidPlot::drag(QPointF offset, bool alternate) {
    if (alternate) {
        camera_.shift += offset;
    } else {
        camera_.turn += offset.x() / 130;
        camera_.tilt =
            std::clamp(camera_.tilt + offset.y() / 130, -std::numbers::pi / 2, std::numbers::pi / 2);
    }
    invalidate();
}

void SolidPlot::zoom(QPointF about, double factor) {
    factor = std::clamp(camera_.zoom * factor, 0.4, 30.0) / camera_.zoom;
    camera_.zoom *= factor;
    drag((QRectF(rect()).center() + camera_.shift - about) * (factor - 1), true);
}

void SolidPlot::fit() {
    camera_ = {};
    invalidate();
}

Navigable::Pose SolidPlot::pose() const {
    return {camera_.turn, camera_.tilt, camera_.zoom, camera_.shift.x(), camera_.shift.y()};
}

void SolidPlot::setPose(const Pose& pose) {
    if (std::ranges::all_of(pose, [](double each) { return std::abs(each) < 1e5; }))
        camera_ = {pose[0], pose[1], std::clamp(pose[2], 0.4, 30.0), {pose[3], pose[4]}};
    invalidate();
}

void SolidPlot::invalidate() {
    rows_ = {};
    update();
}

void SolidPlot::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        invalidate();
    QWidget::changeEvent(event);
}

Projection SolidPlot::projection(double pixelRatio) const {
    const double scale = pixelRatio * camera_.zoom * std::min((width() - 170) / 2.9, (height() - 70) / 3.0);
    const auto axis = [&](double right, double away, double up) {
        const double sine = std::sin(camera_.tilt);
        const double cosine = std::cos(camera_.tilt);
        return Pixel{static_cast<float>(scale * right),
                     static_cast<float>(-scale * (up * cosine + away * sine)),
                     static_cast<float>(away * cosine - up * sine)};
    };
    const QPointF centre = (QRectF(rect()).center() + camera_.shift - QPointF(0, 14)) * pixelRatio;
    const double sine = std::sin(camera_.turn);
    const double cosine = std::cos(camera_.turn);
    return {{static_cast<float>(centre.x()), static_cast<float>(centre.y())},
            {axis(cosine, sine, 0), axis(-sine, cosine, 0), axis(0, 0, 1)}};
}

std::vector<Navigable::Outline> SolidPlot::outlines() const {
    const Projection project = projection(1);
    std::vector<Outline> all;
    const std::vector<Stroke> planes = strokes(document_, view_);
    for (const Stroke& stroke : planes) {
        if (!stroke.bounds)
            continue;
        QPolygonF& points = all.emplace_back(Outline{stroke.id}).points;
        for (const Vertex& corner : face(stroke, planes))
            points.append({project(corner).x, project(corner).y});
    }
    return all;
}

void SolidPlot::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    if (view_.axes.size() != 3)
        return;
    const Points& points = document_.data()->points;
    painter.setRenderHint(QPainter::Antialiasing);
    drawBoxAxes(painter, view_, points.names(), projection(1));

    const double ratio = pixelRatioOf(*this);
    if (rows_.image().size() != size() * ratio) {
        rows_ = Raster(size(), ratio);
        drawRows(rows_, points, view_, projection(ratio));
    }
    Raster frame = rows_;
    drawViolators(frame, document_, view_, projection(ratio));
    drawPlanes(frame);
    frame.paint(painter, {});
}

Polygon SolidPlot::face(const Stroke& stroke, std::span<const Stroke> all) const {
    Polygon polygon = crossCube(stroke.boundary);
    if (document_.refined() != nullptr && stroke.bounds)
        for (const Stroke& other : all)
            if (other.bounds && other.id != stroke.id)
                polygon = clip(polygon, other.boundary);
    return polygon;
}

void SolidPlot::drawPlanes(Raster& raster) const {
    const double ratio = pixelRatioOf(*this);
    const Projection project = projection(ratio);
    const std::vector<Stroke> all = strokes(document_, view_);
    // Together the planes must not hide the points.
    const double fill =
        std::min(0.16, 0.9 / static_cast<double>(std::ranges::count(all, true, &Stroke::bounds) + 1));
    for (const Stroke& stroke : all) {
        std::vector<Pixel> corners;
        for (const Vertex& corner : face(stroke, all))
            corners.push_back(project(corner));
        if (corners.size() < 3)
            continue;
        if (stroke.isLit || (stroke.bounds && fill > 0.02))
            raster.fillPolygon(corners,
                               premultiplied(stroke.colour, stroke.isLit ? 0.35 : fill * stroke.strength));
        for (std::size_t index = 0; index < corners.size(); ++index)
            raster.drawLine(
                corners[index], corners[(index + 1) % corners.size()],
                static_cast<float>(ratio * (stroke.isLit ? 2.6 : 1.4 * std::max(stroke.strength, 0.5))),
                premultiplied(stroke.colour, stroke.strength));
    }
}

} // namespace fenceline::ui
