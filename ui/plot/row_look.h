#pragma once

#include "engine/data/points.h"

#include <QColor>
#include <QStringList>

class QPainter;
class QPointF;

namespace fenceline::ui {

class Document;

/// What decides each row's colour and strength.
struct RowStyle {
    std::optional<std::size_t> column; ///< Of the table.
    std::vector<Constraint> slackOf; ///< With several, a row's least slack, as a share of each one's spread.
    std::vector<std::pair<std::size_t, double>>
        slice; ///< The hidden columns, with the values that the slice holds them at.

    bool operator==(const RowStyle&) const = default;
};

/// The colours that the document's view asks for.
RowStyle colouringOf(const Document& document);

struct RowLook {
    RowLook() = default;
    RowLook(const Points& points, const Table& table, const RowStyle& style);

    /// Its top right corner goes at the point.
    void drawLegend(QPainter& painter, QPointF corner) const;

    QColor colourOf(std::uint8_t shade) const;

    std::vector<std::uint8_t> shades;    ///< Places on the colour ramp; empty for plain rows.
    std::vector<std::uint8_t> strengths; ///< Lower with distance from a slice; empty without one.
    QString title;
    double low = 0;
    double high = 0;
    /// Shades then stand for these, `shadesPerLabel` apart, and must not be blended.
    QStringList labels;
    static constexpr std::uint8_t shadesPerLabel = 8;
    /// Past the end of the ramp, for rows that lack the cells which would place them on it.
    static constexpr std::uint8_t blankShade = 248;
    bool hasBlanks = false;

private:
    void shadeByLabels(const Points& points, const Column& column);
    void drawLabelLegend(QPainter& painter, QPointF corner) const;

    std::size_t ownColours_ = 0; ///< The labels after these are grey.
};

} // namespace fenceline::ui
