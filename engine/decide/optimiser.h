#pragma once

#include "engine/decide/array_program.h"

namespace fenceline {

/// Of a band, only the nearer end binds.
inline bool isNearerLowerEnd(const Constraint& constraint, const std::vector<double>& point) {
    const double value = valueAt(constraint.form, point);
    return value - constraint.lower < constraint.upper - value;
}

/// Finds a result's optimum under one set of limits after another.
class Optimiser {
public:
    /// The result must outlive it.
    explicit Optimiser(const Result& result);

    /// The conditions on numbers, and then the constraints.
    std::vector<Finding> limits() const;
    /// The places in the answer's `binding` are among these limits.
    Answer solve(std::span<const Finding> limits, double leeway);
    /// Fills in the nearest blend of an answer that is none itself.
    void measure(Answer& answer);

    const ArrayProgram* arrays() const { return arrays_ ? &*arrays_ : nullptr; }

private:
    std::optional<std::size_t> bestRowWithin(std::span<const Constraint> constraints) const;
    Blend bestBlend(const RowList& rows, std::span<const Constraint> constraints, const Leeway& leeway,
                    std::optional<std::size_t> start);
    Answer amongRows(std::span<const Constraint> constraints, double leeway, std::optional<std::size_t> best);
    Answer atCorner(std::span<const Constraint> constraints, std::optional<std::size_t> best) const;
    Answer overArrays(std::span<const Constraint> constraints, std::optional<std::size_t> best) const;
    std::vector<const Finding*> brokenLaws(const std::vector<double>& point, CellsOfRow cells,
                                           std::size_t like) const;
    void describe(Answer& answer) const;
    bool agree(std::size_t column, std::size_t one, std::size_t other) const;
    std::optional<std::size_t> columnToHold(std::span<const Finding* const> broken,
                                            std::span<const Share> shares, const RowList& held) const;

    const Result& result_;
    const Points& points_;
    Objective objective_;
    Form raised_;
    std::vector<const Finding*> laws_; ///< With the conditions that are no bounds.
    bool supposesLaws_ = false;
    bool narrowsNumbers_ =
        false;        ///< Rows that a blend could use have to keep a condition on numbers themselves.
    RowList rows_;    ///< Of the points: those that may be blended.
    RowList columns_; ///< In which all of those have a number.
    std::map<RowList, Hull> hulls_;
    std::optional<ArrayProgram> arrays_;
};

} // namespace fenceline
