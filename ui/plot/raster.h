#pragma once

#include <QImage>

#include <array>
#include <functional>
#include <span>
#include <vector>

namespace fenceline::ui {

/// A place in the image, in its pixels. Smaller depths are nearer.
struct Pixel {
    float x = 0;
    float y = 0;
    float depth = 0;

    bool operator==(const Pixel&) const = default;
};

/// The footprint of a dot.
class Dot {
public:
    enum class Shape : std::uint8_t { Disc, Ring, Cross };

    explicit Dot(double radius, Shape shape = Shape::Disc);
    /// Smaller for larger crowds.
    static Dot forCrowd(std::size_t count, double scale, Shape shape = Shape::Disc);

    struct Part {
        int x = 0;
        int y = 0;
        unsigned cover = 0; ///< Out of 256.
    };
    std::vector<Part> parts;
};

/// An image with a depth buffer. Dots are solid, and whatever is drawn behind one goes under it.
class Raster {
public:
    Raster() = default;
    Raster(QSize size, double pixelRatio);

    const QImage& image() const { return image_; }

    /// Dots shrink with their plot.
    double dotScale() const;
    bool holds(Pixel pixel) const {
        return pixel.x >= 0 && pixel.y >= 0 && pixel.x < static_cast<float>(width_) &&
               pixel.y < static_cast<float>(height_);
    }
    void paint(QPainter& painter, QPointF corner) const;

    // Colours are premultiplied.
    void drawDot(Pixel centre, const Dot& dot, QRgb colour);
    void drawLine(Pixel from, Pixel to, float width, QRgb colour);
    /// Replaces the image by squares. `fillLine` is given each line of them empty, on any thread.
    void fillSquares(int side,
                     const std::function<void(int line, std::span<QRgb>, std::span<float> depths)>& fillLine);
    /// The polygon is flat and convex.
    void fillPolygon(std::span<const Pixel> corners, QRgb colour);

private:
    void blend(QRgb* pixels, std::size_t index, float depth, QRgb colour) const;
    QRgb* pixels() { return reinterpret_cast<QRgb*>(image_.bits()); }

    QImage image_;
    int width_ = 0;
    int height_ = 0;
    std::vector<float> depths_;
};

/// Multiplies all four channels by factor / 256, two at a time.
inline QRgb faded(QRgb colour, unsigned factor) {
    constexpr unsigned alternate = 0x00FF00FF;
    return (((colour & alternate) * factor >> 8U) & alternate) |
           (((colour >> 8U) & alternate) * factor & ~alternate);
}

QRgb premultiplied(const QColor& colour, double alpha);

} // namespace fenceline::ui
