#pragma once

#include "ui/plot/navigable.h"

#include <QPointer>
#include <QWidget>

namespace fenceline::ui {

/// What one drag of the mouse does.
class Gesture {
public:
    virtual ~Gesture() = default;
    virtual void move(QPointF position) = 0;
    virtual void finish() {}
};

/// A gesture that shows its path over the plot while it lasts.
class Sketch : public Gesture {
public:
    Sketch(QWidget* surface, QPointF start);
    ~Sketch() override;

    void move(QPointF position) override;

protected:
    const QPolygonF& path() const { return path_; }
    virtual void draw(QPainter& painter) const = 0;

private:
    class Sheet;

    QPolygonF path_;
    QPointer<QWidget> sheet_;
};

std::unique_ptr<Gesture> panning(Navigable& plot, QPointF start, bool alternate);
/// Selects the rows inside the path, and with `adds` keeps those that were selected.
std::unique_ptr<Gesture> lassoing(Document& document, Navigable& plot, QWidget* surface, QPointF start,
                                  bool adds);
/// Moves one bound of a constraint in a flat plot.
std::unique_ptr<Gesture> draggingLine(Document& document, Navigable& plot, const Stroke& stroke,
                                      QPointF start);

} // namespace fenceline::ui
