#pragma once

#include "engine/judge/tables/law_evidence.h"

// Each family returns its proposals in the order in which the judge is to hear them.

namespace fenceline {

/// total = quantity*price*(1 - discount), and days = end - start
std::vector<Proposal> proposeFormulas(const LawEvidence& evidence);
/// total = sum(a, b, c), where a blank counts as 0
std::vector<Proposal> proposeTotals(const LawEvidence& evidence);
/// end = start + duration, and total = run + idle
std::vector<Proposal> proposeTimeSums(const LawEvidence& evidence);
std::vector<Proposal> proposeKeys(const LawEvidence& evidence);
std::vector<Proposal> proposeLookups(const LawEvidence& evidence);
/// ordered <= shipped, and shipped - ordered <= 14
std::vector<Proposal> proposeLags(const LawEvidence& evidence);
/// Allowed labels, steps and signs.
std::vector<Proposal> proposeColumnLaws(const LawEvidence& evidence);
std::vector<Proposal> proposePresence(const LawEvidence& evidence);
std::vector<Proposal> proposeConditions(const LawEvidence& evidence);

} // namespace fenceline
