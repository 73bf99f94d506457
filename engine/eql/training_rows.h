#pragma once

#include "engine/data/points.h"
#include "engine/eql/loss.h"

namespace fenceline {

/// How one column of the user's, or a unit that a head has gained, becomes an input of the networks: (x -
/// origin) * scale.
struct Input {
    std::size_t column = 0;
    double origin = 0;
    double scale = 1;
    std::shared_ptr<const Curve> curve; ///< As in a Term.

    Term times(double coefficient) const { return {column, coefficient, curve}; }
};

/// What the networks of one run train on.
struct TrainingRows {
    /// All rows if none are listed.
    TrainingRows(Points source, std::vector<Input> mapping, std::vector<std::size_t> listed,
                 Direction wanted);

    /// The same, on at most this many of its rows.
    TrainingRows thinned(std::size_t most) const;

    /// The sign of the error for this network: see Loss.
    double sign(std::size_t network) const;
    std::size_t tableRow(std::size_t place) const {
        return points.tableRow(rows.empty() ? place : rows[place]);
    }
    bool hasColumnsOf(std::span<const Input> others) const {
        return std::ranges::equal(inputs, others, {}, &Input::column, &Input::column);
    }
    /// How far a point is past the side, on the inputs, with a slope of length 1. Nothing if no input moves
    /// it.
    std::optional<Affine> excessOver(const HalfSpace& side) const;

    Points points;
    std::vector<Input> inputs;
    std::vector<std::size_t> rows;
    Direction direction;
    TrainingSet set;
};

} // namespace fenceline
