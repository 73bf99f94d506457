#include "ui/plot/raster.h"

#include "engine/base/parallel.h"

#include <algorithm>
#include <cmath>

#include <QPainter>

namespace fenceline::ui {
namespace {

QRgb over(QRgb top, QRgb bottom) {
    return top + faded(bottom, 256 - (top >> 24U));
}

unsigned cover(double share) {
    return static_cast<unsigned>(256 * std::clamp(share, 0.0, 1.0));
}

Pixel between(Pixel from, Pixel to, float share) {
    return {std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share),
            std::lerp(from.depth, to.depth, share)};
}

/// The first whole pixel whose middle is at or past the position, kept within 0..count.
int firstPixel(float position, int count) {
    return static_cast<int>(std::ceil(std::clamp(position - 0.5F, 0.0F, static_cast<float>(count))));
}

} // namespace

Dot::Dot(double radius, Shape shape) {
    const int reach = static_cast<int>(std::ceil(radius));
    const double thickness = std::max(1.0, radius / 3.5);
    for (int y = -reach; y <= reach; ++y)
        for (int x = -reach; x <= reach; ++x) {
            const double depth = radius - std::hypot(x, y);
            const std::array inShape{depth, thickness - depth,
                                     0.7 * (thickness - std::abs(std::abs(x) - std::abs(y)))};
            if (const unsigned share =
                    cover(0.5 + std::min(depth, inShape.at(static_cast<std::size_t>(shape))));
                share > 0)
                parts.push_back({x, y, share});
        }
}

Dot Dot::forCrowd(std::size_t count, double scale, Shape shape) {
    const double radius = std::min(2.8, 14 / std::pow(static_cast<double>(count), 0.25));
    return Dot(std::max(0.5, radius * scale), shape);
}

Raster::Raster(QSize size, double pixelRatio)
    : image_(size * pixelRatio, QImage::Format_ARGB32_Premultiplied), width_(image_.width()),
      height_(image_.height()), depths_(static_cast<std::size_t>(width_) * height_, INFINITY) {
    image_.setDevicePixelRatio(pixelRatio);
    image_.fill(Qt::transparent);
}

void Raster::paint(QPainter& painter, QPointF corner) const {
    // In a PDF, an image takes on the transparency of the last fill.
    painter.setBrush(Qt::black);
    painter.drawImage(corner, image_);
}

inline void Raster::blend(QRgb* pixels, std::size_t index, float depth, QRgb colour) const {
    pixels[index] = depth <= depths_[index] ? over(colour, pixels[index]) : over(pixels[index], colour);
}

void Raster::drawDot(Pixel centre, const Dot& dot, QRgb colour) {
    if (!holds(centre))
        return;
    QRgb* const all = pixels();
    for (const Dot::Part& part : dot.parts) {
        const int x = static_cast<int>(centre.x) + part.x;
        const int y = static_cast<int>(centre.y) + part.y;
        if (x < 0 || y < 0 || x >= width_ || y >= height_)
            continue;
        const std::size_t index = static_cast<std::size_t>(y) * width_ + x;
        blend(all, index, centre.depth, faded(colour, part.cover));
        depths_[index] = std::min(depths_[index], centre.depth);
    }
}

void Raster::fillSquares(int side,
                         const std::function<void(int, std::span<QRgb>, std::span<float>)>& fillLine) {
    QRgb* const all = pixels();
    parallelStretches((height_ + side - 1) / side, 64, [&](std::size_t first, std::size_t end) {
        for (auto line = static_cast<int>(first); line < static_cast<int>(end); ++line) {
            std::vector<QRgb> colours((width_ + side - 1) / side);
            std::vector<float> depths(colours.size(), INFINITY);
            fillLine(line, colours, depths);
            for (int y = line * side; y < std::min((line + 1) * side, height_); ++y)
                for (int inset = 0; inset < side; ++inset)
                    for (int x = inset, square = 0; x < width_; x += side, ++square) {
                        all[y * width_ + x] = colours[square];
                        depths_[y * width_ + x] = depths[square];
                    }
        }
    });
}

double Raster::dotScale() const {
    const QSizeF size = image_.deviceIndependentSize();
    return image_.devicePixelRatio() * std::min(1.0, 0.16 + std::min(size.width(), size.height()) / 330);
}

void Raster::drawLine(Pixel from, Pixel to, float width, QRgb colour) {
    const bool isSteep = std::abs(to.y - from.y) > std::abs(to.x - from.x);
    if (isSteep) {
        std::swap(from.x, from.y);
        std::swap(to.x, to.y);
    }
    if (from.x > to.x)
        std::swap(from, to);
    const int alongCount = isSteep ? height_ : width_;
    const int acrossCount = isSteep ? width_ : height_;
    const float reach = width / 2 * std::hypot(1.0F, (to.y - from.y) / (to.x - from.x)) + 0.5F;
    QRgb* const all = pixels();
    for (int along = firstPixel(from.x, alongCount); along < firstPixel(to.x, alongCount); ++along) {
        const Pixel at = between(from, to, (static_cast<float>(along) + 0.5F - from.x) / (to.x - from.x));
        for (int across = firstPixel(at.y - reach, acrossCount);
             across < firstPixel(at.y + reach, acrossCount); ++across) {
            const int index = isSteep ? along * width_ + across : across * width_ + along;
            blend(all, index, at.depth,
                  faded(colour, cover(reach - std::abs(static_cast<float>(across) + 0.5F - at.y))));
        }
    }
}

void Raster::fillPolygon(std::span<const Pixel> corners, QRgb colour) {
    const auto [top, bottom] = std::ranges::minmax(corners, {}, &Pixel::y);
    QRgb* const all = pixels();
    for (int row = firstPixel(top.y, height_); row < firstPixel(bottom.y, height_); ++row) {
        const float y = static_cast<float>(row) + 0.5F;
        Pixel left{INFINITY};
        Pixel right{-INFINITY};
        for (std::size_t index = 0; index < corners.size(); ++index) {
            const Pixel from = corners[index];
            const Pixel to = corners[(index + 1) % corners.size()];
            if ((from.y <= y) == (to.y <= y))
                continue;
            const Pixel crossing = between(from, to, (y - from.y) / (to.y - from.y));
            left = crossing.x < left.x ? crossing : left;
            right = crossing.x > right.x ? crossing : right;
        }
        const float slope = (right.depth - left.depth) / (right.x - left.x);
        const int end = firstPixel(right.x, width_);
        for (int x = firstPixel(left.x, width_); x < end; ++x)
            blend(all, static_cast<std::size_t>(row) * width_ + x,
                  left.depth + slope * (static_cast<float>(x) - left.x), colour);
    }
}

QRgb premultiplied(const QColor& colour, double alpha) {
    return qPremultiply(qRgba(colour.red(), colour.green(), colour.blue(), static_cast<int>(255 * alpha)));
}

} // namespace fenceline::ui
