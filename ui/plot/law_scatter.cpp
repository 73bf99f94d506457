#include "ui/plot/law_scatter.h"

#include "engine/study/law_picture.h"
#include "ui/plot/scene.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QPainter>
#include <QtCharts/QValueAxis>

namespace fenceline::ui {

void LawScatter::refresh() {
    if (picture_.points.empty())
        return;
    const auto [across, up] = picture_.spans();
    setRanges(across.min, across.max, up.min, up.max);
    across_->setTitleText(literalHtml(typeset(qt(picture_.axes[0].title))));
    up_->setTitleText(literalHtml(typeset(qt(picture_.axes[1].title))));
    showDates(Qt::Horizontal, picture_.axes[0].isDate);
    showDates(Qt::Vertical, picture_.axes[1].isDate);
    viewport()->update();
}

void LawScatter::drawForeground(QPainter* painter, const QRectF& /*exposed*/) {
    const QRectF area = chart()->mapRectToScene(chart()->plotArea());
    const auto share = [](double value, const QValueAxis* axis) {
        return std::clamp((value - axis->min()) / (axis->max() - axis->min()), 0.0, 1.0);
    };
    const auto place = [&](const LawPicture::Point& point) {
        return QPointF(area.left() + share(point.across, across_) * area.width(),
                       area.bottom() - share(point.up, up_) * area.height());
    };
    painter->setPen(QPen(colours::text(), 1, Qt::DashLine));
    for (const auto& [from, to] : picture_.edges())
        painter->drawLine(place(from), place(to));
    painter->setPen(Qt::NoPen);
    for (const bool isBroken : {false, true}) {
        painter->setBrush(isBroken ? colours::violation() : colours::withAlpha(colours::point(), 0.55));
        const double radius = isBroken ? 4 : 2.2;
        for (const LawPicture::Point& point : picture_.points)
            if (point.isBroken == isBroken)
                painter->drawEllipse(place(point), radius, radius);
    }
    QPolygonF curve;
    for (const LawPicture::Point& point : picture_.curve)
        curve.append(place(point));
    painter->setPen(QPen(colours::line(0), 2.2));
    painter->drawPolyline(curve);
    if (picture_.chosen)
        drawStar(*painter, place(*picture_.chosen));
}

} // namespace fenceline::ui
