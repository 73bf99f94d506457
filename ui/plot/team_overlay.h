#pragma once

#include "ui/plot/projection.h"

class QPainter;

// How the heads of Discover share out the room.

namespace fenceline::ui {

class Document;

bool showsProbes(const Document& document);

/// Each in the colour of the line that owns it.
void drawProbes(QPainter& painter, const Document& document, const Viewport& viewport,
                const Projection& projection);

/// Whether this line is a head that has just come out of retirement.
bool hasStartedAgain(const Document& document, std::size_t id);

} // namespace fenceline::ui
