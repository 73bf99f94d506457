#pragma once

#include "engine/measure/slack.h"

#include <QWidget>

namespace fenceline::ui {

/// A histogram of slack, with the violators in red to the left of the bound.
class SlackChart : public QWidget {
public:
    explicit SlackChart(QWidget* parent);

    void showHistogram(SlackHistogram histogram, QColor colour);

private:
    QSize sizeHint() const override { return {0, 4 * fontMetrics().height()}; }
    void paintEvent(QPaintEvent* event) override;

    SlackHistogram histogram_;
    QColor colour_;
};

} // namespace fenceline::ui
