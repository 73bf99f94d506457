#pragma once

#include <QRectF>

class QColor;
class QPainter;
class QString;

namespace fenceline::ui {

class Document;

/// What a plot has drawn that the document alone does not tell.
struct InSight {
    bool network = false; ///< The outline of its own region.
    bool probes = false;
    bool pulls = false;
};

/// In the lower left corner. Unless the view asks for a legend, only the network's outline is named.
void drawLegend(QPainter& painter, const QRectF& area, const Document& document, const InSight& inSight);

/// With a rim of paper, so that it can be read over anything.
void drawHaloText(QPainter& painter, QPointF centre, const QString& text, const QColor& colour);

} // namespace fenceline::ui
