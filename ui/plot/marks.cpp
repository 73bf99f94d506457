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
    const RowMarks& infeasible = document.data()->marks;
    const RowList& selected = document.focus().rows();
    // A ring leaves the colour of its row in sight.
    const bool isColoured = document.view().colouring != ViewState::Plain;
    return {{infeasible.excluded, colours::withAlpha(colours::quietText(), 0.7), 1.1, Ring},
            {except(infeasible.infeasible, infeasible.excluded), colours::infeasible(), 1.7, Cross},
            {document.result() ? document.result()->labels.admitted : RowList(), colours::violation(), 2.4,
             Cross},
            {refusedRows(document), colours::violation(), isColoured ? 1.7 : 1.3, isColoured ? Ring : Disc},
            {selected, colours::selection(), selected.size() < 20 ? 2.6 : 1.6, Ring}};
}

void drawMarks(Raster& raster, std::span<const Marks> all, const Points& everyRow, const Viewport& viewport,
               const Projection& projection) {
    const RowPlacer place(everyRow, viewport, projection);
    const auto width = static_cast<std::size_t>(raster.image().width());
    for (const auto& [rows, colour, size, shape] : all) {
        const Dot dot =
            Dot::forCrowd(std::max(rows.size(), everyRow.rows() / 50), size * raster.dotScale(), shape);
        const QRgb ink = premultiplied(colour, colour.alphaF());
        std::vector<bool> isMarked(rows.empty() ? 0 : width * raster.image().height());
        for (const std::size_t row : rows) {
            const auto [x, y, depth] = place(row);
            if (!raster.holds({x, y}))
                continue;
            if (auto spot = isMarked[static_cast<int>(y) * width + static_cast<int>(x)]; !spot) {
                spot = true;
                raster.drawDot({x, y, -INFINITY}, dot, ink); // Marks must not hide in the cloud.
            }
        }
    }
}

} // namespace fenceline::ui
