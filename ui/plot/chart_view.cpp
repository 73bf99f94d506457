#include "ui/plot/chart_view.h"

#include "engine/solve/ticks.h"
#include "ui/theme.h"

#include <QApplication>
#include <QGraphicsLayout>
#include <QtCharts/QCategoryAxis>

namespace fenceline::ui {
namespace {

void setRange(QValueAxis& axis, double low, double high, double wanted) {
    // Qt would fill the new range with ticks at the old step, which may be billions.
    const Ticks ticks(low, high, wanted);
    axis.setTickInterval(std::max(ticks.step, axis.tickInterval()));
    axis.setRange(low, high);
    // A hair above 0, or the sum of steps that Qt takes may print as -0.0.
    axis.setTickAnchor(low <= 0 && high >= 0 ? 1e-9 * ticks.step : std::ceil(low / ticks.step) * ticks.step);
    axis.setTickInterval(ticks.step);
    axis.setLabelFormat(ticks.format);
}

} // namespace

ChartView::ChartView(QWidget* parent) : QChartView(parent), across_(new QValueAxis), up_(new QValueAxis) {
    setFrameShape(QFrame::NoFrame);
    setRenderHint(QPainter::Antialiasing);
    setAcceptDrops(false);
    chart()->layout()->setContentsMargins(0, 0, 0, 0);
    chart()->setMargins({6, 8, 14, 2});
    chart()->setBackgroundVisible(false);
    chart()->legend()->hide();
    chart()->addAxis(across_, Qt::AlignBottom);
    chart()->addAxis(up_, Qt::AlignLeft);
    for (QValueAxis* axis : {across_, up_}) {
        axis->setTickInterval(1);
        axis->setTickType(QValueAxis::TicksDynamic);
        axis->setTruncateLabels(false);
    }
    for (const Qt::Alignment side : {Qt::AlignBottom, Qt::AlignLeft}) {
        QCategoryAxis* axis = dates_.at(side == Qt::AlignBottom ? 0 : 1) = new QCategoryAxis;
        axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
        axis->setTruncateLabels(false);
        chart()->addAxis(axis, side);
        axis->hide();
    }
    applyPalette();
}

void ChartView::showDates(Qt::Orientation orientation, bool shown) {
    const bool isAcross = orientation == Qt::Horizontal;
    QValueAxis& values = isAcross ? *across_ : *up_;
    QCategoryAxis& dates = *dates_.at(isAcross ? 0 : 1);
    values.setVisible(!shown);
    dates.setVisible(shown);
    if (!shown)
        return;
    for (const QString& label : dates.categoriesLabels())
        dates.remove(label);
    dates.setTitleText(values.titleText());
    dates.setRange(values.min(), values.max());
    dates.setStartValue(2 * values.min() - values.max());
    const Ticks ticks(values.min(), values.max(), isAcross ? width() / 140.0 : height() / 65.0, true);
    // Labels are the axis's keys, and a time of day may come twice.
    for (const double value : ticks.values) {
        const QString label = ticks.label(value);
        dates.append(dates.categoriesLabels().contains(label) ? label + ' ' : label, value);
    }
}

void ChartView::setRanges(double left, double right, double bottom, double top) {
    setRange(*across_, left, right, width() / 100.0);
    setRange(*up_, bottom, top, std::max(3.5, height() / 65.0));
}

void ChartView::changeEvent(QEvent* event) {
    QChartView::changeEvent(event);
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) {
        applyPalette();
        refresh();
    }
}

void ChartView::resizeEvent(QResizeEvent* event) {
    QChartView::resizeEvent(event);
    refresh();
}

void ChartView::applyPalette() {
    const QPalette palette = QApplication::palette();
    setBackgroundBrush(palette.base());
    chart()->legend()->setFont(font());
    chart()->legend()->setLabelBrush(palette.text());
    for (QValueAxis* axis : std::array<QValueAxis*, 4>{across_, up_, dates_[0], dates_[1]}) {
        axis->setTitleFont(font());
        axis->setLabelsFont(font());
        axis->setGridLineColor(colours::grid());
        axis->setLinePenColor(colours::withAlpha(colours::quietText(), 0.5));
        axis->setLabelsBrush(colours::quietText());
        axis->setTitleBrush(palette.text());
    }
}

} // namespace fenceline::ui
