#include "engine/families/shapes/face.h"

#include "engine/base/random.h"
#include "engine/geometry/seat.h"
#include "engine/judge/shapes/simple_numbers.h"
#include "engine/measure/effort.h"
#include "engine/measure/thresholds.h"

namespace fenceline {

Face::Face(const Frame& frame, const Eigen::MatrixXd& rows, std::span<const Extent> extents,
           Eigen::VectorXd normal, const Eigen::VectorXd& centre, double share)
    : frame_(frame), rows_(rows), extents_(extents), normal_(std::move(normal)),
      centre_(centre / centre.dot(normal_)),
      depth_(std::max(threshold::fewestBehindFace, share * static_cast<double>(rows.size()))),
      border_(rowsAt(highestRows(rows, normal_, effort::rowsOnBorder, 0), rows)) {}

Eigen::VectorXd Face::seat(const Columns& support) const {
    return PlaneFitter(rows_, frame_.basis(support), normal_).seat(centre_);
}

double Face::gain() const {
    return centre_.allFinite() ? depth_ * seat(frame_.columns()).dot(centre_) : 0;
}

bool Face::rest(std::size_t most) {
    if (!centre_.allFinite() || border_.rows() == 0)
        return false;
    const bool mayUseAll = frame_.columns().size() <= most;
    support_ = mayUseAll ? frame_.columns() : Columns();
    tightest_ = mayUseAll ? seat(support_) : normal_;
    const double mostGain = mayUseAll ? depth_ * tightest_.dot(centre_) : infinity;
    double profit = mayUseAll ? mostGain - price(support_.size()) : -infinity;

    const std::vector<Term> weights = frame_.weights(normal_);
    double all = 0;
    for (const Term& term : weights)
        all += term.coefficient * term.coefficient;
    double left = all;
    Columns support;
    for (const Term& term : std::span(weights).first(std::min(most, weights.size() - 1))) {
        support.push_back(term.column);
        left -= term.coefficient * term.coefficient;
        if (mostGain - price(support.size()) <= profit)
            break;
        if (threshold::droppedOfNormal * left > all) // That would be another plane.
            continue;
        const Eigen::VectorXd normal = seat(support);
        if (const double own = depth_ * normal.dot(centre_) - price(support.size()); own > profit) {
            profit = own;
            tightest_ = normal;
            support_ = support;
        }
    }
    return tightest_.allFinite() && rested().form.size() > 1;
}

double Face::loss(const Form& form, double bearable) const {
    const Eigen::VectorXd direction = frame_.direction(form);
    const auto lossAt = [&](double top) { return depth_ * (tightest_ - direction / top).dot(centre_); };
    const double top = (border_ * direction).maxCoeff();
    if (!(top > 0) || lossAt(top) > bearable)
        return infinity;
    return lossAt(heightsOf(rows_, direction).maxCoeff());
}

double Face::roundness(const Form& form) const {
    const Eigen::VectorXd direction = frame_.direction(form);
    const Eigen::VectorXd heights = heightsOf(rows_, direction);
    double top = heights.maxCoeff();
    for (const Term& term : form)
        top += term.coefficient * frame_.centre(term.column);
    return roundBound(top, direction.dot(centre_) / depth_, heights.maxCoeff() - heights.minCoeff(), false)
        .evidence;
}

Eigen::VectorXd Face::steadyNormal() const {
    PlaneFitter fitter(rows_, frame_.basis(support_), tightest_);
    Random random(0);
    const auto terms = static_cast<double>(support_.size());
    Eigen::VectorXd sum = tightest_;
    for (std::size_t pair = 0; pair < std::min<std::size_t>(effort::seatsOfFace, 2 * support_.size());
         ++pair) {
        Eigen::VectorXd shift = Eigen::VectorXd::NullaryExpr(sum.size(), [&] { return random.normal(); });
        shift *= effort::reachOfSeats / std::sqrt(terms);
        shift -= shift.dot(tightest_) * centre_;
        // Past the rim of the face, a seat is another face's.
        for (const double side : {-1, 1})
            if (const Eigen::VectorXd normal = fitter.seat(centre_ + side * shift);
                depth_ * (tightest_ - normal).dot(centre_) <
                std::min(threshold::natsForSeat * terms, depth_ / threshold::depthLostBySeat))
                sum += normal;
    }
    return sum;
}

ShapeCandidate Face::written() const {
    const Form fitted = frame_.halfSpace(steadyNormal(), support_).form;

    // Free decimals pay for each tilt that the rows could have told apart from the one they chose, and are
    // less to be expected between whole-number columns.
    const bool onWholeColumns =
        std::ranges::all_of(fitted, [&](const Term& term) { return extents_[term.column].whole; });
    const auto terms = static_cast<double>(fitted.size());
    const double decimalCost =
        (terms - 1) * std::log(2 * depth_ / (terms * terms)) - (onWholeColumns ? -priceOfChance : 0);
    constexpr double mostRoundness = 5;
    double least = decimalCost - 1;
    ShapeCandidate best;
    const std::vector<PricedForm> forms = wholeForms(fitted, extents_, effort::largestWeightOfPlane);
    for (const auto& [form, cost] : forms) {
        const double bearable = least - cost + mostRoundness;
        const double lost = bearable > 0 ? loss(form, bearable) : infinity;
        if (lost >= bearable)
            continue;
        if (const double total =
                cost + lost - std::clamp(roundness(form) / threshold::priceOfSize - 0.5, 0.0, mostRoundness);
            total < least) {
            least = total;
            best = {.form = form,
                    .price = std::min(priceOfColumns(form.size(), frame_.width()) + cost, price(form.size())),
                    .isFitted = total > decimalCost - priceOfChance};
        }
    }
    if (!best.form.empty())
        return best;
    const double bearable = loss(fitted, infinity) + 0.5;
    const Form decimal = decimalForm(fitted, weightiest(fitted, extents_), extents_,
                                     [&](const Form& form) { return loss(form, bearable) < bearable; });
    // Between whole numbers, 3*a + 5*b says the same as 0.6*a + b, and has a whole limit.
    const Eigen::VectorXd direction = frame_.direction(decimal).normalized();
    const auto same = std::ranges::find_if(forms, [&](const PricedForm& priced) {
        return onWholeColumns && frame_.direction(priced.form).normalized().isApprox(direction);
    });
    return {
        .form = same == forms.end() ? decimal : same->form, .price = price(fitted.size()), .isFitted = true};
}

} // namespace fenceline
