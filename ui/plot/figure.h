#pragma once

#include <QImage>

#include <functional>

class QWidget;

namespace fenceline::ui {

/// How many image pixels a plot draws for each of its own: the screen's ratio, or more while it draws a
/// figure.
double pixelRatioOf(const QWidget& plot);

/// The plot as it is on screen, but sharper.
QImage figureImage(QWidget& plot);
QImage figureImage(QWidget& plot, double ratio);

/// The bytes of a "png", "svg" or "pdf" file. In the last two, text and the 2D lines stay vectors. Throws
/// Error for another ending.
/// It draws now, and leaves the packing to the function that it returns, which any thread may call.
std::function<std::string()> figureBytes(QWidget& plot, const QString& ending);

} // namespace fenceline::ui
