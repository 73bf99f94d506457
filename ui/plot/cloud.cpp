#include "ui/plot/cloud.h"

#include "engine/model/exact.h"
#include "ui/document/document.h"
#include "ui/theme.h"

namespace fenceline::ui {
namespace {

/// Colours by a row's place on the ramp and its strength, both out of 255.
class Inks {
public:
    explicit Inks(const RowLook& look) {
        for (std::size_t shade = 0; shade < solid_.size(); ++shade)
            solid_[shade] =
                (look.shades.empty() ? colours::point() : colours::ramp(static_cast<double>(shade) / 31))
                    .rgb();
    }

    QRgb operator()(float shade, float strength) const {
        return faded(solid_[static_cast<std::size_t>(shade) / 8],
                     static_cast<unsigned>(std::clamp(strength, 0.0F, 256.0F)));
    }

private:
    std::array<QRgb, 32> solid_{};
};

float shadeOf(const RowLook& look, std::size_t row) {
    return look.shades.empty() ? 0.0F : look.shades[row];
}

float strengthOf(const RowLook& look, std::size_t row) {
    return look.strengths.empty() ? 255.0F : look.strengths[row];
}

/// Dots shrink with their plot.
double dotScale(const Raster& raster) {
    const QSizeF size = raster.image().deviceIndependentSize();
    return raster.image().devicePixelRatio() *
           std::min(1.0, 0.16 + std::min(size.width(), size.height()) / 330);
}

std::size_t rowsInSight(const Raster& raster, const Points& points, const Viewport& viewport,
                        const Projection& projection) {
    const std::vector<std::size_t> sample = points.spread(2000);
    const auto seen = std::ranges::count_if(
        sample, [&](std::size_t row) { return raster.holds(projection(placeRow(points, viewport, row))); });
    return points.rows() * std::max<std::size_t>(seen, 1) / sample.size();
}

void drawDots(Raster& raster, std::size_t count, const Points& points, const RowLook& look,
              const Viewport& viewport, const Projection& projection) {
    const Inks ink(look);
    const Dot dot = Dot::forCrowd(count, dotScale(raster));
    placeRows(points, viewport, projection, [&](std::size_t first, std::span<const Pixel> pixels) {
        for (std::size_t offset = 0; offset < pixels.size(); ++offset) {
            const float haze = std::clamp(0.76F - 0.27F * pixels[offset].depth, 0.3F, 0.9F);
            raster.drawDot(pixels[offset], dot,
                           ink(shadeOf(look, first + offset), haze * strengthOf(look, first + offset)));
        }
    });
}

void drawDensity(Raster& raster, std::size_t count, const Points& points, const RowLook& look,
                 const Viewport& viewport, const Projection& projection) {
    struct Spot {
        float weight = 0;
        float shade = 0;
        float depth = INFINITY;
    };
    const QSize size = raster.image().size();
    const double room = static_cast<double>(size.width()) * size.height() / static_cast<double>(count);
    const int side =
        std::max(1, static_cast<int>(std::round(std::min(1.3 * std::sqrt(room), 3 * dotScale(raster)))));
    const int across = size.width() / side + 1;
    const float perPixel = 1 / static_cast<float>(side);
    std::vector<Spot> spots(static_cast<std::size_t>(across) * (size.height() / side + 1));
    placeRows(points, viewport, projection, [&](std::size_t first, std::span<const Pixel> pixels) {
        for (std::size_t offset = 0; offset < pixels.size(); ++offset) {
            const Pixel pixel = pixels[offset];
            if (!raster.holds(pixel))
                continue;
            Spot& spot =
                spots[static_cast<int>(pixel.y * perPixel) * across + static_cast<int>(pixel.x * perPixel)];
            const float weight = strengthOf(look, first + offset) / 255;
            spot = {spot.weight + weight * weight,
                    spot.shade + weight * weight * shadeOf(look, first + offset),
                    std::min(spot.depth, pixel.depth)};
        }
    });

    // On a logarithmic scale a lone row still shows beside the densest spot.
    const Inks ink(look);
    const float top = std::log2(std::max(std::ranges::max(spots, {}, &Spot::weight).weight, 4.0F));
    const float faintest = look.shades.empty() ? 80 : 170;
    for (int index = 0; index < std::ssize(spots); ++index) {
        const Spot& spot = spots[index];
        if (spot.weight == 0)
            continue;
        const float strength = spot.weight <= 1 ? faintest * std::sqrt(spot.weight)
                                                : std::lerp(faintest, 256.0F, std::log2(spot.weight) / top);
        raster.fillSquare({index % across * side, index / across * side}, side, spot.depth,
                          ink(std::min(spot.shade / spot.weight, 255.0F), strength));
    }
}

} // namespace

void drawCloud(Raster& raster, const Points& points, const RowLook& look, const Viewport& viewport,
               const Projection& projection) {
    const std::size_t count = rowsInSight(raster, points, viewport, projection);
    const QSizeF size = raster.image().deviceIndependentSize();
    const bool isDense = static_cast<double>(count) > std::max(size.width() * size.height() / 20, 500.0);
    (isDense ? drawDensity : drawDots)(raster, count, points, look, viewport, projection);
}

RowList refusedRows(const Document& document) {
    const Points& points = document.data()->points;
    if (const Line* lit = document.lit(); lit != nullptr && lit->constraint.region > 0)
        return document.result()
                   ? shared(document.rowsOf(lit->constraint).breaking, document.result()->outside)
                   : RowList();
    if (const Line* lit = document.lit())
        return document.result() ? document.rowsOf(lit->constraint).breaking
                                 : points.tableRows(violators(lit->constraint, points));
    return document.refined() ? document.refined()->outside : RowList();
}

void drawMarkedRows(Raster& raster, const Document& document, const Viewport& viewport,
                    const Projection& projection) {
    const Data& data = *document.data();
    const auto mark = [&](const RowList& rows, const QColor& colour, double size, Dot::Shape shape) {
        const Dot dot =
            Dot::forCrowd(std::max(rows.size(), data.points.rows() / 50), size * dotScale(raster), shape);
        for (const std::size_t row : rows) {
            Pixel pixel = projection(placeRow(data.everyRow, viewport, row));
            pixel.depth = -INFINITY; // Marks must not hide in the cloud.
            raster.drawDot(pixel, dot, premultiplied(colour, colour.alphaF()));
        }
    };
    mark(data.marks.excluded, colours::withAlpha(colours::quietText(), 0.7), 1.1, Dot::Shape::Ring);
    mark(except(data.marks.infeasible, data.marks.excluded), colours::infeasible(), 1.7, Dot::Shape::Cross);
    mark(document.result() ? document.result()->admitted : RowList(), colours::violation(), 2.4,
         Dot::Shape::Cross);
    // A ring leaves the colour of its row in sight.
    const bool isColoured = document.view().colouring != ViewState::Plain;
    mark(refusedRows(document), colours::violation(), isColoured ? 1.7 : 1.3,
         isColoured ? Dot::Shape::Ring : Dot::Shape::Disc);
    mark(document.focus().rows(), colours::selection(), document.focus().rows().size() < 20 ? 2.6 : 1.6,
         Dot::Shape::Ring);
}

} // namespace fenceline::ui
