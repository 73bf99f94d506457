#pragma once

#include "engine/model/check.h"

namespace fenceline {

std::string checkSummary(const Check& check);

/// One line for each row and constraint that it breaks.
std::string checkText(const Check& check);
std::string checkJson(const Check& check);

} // namespace fenceline
