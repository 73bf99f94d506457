#pragma once

#include <QtCharts/QChartView>

class QValueAxis;

namespace fenceline::ui {

/// A chart with two value axes, round ticks and the palette's colours.
class ChartView : public QChartView {
public:
    explicit ChartView(QWidget* parent);

protected:
    void setRanges(double left, double right, double bottom, double top);
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    /// Called when the size or the palette has changed.
    virtual void refresh() = 0;

    QValueAxis* across_;
    QValueAxis* up_;

private:
    void applyPalette();
};

} // namespace fenceline::ui
