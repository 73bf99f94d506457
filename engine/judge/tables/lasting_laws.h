#pragma once

#include "engine/judge/tables/law_evidence.h"

namespace fenceline {

/// False if it only tells of the time that the rows are from: a list of periods, a bound on what moves on, or
/// a condition that merely dates its rows.
bool lasts(const Law& law, const LawEvidence& evidence);

} // namespace fenceline
