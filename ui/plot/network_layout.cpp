#include "ui/plot/network_layout.h"

#include "engine/model/text.h"
#include "ui/text.h"

#include <QObject>

namespace fenceline::ui {
namespace {

using Nodes = std::vector<NetworkLayout::Node>;

Nodes stacked(const QStringList& names, const QRectF& column, double tallest) {
    const double pitch = column.height() / static_cast<double>(names.size());
    const double height = std::min(tallest, pitch - 1);
    Nodes nodes;
    for (const QString& name : names)
        nodes.push_back(
            {{column.left(), column.top() + (static_cast<double>(nodes.size()) + 0.5) * pitch - height / 2,
              column.width(), height},
             name});
    return nodes;
}

QString kindOf(const Shape::Unit& unit) {
    if (unit.primitive)
        return qt(primitiveNames.at(static_cast<std::size_t>(*unit.primitive)));
    return unit.isConstant ? QObject::tr("constant") : QObject::tr("identity");
}

/// Its number stands at this share of the way.
NetworkLayout::Wire wire(std::size_t parameter, const QRectF& from, const QRectF& to, double along,
                         QSizeF number) {
    const QPointF start(from.right(), from.center().y());
    const QPointF end(to.left(), to.center().y());
    const QPointF bend((end.x() - start.x()) / 2, 0);
    QPainterPath path(start);
    path.cubicTo(start + bend, end - bend, end);
    QRectF box({}, number);
    box.moveCenter(path.pointAtPercent(along));
    return {parameter, path, box};
}

} // namespace

QString nameOf(const Input& input, const TrainingRows& training) {
    if (!input.curve)
        return qt(training.points.names()[input.column]) + "′";
    const QString unit = typeset(qt(formText({input.times(1)}, training.points.names())));
    return (unit.endsWith(')') ? unit : "(" + unit + ")") + "′";
}

NetworkLayout::NetworkLayout(const Network& network, const TrainingRows& training, const QRectF& area,
                             const QFontMetrics& metrics) {
    const double em = metrics.height();
    const QSizeF number(metrics.horizontalAdvance("−0.00") + 4, em);
    QStringList names;
    double widest = 2 * em;
    for (const Input& input : training.inputs) {
        names.append(nameOf(input, training));
        widest = std::clamp(metrics.horizontalAdvance(names.back()) + em, widest,
                            std::max(widest, area.width() / 4));
    }
    const Shape& shape = network.shape();
    Nodes before = stacked(names, {area.left(), area.top(), widest, area.height()}, 1.5 * em);
    const double pitch =
        (area.width() - widest - number.width()) / (static_cast<double>(shape.layers.size()) + 0.6);
    const double width = std::min(4.4 * em, 0.7 * pitch);
    double centre = area.left() + widest;
    for (const std::vector<Shape::Unit>& layer : shape.layers) {
        centre += pitch;
        names.resize(std::ssize(layer));
        std::ranges::transform(layer, names.begin(), kindOf);
        const Nodes units = stacked(names, {centre - width / 2, area.top(), width, area.height()}, 1.5 * em);
        // The numbers of the wires into one unit stand side by side, where those run apart least.
        const double stride = 1.1 * number.width() / (pitch - width / 2);
        for (std::size_t unit = 0; unit < layer.size(); ++unit)
            for (std::size_t place = 0; place < layer[unit].sums() * before.size(); ++place)
                wires.push_back(wire(layer[unit].weight(place % before.size(), place / before.size()),
                                     before[place % before.size()].box, units[unit].box,
                                     std::max(0.1, 1 - stride * (0.5 + 1.2 * static_cast<double>(place))),
                                     number));
        nodes.insert(nodes.end(), before.begin(), before.end());
        before = units;
    }
    const Node output =
        stacked({"f"}, {area.right() - number.width(), area.top(), number.width(), area.height()}, 1.5 * em)
            .front();
    for (std::size_t unit = 0; unit < before.size(); ++unit)
        wires.push_back(wire(shape.outputWeight(unit), before[unit].box, output.box, 0.25, number));
    nodes.insert(nodes.end(), before.begin(), before.end());
    nodes.push_back(output);

    const Node bias{output.box.translated(0, std::min(4.5 * em, area.height() / 2 - 0.75 * em)),
                    QObject::tr("bias")};
    QPainterPath rise({bias.box.center().x(), bias.box.top()});
    rise.lineTo(output.box.center().x(), output.box.bottom());
    wires.push_back(
        {network.bias(), rise, QRectF(rise.pointAtPercent(0.5) - QPointF(number.width(), em) / 2, number)});
    nodes.push_back(bias);
    hasRoomForNumbers = wires.size() <= 21 && training.inputs.size() <= 3 && shape.layers.size() == 1 &&
                        area.height() >= 1.2 * em * static_cast<double>(before.size());
}

const NetworkLayout::Wire* NetworkLayout::wireAt(QPointF position) const {
    for (const Wire& each : wires)
        if (hasRoomForNumbers && each.number.contains(position))
            return &each;
    QPainterPathStroker stroker;
    stroker.setWidth(9);
    for (const Wire& each : wires)
        if (each.path.controlPointRect().adjusted(-5, -5, 5, 5).contains(position) &&
            stroker.createStroke(each.path).contains(position))
            return &each;
    return nullptr;
}

} // namespace fenceline::ui
