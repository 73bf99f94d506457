#include "ui/plot/marks.h"

#include "ui/document/document.h"
#include "ui/theme.h"

namespace fenceline::ui {

RowList refusedRows(const Document& document) {
    if (const Line* lit = document.lit())
        return document.violatorsOf(lit->constraint);
    return document.refined() ? document.refined()->outside : RowList();
}

std::vector<Marks> marksOf(const Document& document) {
    using enum Dot::Shape;
    const RowMarks& verdicts = document.data()->marks;
    const RowList& selected = document.focus().rows();
    // A ring leaves the colour of its row in sight.
    const bool isColoured = document.view().colouring != ViewState::Plain;
    return {{verdicts.excluded, colours::withAlpha(colours::quietText(), 0.7), 1.1, Ring},
            {except(verdicts.infeasible, verdicts.excluded), colours::infeasible(), 1.7, Cross},
            {document.result() ? document.result()->admitted : RowList(), colours::violation(), 2.4, Cross},
            {refusedRows(document), colours::violation(), isColoured ? 1.7 : 1.3, isColoured ? Ring : Disc},
            {selected, colours::selection(), selected.size() < 20 ? 2.6 : 1.6, Ring}};
}

void drawMarks(Raster& raster, std::span<const Marks> all, const Points& everyRow, const Viewport& viewport,
               const Projection& projection) {
    const RowPlacer place(everyRow, viewport, projection);
    const auto pixels = static_cast<std::size_t>(raster.image().width()) * raster.image().height();
    for (const auto& [rows, colour, size, shape] : all) {
        const Dot dot =
            Dot::forCrowd(std::max(rows.size(), everyRow.rows() / 50), size * raster.dotScale(), shape);
        const QRgb ink = premultiplied(colour, colour.alphaF());
        // More marks than these would only cover one another.
        const std::size_t enough = pixels / dot.parts.size() / 2;
        std::size_t seen = 0;
        for (std::size_t index = 0; index < rows.size(); index += 64)
            seen += raster.holds(place(rows[index])) ? 64 : 0;
        for (std::size_t index = 0; index < rows.size();
             index += seen / std::max<std::size_t>(enough, 4096) + 1) {
            Pixel pixel = place(rows[index]);
            pixel.depth = -INFINITY; // Marks must not hide in the cloud.
            raster.drawDot(pixel, dot, ink);
        }
    }
}

} // namespace fenceline::ui
