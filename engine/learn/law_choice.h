#pragma once

#include "engine/judge/tables/law_judge.h"
#include "engine/learn/law_folding.h"
#include "engine/result/result.h"

namespace fenceline {

/// Runs the families of laws past their judge, in turn with the bounds between numbers: equalities, formulas,
/// bounds, and then the other laws. So none repeats an earlier one. Forms and rows are the table's.
class LawChoice {
public:
    /// The columns that are used as numbers form no arrays.
    LawChoice(const TablePart& part, const Timeline& timeline, const RowList& numbers, const Options& options,
              const Guidance& guidance);

    /// Whether a formula on these columns and more accounts for most of this share of exceptions.
    bool lengthens(const Form& equality, double exceptionShare) const;
    void chooseFormulas(std::span<const Constraint> equalities);
    /// Their ids are still to be given.
    std::vector<Finding> chooseOthers(std::span<const Constraint> rules);

    /// The columns that a formula gives, and is not straight for.
    std::vector<std::size_t> computed() const;
    /// The rows that break a law so far.
    RowList broken() const;
    /// Whether a total says the same as this equality, and more.
    bool covers(const Form& equality) const;
    /// Whether the laws refuse most of what this does.
    bool overshadow(const Constraint& envelope) const;

    std::vector<std::string> notes; ///< For the user.

private:
    void noteTime();
    LawJudge judgeOf(const LawEvidence& evidence) const;
    /// The share of new rows that the laws will refuse for having been chosen on these.
    double risk(std::span<const Constraint> rules) const;

    const Options& options_;
    const Guidance& guidance_;
    const TablePart& part_;
    RowList numbers_;
    RowList cells_;        ///< Of arrays.
    LawEvidence evidence_; ///< Of the other columns.
    std::vector<LawCandidate> formulas_;
    std::vector<Constraint> equalities_;
    std::vector<Law> known_;
    TakenLaws taken_;
};

} // namespace fenceline
