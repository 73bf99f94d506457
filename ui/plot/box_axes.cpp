#include "ui/plot/box_axes.h"

#include "engine/solve/ticks.h"
#include "ui/document/state.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QApplication>
#include <QPainter>
#include <QPalette>

namespace fenceline::ui {
namespace {

class BoxPainter {
public:
    BoxPainter(QPainter& painter, const Data& data, const Viewport& viewport, const Projection& projection)
        : painter_(painter), data_(data), viewport_(viewport), projection_(projection) {
        for (std::size_t axis = 0; axis < 3; ++axis)
            far_[axis] = projection.axes[axis].depth >= 0 ? 1 : -1;
    }

    void drawWall(std::size_t normal) {
        QPolygonF wall;
        for (const Vertex& corner : unitSquare())
            wall.append(at(with(with(far_, (normal + 1) % 3, corner[0]), (normal + 2) % 3, corner[1])));
        painter_.setPen(colours::withAlpha(colours::quietText(), 0.45));
        painter_.setBrush(colours::withAlpha(colours::grid(), 0.3));
        painter_.drawPolygon(wall);
        painter_.setPen(colours::withAlpha(colours::quietText(), 0.16));
        for (const std::size_t axis : {(normal + 1) % 3, (normal + 2) % 3})
            for (const double value : ticks(axis).values) {
                const Vertex start = with(far_, axis, position(axis, value));
                const std::size_t across = 3 - axis - normal;
                painter_.drawLine(at(start), at(with(start, across, -far_[across])));
            }
    }

    void drawLabels(std::size_t axis, const QString& name) {
        if (length(axis) < 50)
            return;
        const Vertex edge = labelledEdge(axis);
        QPointF outward(-projection_.axes[axis].y, projection_.axes[axis].x);
        outward /= std::hypot(outward.x(), outward.y());
        if (QPointF::dotProduct(outward, at(edge) - at({})) < 0)
            outward = -outward;

        const Ticks marks = ticks(axis);
        double reach = 0;
        painter_.setPen(colours::quietText());
        for (const double value : marks.values) {
            const QPointF foot = at(with(edge, axis, position(axis, value)));
            painter_.drawLine(foot, foot + 4 * outward);
            reach = std::max(reach, drawText(foot + 6 * outward, outward, marks.label(value)));
        }
        painter_.setPen(QApplication::palette().text().color());
        drawText(at(edge) + (reach + 10) * outward, outward,
                 painter_.fontMetrics().elidedText(name, Qt::ElideRight, 170));
    }

private:
    static Vertex with(Vertex vertex, std::size_t axis, double value) {
        vertex[axis] = value;
        return vertex;
    }
    QPointF at(const Vertex& vertex) const { return {projection_(vertex).x, projection_(vertex).y}; }
    double length(std::size_t axis) const {
        return 2 * std::hypot(projection_.axes[axis].x, projection_.axes[axis].y);
    }
    double centre(std::size_t axis) const { return viewport_.axes[axis].centre; }
    double position(std::size_t axis, double value) const {
        return (value - centre(axis)) / viewport_.axes[axis].radius;
    }
    Ticks ticks(std::size_t axis) const {
        const bool areDates = data_.isDate(viewport_.axes[axis].form.front().column);
        return {centre(axis) - viewport_.axes[axis].radius, centre(axis) + viewport_.axes[axis].radius,
                std::min(length(axis) / (areDates ? 80 : 50), 10.0), areDates};
    }

    /// The middle of an edge on the box's outline: along the floor, or on the left for the upright axis.
    Vertex labelledEdge(std::size_t axis) const {
        const Vertex middle = with(far_, axis, 0);
        if (axis < 2)
            return with(middle, 1 - axis, -far_[1 - axis]);
        const Vertex one = with(middle, 0, -far_[0]);
        const Vertex other = with(middle, 1, -far_[1]);
        return at(one).x() < at(other).x() ? one : other;
    }

    /// Sets the text just beyond the point, and returns how far it reaches in that direction.
    double drawText(QPointF point, QPointF outward, const QString& text) {
        QRectF box(QPointF(), painter_.fontMetrics().size(0, text));
        const double reach = std::abs(outward.x()) * box.width() + std::abs(outward.y()) * box.height();
        box.moveCenter(point + reach / 2 * outward);
        painter_.drawText(box, Qt::AlignCenter | Qt::TextDontClip, text);
        return reach;
    }

    QPainter& painter_;
    const Data& data_;
    const Viewport& viewport_;
    const Projection& projection_;
    Vertex far_{};
};

} // namespace

void drawBoxAxes(QPainter& painter, const Viewport& viewport, const Data& data,
                 const Projection& projection) {
    BoxPainter box(painter, data, viewport, projection);
    for (std::size_t axis = 0; axis < 3; ++axis)
        box.drawWall(axis);
    for (std::size_t axis = 0; axis < 3; ++axis)
        box.drawLabels(axis, qt(data.plotted.names()[viewport.axes[axis].form.front().column]));
}

} // namespace fenceline::ui
