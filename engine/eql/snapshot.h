#pragma once

#include "engine/eql/network.h"
#include "engine/model/constraint.h"
#include "engine/options/options.h"

#include <array>
#include <functional>
#include <memory>
#include <vector>

namespace fenceline {

struct TrainingRows;

/// The terms of the loss, each already multiplied by its weight.
struct LossTerms {
    double mean = 0;
    double border = 0;
    double anchor = 0;
    double penalty = 0;

    double total() const { return mean + border + anchor + penalty; }
};

/// What a head feels in one epoch of training together, before the alphas weigh it.
struct HeadState {
    std::array<double, 3> unweighted{};
    std::array<Affine, 3> pulls;     ///< Each term's gradient with respect to the error, on the inputs.
    std::vector<std::size_t> border; ///< Rows of the table, the anchor first. Empty while it is retired.
    std::size_t age = 0;             ///< Epochs since it last started.
    double travel = 0;               ///< See Head.
};

/// One of the points that wander through the heads' region.
struct Probe {
    static constexpr std::size_t mostColumns = 3;

    std::array<double, mostColumns> cells{};
    std::size_t owner = 0; ///< The id of the line that it is nearest to breaking.
};

enum class Stage : std::uint8_t {
    Training,
    Resting,
    Snapping,
    Choosing,
    Rules,
    Curves,
    Trying,
    Proving,
    Regions
};

/// A network's line has its index as id. All other lines have ids from here on.
inline constexpr std::size_t mostNetworks = 4096;

/// A candidate constraint. It keeps its id from one snapshot to the next.
struct Line {
    std::size_t id = 0;
    Constraint constraint;
    bool isFading = false; ///< It was dropped in this step.
};

/// What the learner holds at one moment, in the user's columns and units.
struct Snapshot {
    Stage stage = Stage::Training;
    std::size_t epoch = 0;
    std::vector<Line> lines;
    std::vector<LossTerms> losses; ///< One for each network; empty after training.
    std::vector<Network> networks; ///< Likewise.
    std::vector<std::shared_ptr<const TrainingRows>> trainingRows; ///< Likewise.
    std::vector<HeadState> headStates;                             ///< Likewise, but only for heads.
    std::vector<Probe> probes; ///< Only where one plot can show all columns.
    std::size_t lastEpoch = 0; ///< As planned so far. Endless training passes it.
    Tuning tuning;             ///< What this epoch was trained with.
};

/// Called on the learning thread after every step. It may block, to pace or pause the learner, and returns
/// the tuning for the next step.
using Observer = std::function<Tuning(std::shared_ptr<const Snapshot>)>;

/// What the learner was doing, for a line of progress.
std::string stepText(const Snapshot& snapshot);

} // namespace fenceline
