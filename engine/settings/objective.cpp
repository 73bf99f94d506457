#include "engine/settings/objective.h"

#include "engine/base/error.h"
#include "engine/solve/decision.h"
#include "engine/solve/decision_text.h"
#include "engine/study/typed.h"

namespace fenceline {

void declareObjective(Arguments& arguments) {
    arguments.declare("maximise", "SUM", "The objective, such as \"strength - 0.1*cement\".");
    arguments.declare("minimise", "SUM", "Likewise.");
    arguments.declare(
        "suppose", "CONDITIONS",
        "Conditions for the optimum alone, such as \"strength >= 40; age = 28\". No row counts as "
        "breaking them.");
    arguments.declare(
        "leeway", "P|free",
        "How far outside the rows the optimum may lie, in percent of each column's range. Where "
        "only sharp limits bind, it reaches their corner anyway. Default: 0.");
    arguments.declare("sweep", "COLUMN", "Also find the optimum as the condition on this column moves.");
}

void takeObjective(const Arguments& arguments, const Study& study, Edits& edits) {
    const bool maximises = arguments.has("maximise");
    if (maximises && arguments.has("minimise"))
        throw Error("Give either --maximise or --minimise.");
    if (const std::optional<std::string> text = arguments.value(maximises ? "maximise" : "minimise"))
        edits.setObjective(typedObjective(*text, maximises, study), study.points);
    if (const std::optional<std::string> text = arguments.value("suppose"))
        edits.suppose(typedConditions(*text, study), study.points);
    if (const std::optional<std::string> text = arguments.value("leeway"))
        edits.leeway = parseLeeway(*text);
    for (const char* flag : {"suppose", "leeway", "sweep"})
        if (arguments.has(flag) && !edits.objective)
            throw Error("--{} is for an optimum, so give --maximise or --minimise too.", flag);
}

void takeDecision(const Arguments& arguments, Result& result) {
    result.goal.decision = decisionOf(result);
    const std::optional<std::string> name = arguments.value("sweep");
    if (!name || !result.goal.decision)
        return;
    const std::optional<std::size_t> column = findName(result.columns, *name);
    for (const std::size_t place : column ? sweepable(result) : RowList())
        if (std::ranges::count(columnsOf(result.goal.supposed[place].constraint.form), *column) > 0) {
            result.goal.sweep = std::make_shared<const Sweep>(sweep(result, place));
            return;
        }
    throw Error("--sweep needs a condition with one limit on a column of numbers, and there is none on '{}'. "
                "Give one with --suppose.",
                *name);
}

} // namespace fenceline
