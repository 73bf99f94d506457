#pragma once

#include "ui/plot/chart_view.h"

namespace fenceline {
struct LawPicture;
}

namespace fenceline::ui {

/// A picture's points and lines. The picture must outlive it.
class LawScatter : public ChartView {
public:
    LawScatter(const LawPicture& picture, QWidget* parent) : ChartView(parent), picture_(picture) {}

    void refresh() override;

private:
    void drawForeground(QPainter* painter, const QRectF& exposed) override;

    const LawPicture& picture_;
};

} // namespace fenceline::ui
