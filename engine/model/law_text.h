#pragma once

#include "engine/model/law.h"
#include "engine/model/text.h"

namespace fenceline {

/// 2026-03-09, with the time if it has one.
std::string dateLiteral(double days);

// The parser reads these back. A rule over arrays has its own names.
std::string expressionText(const Expression& expression, Names names = {});
std::string testsText(std::span<const Expression> tests, Names names);
std::string lawText(const Law& law, Names names);

/// As nested lists.
std::string parameterText(const Parameter& parameter);
std::string indexedText(const IndexedRule& rule);

} // namespace fenceline
