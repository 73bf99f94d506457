#include "ui/plot/legend.h"

#include "ui/document/document.h"
#include "ui/plot/function_shade.h"
#include "ui/theme.h"

#include <QPainter>

namespace fenceline::ui {
namespace {

struct Key {
    QString text;
    QPen pen;
    QString sign; ///< Drawn in the pen's colour, in place of a stroke.
};

std::vector<Key> keysOf(const Document& document, const InSight& inSight) {
    std::vector<Key> keys;
    if (document.view().showsLegend) {
        keys.push_back({QObject::tr("Row"), QPen(colours::point()), "•"});
        if (!document.lines().empty()) {
            keys.push_back(
                {QObject::tr("Constraint"), QPen(document.colours().of(document.lines().front().id), 2)});
            keys.push_back({QObject::tr("Allowed"), QPen(colours::region(), 12, Qt::SolidLine, Qt::FlatCap)});
        }
        if (document.view().showsTruth && !document.data()->truthShown().empty())
            keys.push_back({QObject::tr("Truth"), QPen(colours::truth(), 6)});
        if (inSight.probes)
            keys.push_back({QObject::tr("Probe"), QPen(colours::line(0)), "+"});
        if (inSight.pulls) {
            keys.push_back({QObject::tr("Border row"), QPen(colours::lossTerm(1)), "○"});
            keys.push_back({QObject::tr("Anchor"), QPen(colours::lossTerm(2)), "◯"});
        }
    }
    if (document.view().shadesFunction && canShadeFunction(document))
        for (const auto& [text, colour] :
             {std::pair{QObject::tr("f on the rows' side of 0"), colours::network()},
              {QObject::tr("f beyond 0"), colours::violation()}})
            keys.push_back({text, QPen(colours::withAlpha(colour, 0.4), 12, Qt::SolidLine, Qt::FlatCap)});
    if (inSight.network)
        keys.push_back(
            {QObject::tr("Network alone"), QPen(colours::network(), 2, Qt::DotLine, Qt::RoundCap)});
    return keys;
}

} // namespace

void drawLegend(QPainter& painter, const QRectF& area, const Document& document, const InSight& inSight) {
    const std::vector<Key> keys = keysOf(document, inSight);
    const double em = painter.fontMetrics().height();
    double widest = 0;
    for (const Key& key : keys)
        widest = std::max<double>(widest, painter.fontMetrics().horizontalAdvance(key.text));
    const double height = em * static_cast<double>(keys.size());
    QRectF row(area.left() + 4, area.bottom() - 4 - height, widest + 2.2 * em, em);
    for (const Key& key : keys) {
        painter.fillRect(row, colours::withAlpha(colours::paper(), 0.85));
        const QRectF sample(row.left() + 0.3 * em, row.top(), 1.2 * em, em);
        painter.setPen(key.pen);
        if (key.sign.isEmpty())
            painter.drawLine(QLineF(0, 0, sample.width(), 0).translated(sample.left(), sample.center().y()));
        else
            painter.drawText(sample, Qt::AlignCenter, key.sign);
        painter.setPen(colours::text());
        painter.drawText(row.adjusted(1.9 * em, 0, 0, 0), Qt::AlignVCenter, key.text);
        row.translate(0, em);
    }
}

void drawHaloText(QPainter& painter, QPointF centre, const QString& text, const QColor& colour) {
    const QRectF box = painter.boundingRect(QRectF(centre, centre), Qt::AlignCenter, text);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours::withAlpha(colours::paper(), 0.85));
    painter.drawRoundedRect(box.adjusted(-2, 0, 2, 0), 4, 4);
    painter.setPen(colour);
    painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, text);
}

} // namespace fenceline::ui
