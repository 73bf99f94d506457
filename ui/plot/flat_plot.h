#pragma once

#include "ui/plot/chart_view.h"
#include "ui/plot/mouse_tool.h"
#include "ui/plot/scene.h"

namespace fenceline::ui {

/// The scatter plot of one or two columns, with the lines and their common region.
class FlatPlot : public ChartView, public Navigable {
public:
    FlatPlot(Document& document, QWidget* parent);

    void setAxes(const std::vector<std::size_t>& axes);
    const Viewport& view() const { return view_; }

    void drag(QPointF offset, bool alternate) override;
    void zoom(QPointF about, double factor) override;
    void fit() override;
    std::vector<Outline> outlines() const override;
    Pose pose() const override;
    void setPose(const Pose& pose) override;

private:
    void refresh() override;
    void drawForeground(QPainter* painter, const QRectF& exposed) override;
    void drawStroke(QPainter& painter, const Stroke& stroke) const;
    /// Common to all lines, or the shadow of a refined result that has more columns than the plot.
    Polygon region(std::span<const Stroke> strokes);
    QPolygonF onScreen(const Polygon& polygon) const;

    Document& document_;
    Viewport view_;
    std::optional<Polygon> shadow_;
    Raster rows_; ///< Kept between frames, as only the lines move.
};

} // namespace fenceline::ui
