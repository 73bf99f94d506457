#include "ui/plot/proof_scatter.h"

#include "engine/study/proof.h"
#include "ui/plot/scene.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QPainter>
#include <QtCharts/QValueAxis>

namespace fenceline::ui {

void ProofScatter::refresh() {
    if (proof_.points.empty())
        return;
    const auto [across, up] = proof_.spans();
    setRanges(across.min, across.max, up.min, up.max);
    across_->setTitleText(literalHtml(typeset(qt(proof_.axes[0].title))));
    up_->setTitleText(literalHtml(typeset(qt(proof_.axes[1].title))));
    showDates(Qt::Horizontal, proof_.axes[0].isDate);
    showDates(Qt::Vertical, proof_.axes[1].isDate);
    viewport()->update();
}

void ProofScatter::drawForeground(QPainter* painter, const QRectF& /*exposed*/) {
    const QRectF area = chart()->mapRectToScene(chart()->plotArea());
    const auto share = [](double value, const QValueAxis* axis) {
        return std::clamp((value - axis->min()) / (axis->max() - axis->min()), 0.0, 1.0);
    };
    const auto place = [&](const Proof::Point& point) {
        return QPointF(area.left() + share(point.across, across_) * area.width(),
                       area.bottom() - share(point.up, up_) * area.height());
    };
    painter->setPen(QPen(colours::text(), 1, Qt::DashLine));
    for (const auto& [from, to] : proof_.edges())
        painter->drawLine(place(from), place(to));
    painter->setPen(Qt::NoPen);
    for (const bool isBroken : {false, true}) {
        painter->setBrush(isBroken ? colours::violation() : colours::withAlpha(colours::point(), 0.55));
        const double radius = isBroken ? 4 : 2.2;
        for (const Proof::Point& point : proof_.points)
            if (point.isBroken == isBroken)
                painter->drawEllipse(place(point), radius, radius);
    }
    QPolygonF curve;
    for (const Proof::Point& point : proof_.curve)
        curve.append(place(point));
    painter->setPen(QPen(colours::line(0), 2.2));
    painter->drawPolyline(curve);
    if (proof_.chosen)
        drawStar(*painter, place(*proof_.chosen));
}

} // namespace fenceline::ui
