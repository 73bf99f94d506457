#pragma once

#include "ui/plot/chart_view.h"

#include <QTimer>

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

    Document& document_;
    std::array<QLineSeries*, 5> series_{};
    QTimer throttle_;
};

} // namespace fenceline::ui
