#include "ui/plot/network_diagram.h"

#include "engine/model/number.h"
#include "ui/document/commands.h"
#include "ui/document/document.h"
#include "ui/document/line_text.h"
#include "ui/plot/scene.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QGuiApplication>
#include <QMouseEvent>
#include <QPainter>

namespace fenceline::ui {
namespace {

constexpr double diagramShare = 0.62;

QString weightText(double weight) {
    const int decimals = weight == 0 ? 0 : std::clamp(2 - decade(weight), 0, 2);
    return QString::number(weight, 'f', decimals).replace('-', "−");
}

void drawNode(QPainter& painter, const NetworkLayout::Node& node) {
    painter.setPen(colours::quietText());
    painter.setBrush(QGuiApplication::palette().window());
    painter.drawRoundedRect(node.box, 5, 5);
    painter.setPen(colours::text());
    if (node.box.height() >= 0.7 * painter.fontMetrics().height())
        painter.drawText(node.box, Qt::AlignCenter | Qt::TextDontClip,
                         painter.fontMetrics().elidedText(node.name, Qt::ElideMiddle,
                                                          static_cast<int>(node.box.width()) - 4));
}

/// A negative weight is dashed, and a masked one is a hair.
void drawWire(QPainter& painter, const QPainterPath& path, double weight, const QColor& colour) {
    const double width = std::min(0.6 + 1.8 * std::sqrt(std::abs(weight)), 6.0);
    QPen pen(colours::withAlpha(weight == 0 ? colours::quietText() : colour, 0.65), width, Qt::SolidLine,
             Qt::FlatCap);
    if (weight <= 0)
        pen.setDashPattern({(weight == 0 ? 2 : 6) / width, 4 / width});
    painter.strokePath(path, pen);
}

void drawNumber(QPainter& painter, const QRectF& box, double weight, const QColor& nearRows) {
    painter.setPen(nearRows);
    painter.setBrush(colours::paper());
    painter.drawRoundedRect(box, 4, 4);
    painter.setPen(weight == 0 ? colours::violation() : colours::text());
    painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, weight == 0 ? "×" : weightText(weight));
}

/// Empty unless it is a short sum.
QString functionText(const Network& network, const TrainingRows& training) {
    if (!network.shape().isPlain() || network.inputs() > 5)
        return {};
    Affine function;
    network.collapse(function);
    QString text = "f = " + weightText(function.offset);
    for (std::size_t input = 0; input < network.inputs(); ++input)
        if (const double slope = function.slope[input]; slope != 0)
            text += QString(" %1\u00A0%2·%3")
                        .arg(slope < 0 ? "−" : "+", weightText(std::abs(slope)),
                             nameOf(training.inputs[input], training));
    return text + "\n";
}

} // namespace

NetworkDiagram::NetworkDiagram(Document& document, QWidget* parent) : QWidget(parent), document_(document) {
    setAccessibleName(tr("Network diagram"));
    setToolTip(
        tr("The selected line's network. An identity unit adds up weighted inputs, and a constant unit "
           "adds up the weights alone. A line that bends gains curved inputs, such as x². Drag a weight up "
           "or down, and training can go on from there."));
    setMouseTracking(true);
    repaintOnChange(document, this);
    connect(&document, &Document::dataChanged, this, [this] { drag_.reset(); });
}

NetworkLayout NetworkDiagram::layoutOf(const Subject& subject) const {
    return {subject.snapshot->networks[subject.network], *subject.snapshot->trainingRows[subject.network],
            QRectF(10, 5, diagramShare * width() - 20, height() - 10), fontMetrics()};
}

void NetworkDiagram::drawWords(QPainter& painter, const Subject& subject) const {
    const auto [snapshot, id] = subject;
    const TrainingRows& training = *snapshot->trainingRows[id];
    const QRectF words = QRectF(rect()).adjusted(diagramShare * width(), 5, -6, -5);
    painter.setPen(colours::quietText());
    painter.drawText(words, Qt::AlignTop | Qt::TextWordWrap,
                     tr("Network %1, epoch %2").arg(id + 1).arg(snapshot->epoch));
    painter.drawText(words, Qt::AlignBottom | Qt::TextWordWrap, tr("′ is centred and scaled. × is masked."));
    QString text = snapshot->headStates.empty() ? tr("No input reaches the output, so there is no line.")
                                                : tr("This head found no edge of its own, and has retired.");
    if (const auto line = std::ranges::find(snapshot->lines, id, &Line::id); line != snapshot->lines.end()) {
        const Network& network = snapshot->networks[id];
        text = functionText(network, training) +
               (network.shape().isPlain() ? tr("f %1 0 is\n").arg(isPositiveAtRows(*snapshot, id) ? "≥" : "≤")
                                          : QString()) +
               printedText(line->constraint, training.points, true);
    }
    painter.setPen(colours::text());
    painter.drawText(words.adjusted(0, 0, 0, -fontMetrics().height()), Qt::AlignVCenter | Qt::TextWordWrap,
                     text);
}

void NetworkDiagram::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.setRenderHint(QPainter::Antialiasing);
    const std::optional<Subject> subject = subjectOf(document_);
    if (!subject) {
        painter.setPen(colours::quietText());
        painter.drawText(rect(), Qt::AlignCenter, tr("Learn, to see a network's weights."));
        return;
    }
    drawWords(painter, *subject);
    const NetworkLayout layout = layoutOf(*subject);
    const std::vector<double>& weights = subject->snapshot->networks[subject->network].parameters;
    const QColor colour = document_.colours().of(subject->network);
    for (const NetworkLayout::Wire& each : layout.wires)
        drawWire(painter, each.path, weights[each.parameter], colour);
    for (const NetworkLayout::Node& node : layout.nodes)
        drawNode(painter, node);
    for (const NetworkLayout::Wire& each : layout.wires)
        if (layout.hasRoomForNumbers || each.parameter == pointed_)
            drawNumber(painter, each.number, weights[each.parameter],
                       each.parameter == pointed_ ? colour : colours::grid());
}

void NetworkDiagram::pointAt(QPointF position) {
    pointed_.reset();
    if (const std::optional<Subject> subject = subjectOf(document_)) {
        const auto [snapshot, id] = *subject;
        const NetworkLayout layout = layoutOf(*subject);
        const NetworkLayout::Wire* found = layout.wireAt(position);
        // A head's bias follows from its weights, and a retired head does not train.
        if (found != nullptr &&
            (snapshot->headStates.empty() || (found->parameter != snapshot->networks[id].bias() &&
                                              std::ranges::count(snapshot->lines, id, &Line::id) > 0)))
            pointed_ = found->parameter;
    }
    setCursor(pointed_ ? Qt::SizeVerCursor : Qt::ArrowCursor);
    update();
}

void NetworkDiagram::mousePressEvent(QMouseEvent* event) {
    pointAt(event->position());
    if (const std::optional<Subject> subject = subjectOf(document_);
        subject && pointed_ && event->button() == Qt::LeftButton)
        drag_ = Drag{*subject->snapshot, subject->network, event->position()};
}

void NetworkDiagram::mouseMoveEvent(QMouseEvent* event) {
    if (!drag_ || !pointed_)
        return pointAt(event->position());
    const double before = drag_->before.networks[drag_->network].parameters[*pointed_];
    const QPointF way = event->position() - drag_->start;
    // Eighty pixels take any weight to 0, where it catches.
    const double notch = std::max(std::abs(before), 1.0) / 80;
    const double value = before + notch * (way.x() - way.y());
    drag_->now = std::make_shared<const Snapshot>(withParameter(
        drag_->before, drag_->network, *pointed_, std::abs(value) < 2 * notch ? 0 : roundTo(value, -2)));
    document_.learning().setPaused(document_.learning().isRunning());
    document_.focus().selectLines({drag_->network});
    document_.rewind(drag_->now);
}

void NetworkDiagram::mouseReleaseEvent(QMouseEvent* /*event*/) {
    if (const std::optional<Drag> drag = std::exchange(drag_, std::nullopt); drag && drag->now)
        setWeights(document_, drag->now);
}

void NetworkDiagram::leaveEvent(QEvent* /*event*/) {
    if (!drag_)
        pointAt({-99, -99});
}

} // namespace fenceline::ui
