#pragma once

#include "engine/data/row_list.h"
#include "ui/plot/navigable.h"

#include <QPainterPath>

// What lies under the mouse. Rows are those of the table, and may be excluded ones.

namespace fenceline::ui {

inline constexpr double pickingReach = 6;

std::optional<Stroke> lineAt(Navigable& plot, QPointF position);
/// The nearest face of a solid.
std::optional<Stroke> faceAt(Navigable& plot, QPointF position);
std::optional<std::size_t> rowAt(const Data& data, const Navigable& plot, QPointF position);
RowList rowsWithin(const Data& data, const Navigable& plot, const QPainterPath& outline);

} // namespace fenceline::ui
