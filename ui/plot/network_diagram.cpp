#include "ui/plot/network_diagram.h"

#include "engine/eql/material.h"
#include "engine/model/text.h"
#include "ui/document/document.h"
#include "ui/document/subject.h"
#include "ui/plot/scene.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QGuiApplication>
#include <QPainter>
#include <QPainterPath>

namespace fenceline::ui {
namespace {

QColor signColour(double weight) {
    return colours::line(weight > 0 ? 0 : 4);
}

/// Boxes for a column of nodes.
std::vector<QRectF> stack(std::size_t count, const QRectF& column, double tallest) {
    const double pitch = column.height() / static_cast<double>(count);
    const double height = std::min(tallest, pitch - 1);
    std::vector<QRectF> boxes(count);
    for (std::size_t index = 0; index < count; ++index)
        boxes[index] = {column.left(), column.top() + (static_cast<double>(index) + 0.5) * pitch - height / 2,
                        column.width(), height};
    return boxes;
}

void drawNode(QPainter& painter, const QRectF& box, const QString& text) {
    painter.setPen(colours::quietText());
    painter.setBrush(QGuiApplication::palette().window());
    painter.drawRoundedRect(box, 5, 5);
    painter.setPen(colours::text());
    if (box.height() >= 0.7 * painter.fontMetrics().height())
        painter.drawText(
            box, Qt::AlignCenter | Qt::TextDontClip,
            painter.fontMetrics().elidedText(text, Qt::ElideMiddle, static_cast<int>(box.width()) - 4));
}

/// A masked weight is two stubs with a gap between them.
void drawWeight(QPainter& painter, const QRectF& from, const QRectF& to, double weight) {
    const QPointF start(from.right(), from.center().y());
    const QPointF end(to.left(), to.center().y());
    const QPointF bend((end.x() - start.x()) / 2, 0);
    QPainterPath path(start);
    path.cubicTo(start + bend, end - bend, end);
    if (weight != 0) {
        painter.strokePath(path, QPen(colours::withAlpha(signColour(weight), 0.8),
                                      std::min(0.5 + 2.2 * std::sqrt(std::abs(weight)), 8.0), Qt::SolidLine,
                                      Qt::FlatCap));
        return;
    }
    QPen pen(colours::withAlpha(colours::quietText(), 0.8), 1);
    pen.setDashPattern({0.3 * path.length(), 0.5 * path.length()});
    painter.strokePath(path, pen);
    const QPointF cut = path.pointAtPercent(path.percentAtLength(0.3 * path.length()));
    painter.setPen(QPen(colours::violation(), 1.5));
    painter.drawLine(cut + QPointF(-3, -3), cut + QPointF(3, 3));
    painter.drawLine(cut + QPointF(-3, 3), cut + QPointF(3, -3));
}

QString nameOf(const Shape::Unit& unit) {
    if (unit.primitive)
        return qt(primitiveNames.at(static_cast<std::size_t>(*unit.primitive)));
    return unit.isConstant ? QObject::tr("constant") : QObject::tr("identity");
}

void drawNetwork(QPainter& painter, const QRectF& area, const Network& network, const Material& material) {
    const double em = painter.fontMetrics().height();
    QStringList names;
    double widest = 2 * em;
    for (const Input& input : material.inputs) {
        names.append(qt(material.points.names()[input.column]));
        widest = std::clamp(painter.fontMetrics().horizontalAdvance(names.back()) + em, widest,
                            std::max(widest, area.width() / 4));
    }
    const Shape& shape = network.shape();
    std::vector<QRectF> before =
        stack(network.inputs(), {area.left(), area.top(), widest, area.height()}, 1.5 * em);
    const auto drawNodes = [&] {
        for (qsizetype index = 0; index < names.size(); ++index)
            drawNode(painter, before[index], names[index]);
    };
    const double pitch = (area.width() - widest - 2.6 * em) / static_cast<double>(shape.layers.size() + 1);
    double centre = area.left() + widest;
    for (const std::vector<Shape::Unit>& layer : shape.layers) {
        centre += pitch;
        const double width = std::min(4.8 * em, 0.7 * pitch);
        const std::vector<QRectF> boxes =
            stack(layer.size(), {centre - width / 2, area.top(), width, area.height()}, 1.5 * em);
        for (std::size_t index = 0; index < layer.size(); ++index)
            for (std::size_t weight = 0; weight < layer[index].sums() * before.size(); ++weight)
                drawWeight(
                    painter, before[weight % before.size()], boxes[index],
                    network.parameters[layer[index].weight(weight % before.size(), weight / before.size())]);
        drawNodes();
        before = boxes;
        names.resize(std::ssize(layer));
        std::ranges::transform(layer, names.begin(), nameOf);
    }
    const QRectF output =
        stack(1, {area.right() - 2.6 * em, area.top(), 2.6 * em, area.height()}, 1.5 * em).front();
    for (std::size_t unit = 0; unit < before.size(); ++unit)
        drawWeight(painter, before[unit], output, network.parameters[shape.outputWeight(unit)]);
    drawNodes();
    drawNode(painter, output, "f(x)");
}

} // namespace

NetworkDiagram::NetworkDiagram(const Document& document, QWidget* parent)
    : QWidget(parent), document_(document) {
    setAccessibleName(tr("Network diagram"));
    setToolTip(tr("The selected line's network. An identity unit adds up weighted inputs, and a constant "
                  "unit adds up the weights alone."));
    repaintOnChange(document, this);
}

void NetworkDiagram::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.setRenderHint(QPainter::Antialiasing);
    const std::optional<Subject> subject = subjectOf(document_);
    painter.setPen(colours::quietText());
    if (!subject) {
        painter.drawText(rect(), Qt::AlignCenter, tr("Learn, to see a network's weights."));
        return;
    }
    const auto [snapshot, id] = *subject;
    const Network& network = snapshot->networks[id];
    const QRectF area = QRectF(rect()).adjusted(12, 5, -8, -5);
    const QRectF words = area.adjusted(0.62 * area.width(), 0, 0, 0);
    const double em = fontMetrics().height();
    painter.drawText(words, Qt::AlignTop | Qt::TextWordWrap,
                     tr("Network %1, epoch %2").arg(id + 1).arg(snapshot->epoch));
    double left = words.left();
    for (const auto& [text, colour] : {std::pair{tr("━ plus"), signColour(1)},
                                       {tr("━ minus"), signColour(-1)},
                                       {tr("× masked"), colours::violation()}}) {
        painter.setPen(colour);
        painter.drawText(QPointF(left, words.bottom() - 3), text);
        left += fontMetrics().horizontalAdvance(text) + 0.6 * em;
    }
    const auto line = std::ranges::find(snapshot->lines, id, &Line::id);
    painter.setPen(colours::text());
    painter.drawText(
        words.adjusted(0, em, 0, -em), Qt::AlignVCenter | Qt::TextWordWrap,
        line == snapshot->lines.end()
            ? (snapshot->strains.empty() ? tr("No input reaches the output, so there is no line.")
                                         : tr("This head found no edge of its own, and has retired."))
            : tr("multiplies out to\n%1")
                  .arg(typeset(
                      qt(constraintText(line->constraint, snapshot->materials[id]->points.names())))));
    drawNetwork(painter, area.adjusted(0, 0, -0.41 * area.width(), 0), network, *snapshot->materials[id]);
}

} // namespace fenceline::ui
