#pragma once

#include "ui/plot/projection.h"
#include "ui/plot/row_look.h"

namespace fenceline::ui {

/// Draws every row as a dot or, where too many are in sight for that, shades each spot by how many fall on
/// it. It takes the theme's colours when it is made, so that any thread may then draw.
class Cloud {
public:
    Cloud(const Points& points, const RowLook& look);

    void draw(Raster& raster, const Viewport& viewport, const Projection& projection) const;

private:
    /// Takes a place on the ramp and a strength, both out of 255.
    QRgb ink(float shade, float strength) const;
    void drawDots(Raster& raster, std::size_t count, const RowPlacer& place) const;
    void drawDensity(Raster& raster, std::size_t count, const RowPlacer& place) const;

    const Points& points_;
    const RowLook& look_;
    std::array<QRgb, 32> inks_{};
};

} // namespace fenceline::ui
