#pragma once

#include <QObject>
#include <QPolygonF>

#include <array>
#include <optional>
#include <vector>

class QWidget;

namespace fenceline::ui {

class Document;

/// A plot that the mouse can move about in.
class Navigable {
public:
    struct Outline {
        std::size_t id = 0;
        QPolygonF points;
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
    /// Where the lines are drawn, in the widget's coordinates.
    virtual std::vector<Outline> outlines() const = 0;
};

/// Drag to move, wheel to zoom, double-click to fit, point at a line to light it, and click to select it.
class MouseTool : public QObject {
public:
    MouseTool(Document& document, Navigable& plot, QWidget* surface);

private:
    bool eventFilter(QObject* watched, QEvent* event) override;
    std::optional<std::size_t> lineAt(QPointF position) const;

    Document& document_;
    Navigable& plot_;
    QPointF pressed_;
    QPointF last_;
};

} // namespace fenceline::ui
