#include "engine/export/solver_laws.h"

namespace fenceline {

bool fitsSolver(const Law& law, const Dialect& dialect) {
    std::vector<Expression> tests = law.tests;
    for (const Expression& side : law.sides())
        tests.push_back(Expression::of(Operation::Blank, {side}));
    return fitsVariables(law) && canSay(Law::of(std::move(tests), law.conditions), dialect);
}

std::vector<Expression> solverTests(const Law& law, const LawVariables& all, const Result& result,
                                    const Dialect& dialect) {
    Lowering lowering(dialect, result.table.get(),
                      [&all](std::size_t column) { return !all.variables.at(column).blank.empty(); });
    std::vector<Expression> tests;
    for (const Law& each : law.type == Law::Type::Lookup ? entriesAsLaws(law) : std::vector{law})
        tests.push_back(lowering.keeps(each));
    return tests;
}

std::optional<std::string> memberOf(const LawVariables::Variable& variable, const std::string& label,
                                    const Printer& print) {
    if (!variable.type.empty())
        return variable.members.at(label);
    const std::optional<Expression> value = valueOfLabel(label, valueTypeOf(variable.column->type));
    return value ? std::optional(print(*value)) : std::nullopt;
}

} // namespace fenceline
