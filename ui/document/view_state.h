#pragma once

#include "engine/data/points.h"

#include <QVariantMap>

namespace fenceline::ui {

struct Data;

/// The most columns that a view lays out side by side.
inline constexpr std::size_t mostColumnsInSight = 64;

/// How the user looks at the data. It is saved, but is no step to undo.
struct ViewState {
    enum class Mode : std::uint8_t { Flat, Solid, Pairs };
    /// Values from FirstColumn on colour by one of the data's colourings.
    enum Colouring : int { Plain, Slack, FirstColumn };

    Mode mode = Mode::Flat;
    std::vector<std::size_t> columns; ///< Up to three of the plotted ones; a flat plot shows the first two.
    std::optional<Constraint> edgeOn; ///< A flat plot shows this in their place.
    bool isSlice = false;
    std::vector<double> anchor; ///< The point that a slice passes through.
    int colouring = Plain;
    bool showsHeads = true; ///< The outline of their region, beside a refined result.
    bool showsTruth = true;
    bool showsArrays = true; ///< In place of a plot, if there are any.
    bool showsProbes = true;
    bool shadesFunction = false; ///< The selected network's f.
    bool showsLegend = false;
    bool showsOneLine = false; ///< The lit one, if there is one.
    bool hasEqualScales = false;

    static bool offers(Mode mode, const Data& data);
    static ViewState initial(const Data& data);
    /// Whatever the map lacks, or has wrong, is as in the initial view.
    static ViewState read(const QVariantMap& map, const Data& data);
    void write(QVariantMap& map, const Points& points) const;

    /// The same view of another choice of columns, as far as that goes.
    ViewState carried(const Data& from, const Data& to) const;

    /// None for pairs or edge-on.
    std::vector<std::size_t> shownColumns() const;
    /// Where the pairs start among this many columns: at the first axis, unless that leaves room unused.
    std::size_t firstPaired(std::size_t width) const;
    /// An axis that had the column takes this one's.
    void setAxis(std::size_t axis, std::size_t column);
    /// To where the constraint is best seen: its own columns or, for a straight one on more than three,
    /// edge-on.
    void turnTo(const Constraint& constraint);

    bool operator==(const ViewState&) const = default;
};

QVariantList variantList(const auto& numbers) {
    QVariantList list;
    for (const auto number : numbers)
        list.append(static_cast<double>(number));
    return list;
}

} // namespace fenceline::ui
