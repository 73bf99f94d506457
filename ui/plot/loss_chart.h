#pragma once

#include "ui/plot/chart_view.h"
#include "ui/throttle.h"

#include <array>

class QLineSeries;

namespace fenceline::ui {

class Document;

/// Each term of the loss over the epochs: for the lit line, or else the median over all runs.
class LossChart : public ChartView {
public:
    LossChart(Document& document, QWidget* parent);

private:
    void refresh() override;
    /// Marks the epochs at which the tuning changed.
    void drawForeground(QPainter* painter, const QRectF& exposed) override;

    Document& document_;
    std::array<QLineSeries*, 5> series_{};
    /// The eye follows a curve well at a fraction of the frame rate.
    Throttle refreshing_{std::chrono::milliseconds(60), [this] { refresh(); }};
};

} // namespace fenceline::ui
