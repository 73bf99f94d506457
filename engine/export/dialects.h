#pragma once

#include "engine/model/printer.h"

// How each format spells the language. A function that one lacks is written by its definition, or else the
// rule is reported as left out.

namespace fenceline {

/// A function across rows has {0} for its value, {1} for its groups and {2} for its order.
const Dialect& sqlDialect();
/// A function across rows is a function of one group's values.
const Dialect& pythonDialect();
const Dialect& spreadsheetDialect();
const Dialect& smtLibDialect();
const Dialect& latexDialect();
const Dialect& lpDialect();

/// For rules over arrays.
const Dialect& miniZincIntegerDialect();
/// For laws, whose functions must have a value even where the law does not apply.
const Dialect& miniZincLawDialect();
/// For constraints. A guarded one gives bounds to the values for which MiniZinc works out none.
const Dialect& miniZincCurveDialect(bool isGuarded);

/// The same, with these spellings in place of its own.
Dialect amended(Dialect changes, const Dialect& base);

} // namespace fenceline
