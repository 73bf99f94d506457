#include "ui/plot/figure.h"

#include "engine/base/error.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>
#include <QWidget>

namespace fenceline::ui {
namespace {

constexpr const char* isDrawingFigure = "isDrawingFigure";

/// Either gives a page's width about 250 dots to the inch.
double figureRatio(const QWidget& plot) {
    return plot.width() < 800 ? 3 : 2;
}

void draw(QWidget& plot, QPaintDevice& device) {
    QPainter painter(&device);
    plot.setProperty(isDrawingFigure, true);
    plot.render(&painter);
    plot.setProperty(isDrawingFigure, false);
}

} // namespace

double pixelRatioOf(const QWidget& plot) {
    return plot.property(isDrawingFigure).toBool() ? figureRatio(plot) : plot.devicePixelRatio();
}

QImage figureImage(QWidget& plot) {
    QImage image(plot.size() * figureRatio(plot), QImage::Format_RGB32);
    image.setDevicePixelRatio(figureRatio(plot));
    draw(plot, image);
    return image;
}

std::function<std::string()> figureBytes(QWidget& plot, const QString& ending) {
    if (ending == "png")
        return [image = figureImage(plot)] {
            QBuffer packed;
            image.save(&packed, "PNG");
            return packed.data().toStdString();
        };
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (ending == "svg") {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setResolution(plot.logicalDpiX());
        svg.setSize(plot.size());
        svg.setViewBox(plot.rect());
        draw(plot, svg);
    } else if (ending == "pdf") {
        QPdfWriter pdf(&buffer);
        pdf.setResolution(plot.logicalDpiX());
        pdf.setPageSize(
            QPageSize(QSizeF(plot.size()) / plot.logicalDpiX(), QPageSize::Inch, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        draw(plot, pdf);
    } else {
        throw Error("A figure's name must end in .png, .svg or .pdf, not .{}.", ending.toStdString());
    }
    return [bytes = buffer.data()] { return bytes.toStdString(); };
}

} // namespace fenceline::ui
