#include "ui/document/focus.h"

#include <utility>

namespace fenceline::ui {

std::optional<std::size_t> Focus::line() const {
    return lines_.empty() ? std::nullopt : std::optional(lines_.back());
}

void Focus::hover(std::optional<std::size_t> id) {
    if (std::exchange(hovered_, id) != id)
        Q_EMIT litChanged();
}

void Focus::selectLines(std::vector<std::size_t> ids) {
    if (ids == lines_)
        return;
    lines_ = std::move(ids);
    Q_EMIT linesChanged();
    Q_EMIT litChanged();
}

void Focus::setQuestion(std::optional<std::vector<double>> point) {
    question_ = std::move(point);
    Q_EMIT questionChanged();
}

void Focus::spotlight(std::optional<PlotPart> thing) {
    if (std::exchange(spotlit_, thing) != thing)
        Q_EMIT litChanged();
}

void Focus::setTool(Tool tool) {
    if (std::exchange(tool_, tool) != tool)
        Q_EMIT toolChanged();
}

void Focus::selectRows(RowList rows) {
    if (rows == rows_)
        return;
    rows_ = std::move(rows);
    Q_EMIT rowsChanged();
}

} // namespace fenceline::ui
