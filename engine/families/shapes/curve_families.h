#pragma once

#include "engine/data/table.h"
#include "engine/options/options.h"

namespace fenceline {

/// Features whose weighted sums are curves of one sort.
struct Family {
    Primitive primitive = Primitive::Square;
    std::vector<Form> features; ///< The columns themselves, then the curves.
};

/// Conics, and one column against a function of the other. Each function is tried with a spread of inner
/// weights.
std::vector<Family> familiesOnPair(std::size_t first, std::size_t second, const Options& options,
                                   std::span<const Extent> extents);

/// Quadrics on more than two columns.
std::vector<Family> familiesOnAll(std::span<const std::size_t> columns, const Options& options,
                                  std::span<const Extent> extents);

/// primitive(scale * column + shift)
Form functionOf(Primitive primitive, std::size_t column, double scale, double shift);

} // namespace fenceline
