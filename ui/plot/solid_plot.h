#pragma once

#include "ui/plot/navigable.h"

#include <QWidget>

namespace fenceline::ui {

/// The scatter plot of three columns in a box that can be turned, with translucent planes.
class SolidPlot : public QWidget, public Navigable {
public:
    SolidPlot(Document& document, QWidget* parent);

    void drag(QPointF offset, bool alternate) override;
    void zoom(QPointF about, double factor) override;
    void fit() override;
    Pose pose() const override;
    void setPose(const Pose& pose) override;
    const Viewport& view() const override { return scene_.view; }
    /// Without perspective, so that parallel planes look parallel and ticks are evenly spaced.
    Projection projection() const override;
    std::vector<Outline> outlines() override;

    /// Turns as little as it takes for the form's planes to be seen as lines.
    void lookAlong(const Form& form);

private:
    struct Camera {
        double turn = -0.62;
        double tilt = 0.38;
        double zoom = 1;
        QPointF shift;
    };
    struct Face {
        Stroke stroke;
        Polygon corners; ///< Of a plane, ending where they start. Of a surface, one line of its mesh.
    };

    void paintEvent(QPaintEvent* event) override;
    Vertex sightLine() const;
    /// Whether the lines enclose a region together. The paper's runs each stand alone.
    bool isOneSolid() const;
    /// The planes within the box. Those of a solid also cut one another, to its faces.
    std::vector<Face> faces();
    /// `walls` and `piece` are what cuts it, if anything.
    void addFace(const Stroke& stroke, std::span<const Boundary> walls, std::span<const Constraint> piece,
                 std::vector<Face>& all) const;
    void addMesh(const Stroke& stroke, std::span<const Constraint> piece, std::vector<Face>& all) const;
    void addLayer(Scene::Layer layer, const Stroke& pen, std::vector<Face>& all);
    void drawFaces(Raster& raster, std::span<const Face> all) const;

    Document& document_;
    Scene scene_;
    Camera camera_;
};

} // namespace fenceline::ui
