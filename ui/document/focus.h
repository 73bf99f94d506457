#pragma once

#include "engine/data/row_list.h"
#include "ui/document/plot_part.h"

#include <QObject>

#include <optional>

namespace fenceline::ui {

enum class RowFilter : std::uint8_t {
    All,
    Outside,
    Breaking,
    Tight,
    Picked,
    Excluded,
    Restored,
    Infeasible,
    Admitted
};

/// What a drag on a plot does.
enum class Tool : std::uint8_t { Hand, Lasso, Paint, Erase, Start };

/// What the user is pointing at or has selected, in whichever view.
class Focus : public QObject {
    Q_OBJECT

public:
    /// Ids, with the latest last.
    const std::vector<std::size_t>& lines() const { return lines_; }
    std::optional<std::size_t> line() const;
    /// The line under the mouse, or else the selected one.
    std::optional<std::size_t> lit() const { return hovered_ ? hovered_ : line(); }
    void hover(std::optional<std::size_t> id);
    void selectLines(std::vector<std::size_t> ids);

    /// Rows of the table.
    const RowList& rows() const { return rows_; }
    void selectRows(RowList rows);

    /// The point that the user is being asked about.
    const std::optional<std::vector<double>>& question() const { return question_; }
    void setQuestion(std::optional<std::vector<double>> point);

    /// The plot dims all else.
    void spotlight(std::optional<PlotPart> thing);
    bool isSpotlit(PlotPart thing) const { return spotlit_ == thing; }
    /// The opacity to draw it with.
    double emphasis(PlotPart thing) const { return !spotlit_ || isSpotlit(thing) ? 1 : 0.18; }

    Tool tool() const { return tool_; }
    void setTool(Tool tool);

Q_SIGNALS:
    void toolChanged();
    void questionChanged();
    void linesChanged();
    void litChanged();
    void rowsChanged();
    /// One view asks for these to be brought into sight.
    void rowsWanted(fenceline::ui::RowFilter filter);
    void panelWanted(const QString& name);

private:
    std::optional<std::size_t> hovered_;
    std::vector<std::size_t> lines_;
    RowList rows_;
    std::optional<std::vector<double>> question_;
    std::optional<PlotPart> spotlit_;
    Tool tool_ = Tool::Hand;
};

} // namespace fenceline::ui
