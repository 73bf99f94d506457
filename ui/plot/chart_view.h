#pragma once

#include <QtCharts/QChartView>

#include <array>

class QCategoryAxis;
class QValueAxis;

namespace fenceline::ui {

/// A chart with two value axes, round ticks and the palette's colours.
class ChartView : public QChartView {
public:
    explicit ChartView(QWidget* parent);

protected:
    void setRanges(double left, double right, double bottom, double top);
    /// Puts a date axis with the same range and title in place of the value axis, or takes it away.
    void showDates(Qt::Orientation orientation, bool shown);
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    /// Called when the size or the palette has changed.
    virtual void refresh() = 0;

    QValueAxis* across_;
    QValueAxis* up_;

private:
    void applyPalette();

    std::array<QCategoryAxis*, 2> dates_{}; ///< Across and up.
};

} // namespace fenceline::ui
