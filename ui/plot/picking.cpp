#include "ui/plot/picking.h"

#include "ui/document/state.h"

#include <QLineF>
#include <QPainter>

namespace fenceline::ui {
namespace {

double distanceToOutline(QPointF point, const QPolygonF& outline) {
    double nearest = infinity;
    for (qsizetype index = 0; index + 1 < outline.size(); ++index) {
        const QPointF from = outline[index];
        const QPointF edge = outline[index + 1] - from;
        const double along =
            QPointF::dotProduct(point - from, edge) / std::max(QPointF::dotProduct(edge, edge), 1e-9);
        nearest = std::min(nearest, QLineF(point, from + std::clamp(along, 0.0, 1.0) * edge).length());
    }
    return nearest;
}

void visitDrawnRows(const Data& data, const Navigable& plot, const auto& visit) {
    RowPlacer(data.plotted, plot.view(), plot.projection())
        .each(0, data.points.rows(), [&](std::size_t first, std::span<const Pixel> pixels) {
            for (std::size_t offset = 0; offset < pixels.size(); ++offset)
                visit(data.points.tableRow(first + offset), pixels[offset]);
        });
    const RowPlacer place(data.everyRow, plot.view(), plot.projection());
    for (const std::size_t row : data.marks.withheld())
        visit(row, place(row));
}

} // namespace

std::optional<Stroke> lineAt(Navigable& plot, QPointF position) {
    std::optional<Stroke> found;
    double nearest = pickingReach;
    for (const Navigable::Outline& outline : plot.outlines()) {
        // Of lines that coincide, the lit one stays in hand.
        const double distance =
            distanceToOutline(position, outline.points) - (outline.stroke.isLit ? 0.5 : 0);
        if (distance < nearest) {
            nearest = distance;
            found = outline.stroke;
        }
    }
    return found;
}

std::optional<Stroke> faceAt(Navigable& plot, QPointF position) {
    for (const Navigable::Outline& outline : plot.outlines())
        if (!outline.stroke.curve && outline.points.containsPoint(position, Qt::OddEvenFill))
            return outline.stroke;
    return std::nullopt;
}

std::optional<std::size_t> rowAt(const Data& data, const Navigable& plot, QPointF position) {
    std::optional<std::size_t> found;
    double nearest = pickingReach * pickingReach;
    visitDrawnRows(data, plot, [&](std::size_t row, Pixel pixel) {
        const QPointF offset = QPointF(pixel.x, pixel.y) - position;
        if (const double square = QPointF::dotProduct(offset, offset); square < nearest) {
            nearest = square;
            found = row;
        }
    });
    return found;
}

RowList rowsWithin(const Data& data, const Navigable& plot, const QPainterPath& outline) {
    // Looking rows up in a painted mask costs the same for any outline.
    const QRect box = outline.boundingRect().toAlignedRect().adjusted(0, 0, 1, 1);
    QImage mask(box.size(), QImage::Format_Grayscale8);
    mask.fill(0);
    QPainter painter(&mask);
    painter.fillPath(outline.translated(-box.topLeft()), Qt::white);
    painter.end();

    RowList rows;
    const QRectF bounds(0, 0, box.width() - 1, box.height() - 1);
    visitDrawnRows(data, plot, [&](std::size_t row, Pixel pixel) {
        const QPointF place = QPointF(pixel.x, pixel.y) - box.topLeft();
        if (place.x() >= 0 && place.y() >= 0 && place.x() <= bounds.right() && place.y() <= bounds.bottom() &&
            mask.constScanLine(static_cast<int>(place.y()))[static_cast<int>(place.x())] != 0)
            rows.push_back(row);
    });
    std::ranges::inplace_merge(rows, std::ranges::is_sorted_until(rows));
    return rows;
}

} // namespace fenceline::ui
