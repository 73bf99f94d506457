#pragma once

#include "engine/model/form.h"

namespace fenceline {

struct RankedRow {
    double height = 0;
    std::size_t row = 0;
};

/// Highest first, and equal ones by their row.
void sortByHeight(std::vector<RankedRow>& rows);
std::vector<double> heightsOf(std::span<const RankedRow> ranking);

/// Gathers the highest of the rows that it is offered.
class TopRows {
public:
    TopRows(std::size_t places, double floor) : places_(places), floor_(floor) { rows_.reserve(capacity()); }

    /// No row that is this low can get a place any more.
    double floor() const { return floor_; }
    void offer(double height, std::size_t row) {
        if (height > floor_)
            rows_.push_back({height, row});
        if (rows_.size() >= capacity())
            trim();
    }
    /// Highest first.
    std::vector<RankedRow> ranking() &&;

private:
    std::size_t capacity() const { return 3 * places_ + 16; }
    void trim();

    std::size_t places_;
    double floor_;
    std::vector<RankedRow> rows_;
};

} // namespace fenceline
