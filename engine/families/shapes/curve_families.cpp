#include "engine/families/shapes/curve_families.h"

#include "engine/measure/effort.h"
#include "engine/measure/thresholds.h"
#include "engine/model/number.h"

#include <numbers>

namespace fenceline {
namespace {

/// Far from 0, a square is all but a straight line, so it is taken about a round number among the rows.
Argument about(std::size_t column, std::span<const Extent> extents) {
    const Extent& extent = extents[column];
    return {{{column, 1}},
            std::abs(extent.mean) > threshold::farFromZero * extent.span()
                ? -roundTo(extent.mean, decade(extent.span()))
                : 0};
}

Family quadric(std::span<const std::size_t> columns, bool hasSquares, bool hasProducts,
               std::span<const Extent> extents) {
    Family family{hasProducts ? Primitive::Product : Primitive::Square};
    for (const std::size_t column : columns)
        family.features.push_back({{column, 1}});
    for (const std::size_t column : columns)
        for (const std::size_t other : columns)
            if (column == other && hasSquares)
                family.features.push_back({curvedTerm({Primitive::Square, about(column, extents)})});
            else if (column < other && hasProducts)
                family.features.push_back(
                    {curvedTerm({Primitive::Product, about(column, extents), about(other, extents)})});
    return family;
}

struct Inner {
    double scale = 1;
    double shift = 0;
};

std::vector<Inner> innerWeights(Primitive primitive, const Extent& extent) {
    const double span = extent.span();
    std::vector<Inner> all;
    const auto centredAt = [&](double scale, double centre) { all.push_back({scale, -scale * centre}); };
    if (primitive == Primitive::Sin)
        for (int quarters = 2; quarters <= effort::mostQuarterWaves; ++quarters)
            centredAt(quarters * std::numbers::pi / 2 / span, extent.mean);
    if (primitive == Primitive::Exp)
        for (const double growth : {-8, -4, -2, 2, 4, 8})
            centredAt(growth / span, extent.mean);
    if (primitive == Primitive::Sigmoid)
        for (const double steepness : {6, 16})
            for (const double place : {0.3, 0.5, 0.7})
                centredAt(steepness / span, extent.min + place * span);
    if (isPartial(primitive) && (extent.min >= 0 || extent.max <= 0))
        centredAt(extent.min >= 0 || primitive == Primitive::Reciprocal ? 1 : -1, 0);
    if (isPartial(primitive)) {
        centredAt(1, extent.min - span / 8);
        centredAt(-1, extent.max + span / 8);
    }
    return all;
}

} // namespace

Form functionOf(Primitive primitive, std::size_t column, double scale, double shift) {
    return {curvedTerm({primitive, {{{column, scale}}, shift + 0.0}})};
}

std::vector<Family> familiesOnPair(std::size_t first, std::size_t second, const Options& options,
                                   std::span<const Extent> extents) {
    std::vector<Family> all = familiesOnAll(std::array{first, second}, options, extents);
    for (const Primitive primitive : options.primitiveList())
        for (const std::size_t column : {first, second}) {
            if (primitive <= Primitive::Product)
                continue;
            for (const auto [scale, shift] : innerWeights(primitive, extents[column])) {
                all.push_back(
                    {primitive, {{{first, 1}}, {{second, 1}}, functionOf(primitive, column, scale, shift)}});
                // Two waves a quarter apart add up to one of any phase.
                if (primitive == Primitive::Sin)
                    all.back().features.push_back(
                        functionOf(primitive, column, scale, shift + std::numbers::pi / 2));
            }
        }
    return all;
}

std::vector<Family> familiesOnAll(std::span<const std::size_t> columns, const Options& options,
                                  std::span<const Extent> extents) {
    const bool squares = options.allows(Primitive::Square) && columns.size() <= effort::mostSquaredColumns;
    const bool products =
        options.allows(Primitive::Product) && columns.size() <= effort::mostMultipliedColumns;
    std::vector<Family> all;
    for (const auto& [hasSquares, hasProducts] : {std::pair{true, false}, {false, true}, {true, true}})
        if ((squares || !hasSquares) && (products || !hasProducts))
            all.push_back(quadric(columns, hasSquares, hasProducts, extents));
    return all;
}

} // namespace fenceline
