#include "engine/families/shapes/cuts.h"

#include "engine/base/parallel.h"
#include "engine/geometry/seat.h"
#include "engine/judge/shapes/simple_numbers.h"
#include "engine/measure/effort.h"

namespace fenceline {
namespace {

constexpr Eigen::Index examplesTried = 24;

class Cutter {
public:
    Cutter(const InfeasibleRows& infeasible, const Frame& frame, const Evidence& evidence, bool mayGiveUp)
        : infeasible_(infeasible), frame_(frame), evidence_(evidence), mayGiveUp_(mayGiveUp) {}

    /// The best of a direction on its weightiest column, on two of them, and so on.
    ShapeCandidate
    shortest(const std::function<Eigen::VectorXd(const Eigen::MatrixXd& basis)>& directionIn) const {
        ShapeCandidate best;
        double most = -infinity;
        Columns support;
        for (const Term& term : frame_.weights(directionIn(frame_.basis(frame_.columns())))) {
            support.push_back(term.column);
            const Eigen::VectorXd direction = directionIn(frame_.basis(support));
            const ShapeCandidate cut{
                .form = direction.allFinite() ? frame_.halfSpace(direction, support).form : Form(),
                .price = priceOfPlane(support.size(), frame_.width(), evidence_.sample().size())};
            if (const double own = profit(cut); own > most) {
                most = own + luck(cut);
                best = cut;
            }
        }
        return best;
    }

    /// In the plainest numbers that part the labels as well.
    ShapeCandidate written(ShapeCandidate cut) const {
        const double least = profit(cut) - 1 - luck(cut);
        const auto isAsGood = [&](const Form& form) { return profit({form, 0, cut.price}) >= least; };
        const std::vector<PricedForm> forms =
            wholeForms(cut.form, evidence_.extents(), effort::largestSmallWeight);
        const auto whole = std::ranges::find_if(forms, isAsGood, &PricedForm::form);
        cut.form = whole != forms.end() ? whole->form
                                        : decimalForm(cut.form, weightiest(cut.form, evidence_.extents()),
                                                      evidence_.extents(), isAsGood);
        cut.limit = evidence_.top(cut.form, 1)[0].height;
        cut.kind = Kind::Rule;
        cut.origin = Origin::Counterexample;
        return cut;
    }

    double profit(const ShapeCandidate& cut) const {
        return cut.form.empty() ? -infinity
                                : infeasible_.split(cut.form, evidence_, mayGiveUp_).gain - cut.price;
    }

private:
    /// By how much the gain varies with the rows that happen to be given up.
    double luck(const ShapeCandidate& cut) const {
        return std::sqrt(infeasible_.split(cut.form, evidence_, mayGiveUp_).feasibleBeyond);
    }

    const InfeasibleRows& infeasible_;
    const Frame& frame_;
    const Evidence& evidence_;
    bool mayGiveUp_;
};

Eigen::MatrixXd examplesIn(const Frame& frame, const InfeasibleRows& infeasible) {
    return infeasible.admitted().size() == 0 ? Eigen::MatrixXd()
                                             : frame.place(infeasible.admitted().completeIn(frame.columns()));
}

} // namespace

std::optional<ShapeCandidate> proposeNoisyCut(const InfeasibleRows& infeasible, const Frame& frame,
                                              const Evidence& evidence) {
    const Eigen::MatrixXd examples = examplesIn(frame, infeasible);
    if (examples.rows() == 0)
        return std::nullopt;
    // The way from the rows' mean to the examples' mean, which is Fisher's discriminant.
    const Cutter cutter(infeasible, frame, evidence, true);
    ShapeCandidate cut = cutter.shortest([&](const Eigen::MatrixXd& basis) -> Eigen::VectorXd {
        return basis * (basis.transpose() * examples.colwise().mean().transpose());
    });
    if (!(cutter.profit(cut) > 0))
        return std::nullopt;
    cut = cutter.written(cut);
    const InfeasibleRows::Split split = infeasible.split(cut.form, evidence, true);
    if (!infeasible.areMislabelled(cut.form, split.high, evidence))
        return std::nullopt;
    cut.isFixed = split.feasibleBeyond <= mostExceptions(evidence.sample().size()) && !evidence.keepsAll();
    cut.kind = cut.isFixed ? Kind::Rule : Kind::Envelope;
    cut.limit = cut.isFixed ? roundestBetween(split.low, split.high) : cut.limit;
    return cut;
}

std::optional<ShapeCandidate> proposeCut(const InfeasibleRows& infeasible, const Frame& frame,
                                         const Evidence& evidence) {
    const Eigen::MatrixXd examples = examplesIn(frame, infeasible);
    if (examples.rows() == 0)
        return std::nullopt;
    const Eigen::MatrixXd rows = frame.place(evidence.sample().completeIn(frame.columns()));
    const Cutter cutter(infeasible, frame, evidence, false);
    std::vector<ShapeCandidate> cuts(std::min(examplesTried, examples.rows()));
    parallelFor(cuts.size(), [&](std::size_t index) {
        cuts[index] = cutter.shortest([&](const Eigen::MatrixXd& basis) {
            Eigen::VectorXd target = examples.row(static_cast<Eigen::Index>(index));
            return PlaneFitter(rows, basis, target).seatAgainst(examples, target);
        });
    });
    const ShapeCandidate best = std::ranges::max(cuts, {}, std::bind_front(&Cutter::profit, &cutter));
    return best.form.empty() ? std::nullopt : std::optional(cutter.written(best));
}

} // namespace fenceline
