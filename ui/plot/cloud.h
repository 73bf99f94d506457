#pragma once

#include "engine/data/row_list.h"
#include "ui/plot/projection.h"
#include "ui/plot/row_look.h"

namespace fenceline::ui {

class Document;

/// Draws every row as a dot or, where too many are in sight for that, shades each spot by how many fall on
/// it.
void drawCloud(Raster& raster, const Points& points, const RowLook& look, const Viewport& viewport,
               const Projection& projection);

/// The rows of the table that the lit line, or else a refined result, leaves out.
RowList refusedRows(const Document& document);

/// Marks the excluded rows, the refused ones and the selected ones.
void drawMarkedRows(Raster& raster, const Document& document, const Viewport& viewport,
                    const Projection& projection);

} // namespace fenceline::ui
