#pragma once

#include "engine/export/lowering.h"
#include "engine/solve/law_variables.h"

namespace fenceline {

/// Whether a solver's model in this dialect can say the law, which is not over arrays.
bool fitsSolver(const Law& law, const Dialect& dialect);

/// That the variables keep the law, or each of a lookup's entries.
std::vector<Expression> solverTests(const Law& law, const LawVariables& all, const Result& result,
                                    const Dialect& dialect);

/// A member, or else the value. Nothing for a label that a number cannot have.
std::optional<std::string> memberOf(const LawVariables::Variable& variable, const std::string& label,
                                    const Printer& print);

} // namespace fenceline
