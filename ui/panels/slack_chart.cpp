#include "ui/panels/slack_chart.h"

#include "ui/theme.h"

#include <QPainter>

namespace fenceline::ui {

SlackChart::SlackChart(QWidget* parent) : QWidget(parent) {
    setAccessibleName(tr("How far inside the rows lie"));
    setToolTip(tr("How far inside the constraint the rows lie. Heights go as the square root, so that a lone "
                  "row shows."));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void SlackChart::showHistogram(SlackHistogram histogram, QColor colour) {
    histogram_ = std::move(histogram);
    colour_ = colour;
    update();
}

void SlackChart::paintEvent(QPaintEvent* /*event*/) {
    const auto& [binWidth, firstBin, counts] = histogram_;
    if (counts.empty())
        return;
    QPainter painter(this);
    const QRectF bars = QRectF(rect()).adjusted(2, 2, -2, -fontMetrics().height() - 1);
    const double step = bars.width() / static_cast<double>(std::max<std::size_t>(counts.size(), 12));
    const auto tallest = static_cast<double>(std::ranges::max(counts));
    for (int bin = 0; bin < std::ssize(counts); ++bin) {
        const double tall =
            counts[bin] == 0
                ? 0
                : std::max(2.0, bars.height() * std::sqrt(static_cast<double>(counts[bin]) / tallest));
        painter.fillRect(
            QRectF(bars.left() + bin * step, bars.bottom() - tall, std::max(1.0, step - 1), tall),
            firstBin + bin < 0 ? colours::violation() : colour_);
    }
    const double bound = bars.left() - static_cast<double>(firstBin) * step;
    painter.setPen(colours::quietText());
    painter.drawLine(bars.bottomLeft(), bars.bottomRight());
    painter.drawLine(QLineF(bound - 1, bars.top(), bound - 1, bars.bottom() + 3));

    const QRectF scale(bars.left(), bars.bottom() + 1, bars.width(), fontMetrics().height());
    const auto label = [this](std::ptrdiff_t bin) {
        return QString::number(static_cast<double>(bin) * histogram_.width, 'g', 3);
    };
    painter.drawText(scale.translated(bound - bars.left() - 2, 0), Qt::AlignLeft,
                     bound < bars.right() - 110 ? tr("0  inside →") : "0");
    if (bound > bars.left() + 50)
        painter.drawText(scale, Qt::AlignLeft, label(firstBin));
    if (bound < bars.right() - 50 && counts.size() > 1)
        painter.drawText(scale, Qt::AlignRight, label(firstBin + std::ssize(counts)));
}

} // namespace fenceline::ui
