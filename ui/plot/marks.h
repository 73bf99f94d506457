#pragma once

#include "engine/data/row_list.h"
#include "ui/plot/projection.h"

#include <QColor>

namespace fenceline::ui {

class Document;

/// Rows of the table that stand out from the cloud in one way.
struct Marks {
    RowList rows;
    QColor colour;
    double size = 1;
    Dot::Shape shape = Dot::Shape::Disc;

    bool operator==(const Marks&) const = default;
};

/// The rows of the table that the lit line, or else a refined result, leaves out.
RowList refusedRows(const Document& document);

/// The excluded rows, the infeasible, the refused and the selected.
std::vector<Marks> marksOf(const Document& document);

/// `everyRow` has all rows of the table.
void drawMarks(Raster& raster, std::span<const Marks> all, const Points& everyRow, const Viewport& viewport,
               const Projection& projection);

} // namespace fenceline::ui
