#include "ui/plot/loss_chart.h"

#include "ui/document/document.h"
#include "ui/theme.h"

#include <QGraphicsLayout>
#include <QtCharts/QLineSeries>
#include <QtCharts/QValueAxis>

namespace fenceline::ui {
namespace {

constexpr std::size_t total = 4;

double term(const LossTerms& loss, std::size_t index) {
    return std::array{loss.mean, loss.border, loss.anchor, loss.penalty, loss.total()}[index];
}

double medianTerm(const std::vector<LossTerms>& losses, std::size_t index) {
    std::vector<double> values;
    for (const LossTerms& loss : losses)
        if (loss.total() != 0) // A retired head has none.
            values.push_back(term(loss, index));
    values.resize(std::max<std::size_t>(values.size(), 1));
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

} // namespace

LossChart::LossChart(Document& document, QWidget* parent) : ChartView(parent), document_(document) {
    setAccessibleName(tr("Loss chart"));
    setMinimumHeight(120);
    const std::array names{tr("α₁ mean error"), tr("α₂ border"), tr("α₃ anchor"), tr("L1 + L2"), QString()};
    for (std::size_t index = 0; index < series_.size(); ++index) {
        series_[index] = new QLineSeries;
        series_[index]->setName(names[index]);
        chart()->addSeries(series_[index]);
        series_[index]->attachAxis(across_);
        series_[index]->attachAxis(up_);
    }
    chart()->legend()->show();
    chart()->legend()->setMarkerShape(QLegend::MarkerShapeFromSeries);

    chart()->legend()->setContentsMargins(0, 0, 0, 0);
    chart()->legend()->layout()->setContentsMargins(0, 0, 0, 0);
    chart()->setMargins({6, 0, 14, 2});
    up_->setTitleText(tr("Loss"));

    connect(&document, &Document::linesChanged, &refreshing_, &Throttle::ask);
    connect(&document.focus(), &Focus::litChanged, &refreshing_, &Throttle::ask);
}

void LossChart::refresh() {
    History history = document_.history();
    const std::size_t now = document_.isRewound() ? document_.snapshot()->epoch : SIZE_MAX;
    std::erase_if(history,
                  [now](const auto& each) { return each->stage != Stage::Training || each->epoch > now; });
    const Line* lit = document_.lit();
    if (lit != nullptr && (history.empty() || lit->id >= history.front()->losses.size()))
        lit = nullptr;

    double low = -1;
    double high = 1;
    for (std::size_t index = 0; index < series_.size(); ++index) {
        QList<QPointF> points;
        for (const auto& snapshot : history) {
            const double value =
                lit ? term(snapshot->losses[lit->id], index) : medianTerm(snapshot->losses, index);
            // The first few losses are huge, and would flatten the rest.
            if (points.size() >= std::ssize(history) / 12) {
                low = std::min(low, value);
                high = std::max(high, value);
            }
            points.append({static_cast<double>(snapshot->epoch), value});
        }
        series_[index]->replace(points);
        const QColor totalColour = lit ? document_.colours().of(lit->id) : palette().text().color();
        series_[index]->setPen(index == total ? QPen(totalColour, 2.2)
                                              : QPen(colours::lossTerm(index), 1.4, Qt::DashLine));
    }
    series_[total]->setName(lit ? tr("Total of network %1").arg(lit->id + 1)
                                : tr("Total (median), by epoch"));
    const double margin = 0.08 * (high - low);
    const EpochSpan span(document_.history());
    setRanges(static_cast<double>(span.first - 1), static_cast<double>(span.last), low - margin,
              high + margin);
}

void LossChart::drawForeground(QPainter* painter, const QRectF& /*exposed*/) {
    const QRectF area = chart()->plotArea();
    const History& history = document_.history();
    painter->setPen(QPen(colours::quietText(), 1, Qt::DotLine));
    for (std::size_t step = 1; step < history.size() && history[step]->stage == Stage::Training; ++step)
        if (history[step]->tuning != history[step - 1]->tuning) {
            const double x = chart()->mapToPosition({static_cast<double>(history[step]->epoch), 0}).x();
            painter->drawLine(QLineF(x, area.top(), x, area.bottom()));
        }
}

} // namespace fenceline::ui
