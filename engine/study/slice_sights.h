#pragma once

#include "engine/measure/row_tests.h"

namespace fenceline {

/// How one slice of a rule over arrays fares in one row. The rule must outlive it.
struct SliceSight {
    const IndexedRule::Slice* slice = nullptr;
    bool isBroken = false;
    std::optional<double> value; ///< Of the sum or count that it bounds.
    RowList idle;                ///< Its cells that add nothing to that.
};

std::vector<SliceSight> sightsOf(const IndexedRule& rule, const CodedTable& table, std::size_t row);

} // namespace fenceline
