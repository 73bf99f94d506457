#pragma once

#include "engine/judge/tables/law_evidence.h"

// Each family returns its candidates in the order in which the judge is to hear them.

namespace fenceline {

/// total = quantity*price*(1 - discount), and days = end - start
std::vector<LawCandidate> proposeFormulas(const LawEvidence& evidence);
/// total = sum(a, b, c), where a blank counts as 0
std::vector<LawCandidate> proposeTotals(const LawEvidence& evidence);
/// end = start + duration, and total = run + idle
std::vector<LawCandidate> proposeTimeSums(const LawEvidence& evidence);
std::vector<LawCandidate> proposeKeys(const LawEvidence& evidence);
std::vector<LawCandidate> proposeLookups(const LawEvidence& evidence);
/// ordered <= shipped, and shipped - ordered <= 14
std::vector<LawCandidate> proposeLags(const LawEvidence& evidence);
/// Allowed labels, steps and signs.
std::vector<LawCandidate> proposeColumnLaws(const LawEvidence& evidence);
std::vector<LawCandidate> proposePresence(const LawEvidence& evidence);
std::vector<LawCandidate> proposeConditions(const LawEvidence& evidence);
/// abs(x - previous(x order by day)) <= 5, for a column that moves too much to have a range
std::vector<LawCandidate> proposeSteps(const LawEvidence& evidence);

} // namespace fenceline
