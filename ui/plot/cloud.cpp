#include "ui/plot/cloud.h"

#include "engine/base/parallel.h"
#include "ui/theme.h"

#include <numeric>

namespace fenceline::ui {
namespace {

float shadeOf(const RowLook& look, std::size_t row) {
    return look.shades.empty() ? 0.0F : look.shades[row];
}

float strengthOf(const RowLook& look, std::size_t row) {
    return look.strengths.empty() ? 255.0F : look.strengths[row];
}

/// Squares of the image, and what has fallen on each. The last takes the rows that are out of sight.
struct Spots {
    Spots(QSize image, int squareSide, const RowLook& look, bool hasDepths)
        : blends(look.labels.isEmpty()), size(image), side(squareSide), across(size.width() / side + 1),
          count(across * (size.height() / side + 1)), weights(count + 1),
          shades(look.shades.empty() ? 0 : count + 1), shaded(look.hasBlanks ? count + 1 : 0),
          depths(hasDepths ? count + 1 : 0, INFINITY) {}

    void add(std::size_t first, std::span<const Pixel> pixels, const RowLook& look) {
        // One short loop for each job, which the compiler can turn into vector code.
        std::array<int, RowPlacer::block> places{};
        const float perPixel = 1 / static_cast<float>(side);
        const auto width = static_cast<float>(size.width());
        const auto height = static_cast<float>(size.height());
        for (std::size_t offset = 0; offset < pixels.size(); ++offset) {
            const auto [x, y, depth] = pixels[offset];
            places[offset] = x >= 0 && y >= 0 && x < width && y < height
                                 ? static_cast<int>(y * perPixel) * across + static_cast<int>(x * perPixel)
                                 : count;
        }
        const auto weightOf = [&](std::size_t offset) {
            const float strength = strengthOf(look, first + offset) * (1 / 255.0F);
            return strength * strength;
        };
        for (std::size_t offset = 0; offset < pixels.size(); ++offset)
            weights[places[offset]] += weightOf(offset);
        for (std::size_t offset = 0; offset < (shades.empty() ? 0 : pixels.size()); ++offset) {
            if (!shaded.empty()) {
                if (look.shades[first + offset] == RowLook::blankShade)
                    continue;
                shaded[places[offset]] += weightOf(offset);
            }
            float& shade = shades[places[offset]];
            shade = blends ? shade + weightOf(offset) * shadeOf(look, first + offset)
                           : shadeOf(look, first + offset);
        }
        for (std::size_t offset = 0; offset < (depths.empty() ? 0 : pixels.size()); ++offset)
            depths[places[offset]] = std::min(depths[places[offset]], pixels[offset].depth);
    }

    void add(const Spots& other) {
        std::ranges::transform(weights, other.weights, weights.begin(), std::plus());
        std::ranges::transform(shaded, other.shaded, shaded.begin(), std::plus());
        for (std::size_t spot = 0; spot < shades.size(); ++spot)
            if (other.weights[spot] > 0)
                shades[spot] = other.shades[spot] + (blends ? shades[spot] : 0);
        std::ranges::transform(depths, other.depths, depths.begin(),
                               [](float one, float another) { return std::min(one, another); });
    }

    float shadeAt(std::size_t spot) const {
        const float weight = (shaded.empty() ? weights : shaded)[spot];
        if (weight == 0)
            return RowLook::blankShade;
        return shades.empty() ? 0 : std::min(shades[spot] / (blends ? weight : 1), 255.0F);
    }

    bool blends; ///< Otherwise a spot takes the shade of its last row, as dots would.
    QSize size;
    int side;
    int across;
    int count;
    std::vector<float> weights;
    std::vector<float> shades; ///< Weighted sums, if they blend.
    std::vector<float> shaded; ///< The weights of the rows that are on the ramp, if not all are.
    std::vector<float> depths; ///< Of the nearest.
};

} // namespace

Cloud::Cloud(const Points& points, const RowLook& look) : points_(points), look_(look) {
    for (std::size_t shade = 0; shade < inks_.size(); ++shade)
        inks_[shade] = look.colourOf(static_cast<std::uint8_t>(shade * RowLook::shadesPerLabel)).rgb();
}

QRgb Cloud::ink(float shade, float strength) const {
    return faded(inks_[static_cast<unsigned>(shade) / RowLook::shadesPerLabel],
                 static_cast<unsigned>(std::clamp(strength, 0.0F, 256.0F)));
}

void Cloud::draw(Raster& raster, const Viewport& viewport, const Projection& projection) const {
    const RowPlacer place(points_, viewport, projection);
    const std::vector<std::size_t> sample = points_.spread(2000);
    const auto seen =
        std::ranges::count_if(sample, [&](std::size_t row) { return raster.holds(place(row)); });
    const std::size_t count = points_.rows() * std::max<std::size_t>(seen, 1) / sample.size();
    const QSizeF size = raster.image().deviceIndependentSize();
    if (static_cast<double>(count) > std::max(size.width() * size.height() / 20, 500.0))
        drawDensity(raster, count, place);
    else
        drawDots(raster, count, place);
}

void Cloud::drawDots(Raster& raster, std::size_t count, const RowPlacer& place) const {
    const Dot dot = Dot::forCrowd(count, raster.dotScale());
    place.each(0, points_.rows(), [&](std::size_t first, std::span<const Pixel> pixels) {
        for (std::size_t offset = 0; offset < pixels.size(); ++offset) {
            if (!raster.holds(pixels[offset]))
                continue;
            const float haze = std::clamp(0.76F - 0.27F * pixels[offset].depth, 0.3F, 0.9F);
            raster.drawDot(pixels[offset], dot,
                           ink(shadeOf(look_, first + offset), haze * strengthOf(look_, first + offset)));
        }
    });
}

void Cloud::drawDensity(Raster& raster, std::size_t count, const RowPlacer& place) const {
    const QSize size = raster.image().size();
    const double room = static_cast<double>(size.width()) * size.height() / static_cast<double>(count);
    const int side =
        std::max(1, static_cast<int>(std::round(std::min(1.3 * std::sqrt(room), 3 * raster.dotScale()))));
    std::vector<std::optional<Spots>> halves(points_.rows() > 100'000 ? 2 : 1);
    parallelFor(halves.size(), [&](std::size_t half) {
        Spots& spots = halves[half].emplace(size, side, look_, place.hasDepth());
        place.each(
            half * points_.rows() / halves.size(), (half + 1) * points_.rows() / halves.size(),
            [&](std::size_t first, std::span<const Pixel> pixels) { spots.add(first, pixels, look_); });
    });
    Spots& spots = *halves.front();
    if (halves.size() > 1)
        spots.add(*halves.back());

    // On a logarithmic scale a lone row still shows beside the densest spot.
    const float top = std::log2(std::reduce(spots.weights.begin(), spots.weights.end() - 1, 4.0F,
                                            [](float one, float other) { return std::max(one, other); }));
    const float faintest = look_.shades.empty() ? 80 : 170;
    const auto strengthFor = [&](float weight) {
        return weight <= 1 ? faintest * std::sqrt(weight)
                           : faintest + (256 - faintest) * std::log2(weight) / top;
    };
    raster.fillSquares(side, [&](int line, std::span<QRgb> colours, std::span<float> depths) {
        for (std::size_t square = 0, index = static_cast<std::size_t>(line) * spots.across;
             square < colours.size(); ++square, ++index) {
            const float weight = spots.weights[index];
            if (weight == 0)
                continue;
            colours[square] = ink(spots.shadeAt(index), strengthFor(weight));
            depths[square] = spots.depths.empty() ? 0 : spots.depths[index];
        }
    });
}

} // namespace fenceline::ui
