#pragma once

#include "engine/data/row_list.h"
#include "engine/eql/snapshot.h"

#include <array>

namespace fenceline {

/// One term's gradient, as a force on the line. With respect to the error's offset and slope, the gradient is
/// force * (1, point), once the point is mapped onto the inputs.
struct Pull {
    double force = 0;          ///< Positive moves the line outward.
    std::vector<double> point; ///< In the user's columns.
};

/// What the loss makes of one network. The three terms are the mean error, the border and the anchor.
struct Explanation {
    LossTerms terms;
    std::array<double, 3> unweighted{};
    std::array<Pull, 3> pulls; ///< Only a plain network's gradient is such a force. For others they are 0.
    RowList border;            ///< Rows of the table, as is the anchor. In a large one, those of a sample.
    std::size_t anchor = 0;
};

/// Takes a snapshot of the training that still has its networks.
Explanation explain(const Snapshot& snapshot, std::size_t network, const Tuning& tuning);

/// A network's f on the table's columns. Nothing unless it is a weighted sum of its inputs.
std::optional<Argument> functionOf(const Snapshot& snapshot, std::size_t network);

} // namespace fenceline
