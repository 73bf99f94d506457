#pragma once

#include "engine/solve/array_program.h"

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

    /// For an answer that rests mostly on one row, the rows that are most like that.
    std::optional<Reliance> reliance(const Answer& answer) const;

    const ArrayProgram* arrays() const { return arrays_ ? &*arrays_ : nullptr; }

private:
    struct Search;
    using Status = Solution::Status;

    static std::vector<Constraint> constraintsOf(std::span<const Finding> limits);
    /// Rows of different regions are never blended.
    RowList rowsIn(std::span<const Constraint> piece, RowList rows) const;
    void chooseBlendedColumns();
    std::optional<std::size_t> bestRowWithin(std::span<const Constraint> constraints) const;
    Blend bestBlend(const RowList& rows, std::span<const Constraint> constraints, const Leeway& leeway,
                    std::optional<std::size_t> start);
    /// Those that may be blended. Where enough have the very value that a condition names, only they.
    RowList rowsFor(std::span<const Finding> limits) const;
    Answer amongRows(std::span<const Finding> limits, double leeway, std::optional<std::size_t> best);
    Search search(std::span<const Finding> limits, double leeway, std::optional<std::size_t> best,
                  std::vector<const Finding*> laws);
    void branch(Search& state, RowList rows, Leeway leeway, RowList held);
    /// The columns of the searched laws that the answer breaks. It is told of the other laws that it breaks.
    RowList columnsAtFault(const Search& state, Answer& answer) const;
    Answer atCorner(std::span<const Constraint> constraints, std::optional<std::size_t> best) const;
    Answer overArrays(std::span<const Constraint> constraints, std::optional<std::size_t> best) const;
    std::vector<const Finding*> brokenLaws(const std::vector<double>& point, CellsOfRow cells,
                                           std::size_t like) const;
    /// Whether a learned law is about the columns of the conditions alone.
    bool mayBeOverruled(const Finding& law) const;
    void describe(Answer& answer) const;
    bool agree(std::size_t column, std::size_t one, std::size_t other) const;
    /// Of these columns of the table, the one to try first among those in which the blended rows differ.
    std::optional<std::size_t> columnToHold(const RowList& columns, std::span<const Share> shares) const;
    RowList placesOf(const RowList& columns) const;

    const Result& result_;
    const Points& points_;
    Objective objective_;
    Form raised_;
    std::vector<const Finding*> laws_; ///< With the conditions that are no bounds.
    bool supposesLaws_ = false;
    /// Rows that a blend could use have to keep a condition on numbers themselves.
    bool narrowsNumbers_ = false;
    RowList rows_;     ///< Of the points: those that may be blended.
    RowList columns_;  ///< In which all of those have a number.
    RowList supposed_; ///< Of the table: the columns of the conditions.
    std::map<RowList, Hull> hulls_;
    std::optional<ArrayProgram> arrays_;
};

} // namespace fenceline
