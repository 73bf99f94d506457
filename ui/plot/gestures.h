#pragma once

#include "ui/plot/navigable.h"

class QWidget;

namespace fenceline::ui {

/// What one drag of the mouse does.
class Gesture {
public:
    virtual ~Gesture() = default;
    virtual void move(QPointF position) = 0;
    virtual void finish() {}
};

std::unique_ptr<Gesture> panning(Navigable& plot, QPointF start, bool alternate);
/// Selects the rows inside the path, and with `adds` keeps those that were selected.
std::unique_ptr<Gesture> lassoing(Document& document, Navigable& plot, QWidget* surface, QPointF start,
                                  bool adds);
/// Moves one bound of a constraint in a flat plot.
std::unique_ptr<Gesture> draggingLine(Document& document, Navigable& plot, const Stroke& stroke,
                                      QPointF start);

} // namespace fenceline::ui
