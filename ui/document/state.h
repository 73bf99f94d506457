#pragma once

#include "engine/data/points.h"
#include "engine/result.h"
#include "engine/snapshot.h"
#include "ui/document/source.h"

#include <set>

namespace fenceline::ui {

/// A table and the columns chosen from it.
struct Data {
    Source source;
    std::shared_ptr<const Table> table;
    std::vector<std::size_t> columns;
    Points points{table, columns};
};

/// Snapshots of the training, evenly spaced and at most a few hundred.
using History = std::vector<std::shared_ptr<const Snapshot>>;

/// Everything that undo restores. Its parts are immutable and shared, so a copy is cheap.
struct State {
    std::shared_ptr<const Data> data;
    Options options;
    std::shared_ptr<const Result> result;
    History history;
    std::set<std::size_t> switchedOff; ///< Line ids.
};

} // namespace fenceline::ui
