#pragma once

#include "ui/plot/scene.h"

#include <QPolygonF>

namespace fenceline::ui {

/// A plot that the mouse can move about in.
class Navigable {
public:
    struct Outline {
        Stroke stroke;
        QPolygonF points; ///< A closed one ends where it starts.
    };

    using Pose = std::array<double, 5>;

    virtual ~Navigable() = default;
    /// `alternate` is a drag with Shift or with another button than the left.
    virtual void drag(QPointF offset, bool alternate) = 0;
    virtual void zoom(QPointF about, double factor) = 0;
    virtual void fit() = 0;
    /// The numbers that say where the view is.
    virtual Pose pose() const = 0;
    virtual void setPose(const Pose& pose) = 0;

    virtual const Viewport& view() const = 0;
    // These are in the widget's coordinates.
    virtual Projection projection() const = 0;
    /// Where the constraints are drawn, the nearest first.
    virtual std::vector<Outline> outlines() = 0;

    /// Of a flat plot's slice.
    std::vector<double> pointUnder(QPointF position) const {
        const auto [origin, steps] = projection();
        return view().pointAt(
            {(position.x() - origin.x) / steps[0].x, (position.y() - origin.y) / steps[1].y, 0});
    }
};

} // namespace fenceline::ui
