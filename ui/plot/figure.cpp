#include "ui/plot/figure.h"

#include "engine/base/error.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>
#include <QWidget>

namespace fenceline::ui {
namespace {

constexpr const char* ratioProperty = "figureRatio";

/// Either gives a page's width about 250 dots to the inch.
double figureRatio(const QWidget& plot) {
    return plot.width() < 800 ? 3 : 2;
}

void draw(QWidget& plot, QPaintDevice& device, double ratio) {
    QPainter painter(&device);
    plot.setProperty(ratioProperty, ratio);
    plot.render(&painter);
    plot.setProperty(ratioProperty, {});
}

} // namespace

double pixelRatioOf(const QWidget& plot) {
    const QVariant ratio = plot.property(ratioProperty);
    return ratio.isValid() ? ratio.toDouble() : plot.devicePixelRatio();
}

QImage figureImage(QWidget& plot, double ratio) {
    QImage image(plot.size() * ratio, QImage::Format_RGB32);
    image.setDevicePixelRatio(ratio);
    draw(plot, image, ratio);
    return image;
}

QImage figureImage(QWidget& plot) {
    return figureImage(plot, figureRatio(plot));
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
        draw(plot, svg, figureRatio(plot));
    } else if (ending == "pdf") {
        QPdfWriter pdf(&buffer);
        pdf.setResolution(plot.logicalDpiX());
        pdf.setPageSize(
            QPageSize(QSizeF(plot.size()) / plot.logicalDpiX(), QPageSize::Inch, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        draw(plot, pdf, figureRatio(plot));
    } else {
        throw Error("A figure's name must end in .png, .svg or .pdf, not .{}.", ending.toStdString());
    }
    return [bytes = buffer.data()] { return bytes.toStdString(); };
}

} // namespace fenceline::ui
