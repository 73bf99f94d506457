#pragma once

#include "engine/data/table.h"
#include "engine/geometry/curve_fit.h"
#include "engine/options/options.h"

namespace fenceline {

/// primitive(scale * column + shift)
struct InnerFunction {
    /// Nothing for a power product, nor for a plain log(x) or sqrt(x), which have no inner weights to fit.
    static std::optional<InnerFunction> of(const Form& feature);

    Form feature() const;
    /// With another scale, and the same value at this point.
    InnerFunction rescaled(double next, double pivot) const {
        return {primitive, column, next, shift + (scale - next) * pivot};
    }
    // Where a weight is not free, the outer coefficient does its work.
    bool hasFreeScale() const { return !isPartial(primitive); }
    bool hasFreeShift() const { return primitive != Primitive::Exp; }

    Primitive primitive;
    std::size_t column;
    double scale;
    double shift;
};

inline bool hasInnerWeights(const Form& feature) {
    return InnerFunction::of(feature).has_value();
}

/// The curved terms that a head may gain and a law may have: power products of some columns, and functions of
/// one.
class Units {
public:
    /// An exponent for each of the columns.
    using Powers = std::vector<int>;

    struct Column {
        std::size_t index = 0;
        Extent extent;
        double grain = 0;         ///< The step between the values that its cells can have.
        bool isContinuous = true; ///< A curve could thread between the few values of any other.
    };

    Units(std::vector<Column> columns, const Options& options);

    const Columns& columns() const { return indices_; }
    const Extent& extentOf(std::size_t column) const { return columns_[placeOf(column)].extent; }
    /// Moves probes to values that cells can have, since a curve earns nothing for what lies between those.
    void roundCells(PointSet& probes) const;

    bool allows(const Powers& powers) const;
    Form productOf(const Powers& powers) const;
    /// Nothing for a function.
    std::optional<Powers> powersOf(const Form& feature) const;
    /// What is raised to a power: the column, less a round number if its rows lie far from 0.
    const Argument& baseOf(std::size_t place) const { return bases_[place]; }
    std::size_t placeOf(std::size_t column) const {
        return std::ranges::find(indices_, column) - indices_.begin();
    }

    // These leave out what is not allowed.
    Features powers(std::span<const std::size_t> columns, int exponent) const;
    Features products(std::span<const std::size_t> columns) const;
    /// The logarithm or the root of each.
    Features plain(Primitive primitive, std::span<const std::size_t> columns) const;
    /// Each with a spread of inner weights. A wave comes as two that are a quarter apart, and add up to any
    /// phase.
    std::vector<Features> functionsOf(std::size_t column) const;

    /// In nats, of naming one.
    double priceOf(const Powers& powers) const;
    /// Of a bound on them, with its numbers.
    double priceOf(const Features& features, std::size_t rows) const;

private:
    bool keepsFromZero(std::size_t place) const {
        return columns_[place].extent.min > 0 && bases_[place].offset == 0;
    }

    std::vector<Column> columns_;
    Columns indices_;
    std::vector<Argument> bases_;
    Options options_;
};

/// The first, and those of the others that are new.
Features joined(Features features, const Features& more);

} // namespace fenceline
