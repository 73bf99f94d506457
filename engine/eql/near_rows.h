#pragma once

#include "engine/eql/kernels.h"

#include <cstdint>

namespace fenceline {

/// The rows near a line's border. While the line turns only a little, no other row can enter the border, so
/// an epoch reads these alone.
class NearRows {
public:
    /// Takes about three times as many rows as the border has.
    NearRows(const Batch& all, const Affine& error, std::size_t count);

    /// As measureBorder() on all rows. Returns false if the line has turned too far to be sure of that.
    bool measure(const Affine& error, std::size_t count, Border& border) const;

private:
    /// No row that was left out has a larger error.
    double boundOfRest(const Affine& error) const;

    std::vector<double> slope_;
    double level_ = 0; ///< The rows that were left out are no higher along that slope.
    std::vector<std::pair<double, double>> ranges_;
    std::vector<std::uint32_t> places_; ///< Among all rows.
    Batch batch_{0, 0};
};

} // namespace fenceline
