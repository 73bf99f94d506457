#pragma once

#include "ui/plot/mouse_tool.h"
#include "ui/plot/scene.h"

#include <QWidget>

namespace fenceline::ui {

/// The scatter plot of three columns in a box that can be turned, with translucent planes.
class SolidPlot : public QWidget, public Navigable {
public:
    SolidPlot(Document& document, QWidget* parent);

    /// Three columns, or none to show nothing.
    void setAxes(const std::vector<std::size_t>& axes);

    void drag(QPointF offset, bool alternate) override;
    void zoom(QPointF about, double factor) override;
    void fit() override;
    std::vector<Outline> outlines() const override;
    Pose pose() const override;
    void setPose(const Pose& pose) override;

private:
    struct Camera {
        double turn = -0.62;
        double tilt = 0.38;
        double zoom = 1;
        QPointF shift;
    };

    void paintEvent(QPaintEvent* event) override;
    void changeEvent(QEvent* event) override;
    void invalidate();
    /// Without perspective, so that parallel planes look parallel and ticks are evenly spaced.
    Projection projection(double pixelRatio) const;
    /// A plane within the box. Those of a refined result also cut one another, to the faces of its solid.
    Polygon face(const Stroke& stroke, std::span<const Stroke> all) const;
    void drawPlanes(Raster& raster) const;

    Document& document_;
    Viewport view_;
    Camera camera_;
    Raster rows_; ///< Kept between frames, as only the planes move.
};

} // namespace fenceline::ui
