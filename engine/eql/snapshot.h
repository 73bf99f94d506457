#pragma once

#include "engine/eql/network.h"
#include "engine/model/constraint.h"
#include "engine/options.h"

#include <functional>
#include <memory>
#include <vector>

namespace fenceline {

struct Material;

/// The terms of the loss, each already multiplied by its weight.
struct LossTerms {
    double mean = 0;
    double border = 0;
    double anchor = 0;
    double penalty = 0;

    double total() const { return mean + border + anchor + penalty; }
};

enum class Stage : std::uint8_t {
    Training,
    Seating,
    Choosing,
    Centring,
    Searching,
    Snapping,
    Rules,
    Curves,
    Proving,
    Regions
};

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
    std::vector<LossTerms> losses; ///< Indexed by line id; empty after training.
    std::vector<Network> networks; ///< Likewise.
    std::shared_ptr<const Material> material;
};

/// Called on the learning thread after every step. It may block, to pace or pause the learner, and returns
/// the tuning for the next step.
using Observer = std::function<Tuning(std::shared_ptr<const Snapshot>)>;

} // namespace fenceline
