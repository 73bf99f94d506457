#pragma once

#include "engine/solve/decision.h"
#include "engine/solve/linearised.h"

namespace fenceline {

/// A search among whole numbers for the best solution of the rules over arrays.
class ArrayProgram {
public:
    /// Nothing if those rules have no bearing on these of the result's columns. It must outlive the program.
    static std::optional<ArrayProgram> on(const Result& result, const RowList& columns);

    /// It merely describes a column that the rules compute, which may well go beyond what the rows show.
    bool supersedes(const Finding& finding) const;
    /// What those columns can come to, or more.
    std::vector<Constraint> reaches() const;

    /// It leaves out curves, and the rules that cannot be made straight.
    Answer solve(const Form& goal, std::span<const Constraint> constraints) const;

private:
    ArrayProgram() = default;
    Optimum maximise(const Form& goal, std::span<const Constraint> constraints, bool keepsWhole) const;

    const Result* result_ = nullptr;
    std::vector<Linearised::Variable> variables_;
    std::vector<Constraint> rows_;
    RowList computed_;
    std::vector<Array> arrays_;
    std::vector<std::string> labels_;
};

} // namespace fenceline
