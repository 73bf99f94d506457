#pragma once

#include "ui/plot/chart_view.h"
#include "ui/plot/navigable.h"

#include <QPainterPath>

namespace fenceline::ui {

/// The scatter plot of one or two directions, with the lines and their common region.
class FlatPlot : public ChartView, public Navigable {
public:
    FlatPlot(Document& document, QWidget* parent);

    void drag(QPointF offset, bool alternate) override;
    void zoom(QPointF about, double factor) override;
    void fit() override;
    Pose pose() const override;
    void setPose(const Pose& pose) override;
    const Viewport& view() const override { return scene_.view; }
    Projection projection() const override { return Projection::onto(chart()->plotArea()); }
    std::vector<Outline> outlines() override;

    /// In the widget's coordinates. It reaches a little beyond the plot.
    QPainterPath region(Scene::Layer layer);

private:
    void follow();
    void refresh() override;
    void drawForeground(QPainter* painter, const QRectF& exposed) override;
    /// One for a line, and any number for a curve.
    std::vector<QPolygonF> pathsOf(const Stroke& stroke) const;
    void drawStroke(QPainter& painter, const Stroke& stroke) const;
    void drawGlow(QPainter& painter, const Stroke& stroke, const QPolygonF& ends) const;

    Document& document_;
    Scene scene_;
};

} // namespace fenceline::ui
