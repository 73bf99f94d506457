#include "engine/refine/snap.h"

#include "engine/base/random.h"
#include "engine/refine/heights.h"
#include "engine/refine/seat.h"
#include "engine/refine/simple_numbers.h"

namespace fenceline {
namespace {

/// Prices other writings of one plane.
class Scales {
public:
    Scales(std::size_t index, const Region& region, const Frame& frame)
        : plane_(region.planes()[index]), region_(region), frame_(frame), backdrop_(region.without(index)),
          cut_(region.cut(plane_.normal, backdrop_)),
          border_(region.rows()(highestAbove(heightsOf(region.rows(), plane_.normal), 0, 64), Eigen::all)) {}

    /// The rows that would lie between the face and the centre, were they as dense as at the face.
    double depthInRows() const {
        return std::max(8.0, cut_.share * static_cast<double>(region_.rows().size()));
    }

    /// The likelihood lost, in nats, by enclosing the rows with this form. Losses past `bearable` may be
    /// rough.
    double loss(const Form& form, double bearable) const {
        const Eigen::VectorXd direction = frame_.direction(form);
        const double atCentre = direction.dot(cut_.centre);
        const double rough = depthInRows() * ((border_ * direction).maxCoeff() / atCentre - 1);
        if (!(atCentre > 0) || rough > 3 * bearable + 20)
            return infinity;
        return lossOf(tightened(direction, region_.rows()));
    }

    /// The tightest plane leans on the few rows that chance put outermost. The mean of the planes seated all
    /// over the face is nearer the truth.
    Eigen::VectorXd steadyNormal() const {
        Seater seater(region_.rows(), frame_.basis(plane_.support), plane_.normal);
        Random random(plane_.id);
        const double bearable = std::min(3 + 3 * static_cast<double>(plane_.support.size()), cut_.gain / 3);
        Eigen::VectorXd sum = plane_.normal;
        for (int pair = 0; pair < 12; ++pair) {
            Eigen::VectorXd shift = Eigen::VectorXd::NullaryExpr(sum.size(), [&] { return random.normal(); });
            shift *= 0.8 / std::sqrt(static_cast<double>(plane_.support.size()));
            shift -= shift.dot(plane_.normal) * cut_.centre;
            for (const double side : {-1, 1})
                if (const Eigen::VectorXd normal = seater.seat(cut_.centre + side * shift);
                    lossOf(normal) < bearable)
                    sum += normal;
        }
        return sum;
    }

    /// A plane that barely pays is the best of many tries, and some of what it cuts off is empty only by
    /// luck.
    double doubt() const { return cut_.gain / 3 / (1 + std::exp((cut_.gain - region_.price(plane_)) / 3)); }

    /// The distance between rows at the face, in the form's units.
    double gap(const Form& form) const { return frame_.direction(form).dot(cut_.centre) / depthInRows(); }

    /// Each row that the plane rests on, tried against the plane seated without it.
    std::vector<Miss> misses(const Form& form, const Cells& cells) const {
        Seater seater(region_.rows(), frame_.basis(plane_.support), plane_.normal);
        std::vector<Miss> all;
        for (const auto& [row, beyond] : seater.leaveEachOut(cut_.centre))
            all.push_back({cells.rows[row], beyond * frame_.direction(form).dot(cut_.centre)});
        return all;
    }

private:
    double lossOf(const Eigen::VectorXd& normal) const { return cut_.gain - region_.gain(normal, backdrop_); }

    const Plane& plane_;
    const Region& region_;
    const Frame& frame_;
    Region::Backdrop backdrop_;
    Region::Cut cut_;
    Eigen::MatrixXd border_;
};

} // namespace

Side snap(std::size_t index, const Region& region, const Frame& frame, const Cells& cells,
          std::span<const Extent> extents) {
    const Plane& plane = region.planes()[index];
    const Scales scales(index, region, frame);
    const Form fitted = frame.halfSpace(scales.steadyNormal(), plane.support).form;

    // Free decimals pay for each tilt that the rows could have told apart from the one they chose, and are
    // less to be expected between whole-number columns.
    const bool onWholeColumns =
        std::ranges::all_of(fitted, [&](const Term& term) { return extents[term.column].whole; });
    const auto terms = static_cast<double>(fitted.size());
    const double decimalCost =
        (terms - 1) * std::log(2 * scales.depthInRows() / (terms * terms)) + (onWholeColumns ? 4 : 0);
    constexpr double mostBoundEvidence = 5;
    Writing best{{}, decimalCost - 1};
    for (const Writing& writing : wholeWritings(fitted, extents, 60)) {
        const double bearable = best.cost - writing.cost + mostBoundEvidence;
        const double loss = bearable > 0 ? scales.loss(writing.form, bearable) : infinity;
        if (loss >= bearable)
            continue;
        const Eigen::VectorXd heights = cells.heights(writing.form);
        const RoundBound bound = roundBound(heights.maxCoeff(), scales.gap(writing.form),
                                            heights.maxCoeff() - heights.minCoeff(), false);
        const double cost =
            writing.cost + loss - std::clamp(bound.evidence / 1.5 - 0.5, 0.0, mostBoundEvidence);
        if (cost < best.cost)
            best = {writing.form, cost};
    }

    Side side{.form = best.form, .origin = plane.origin, .id = plane.id};
    if (side.form.empty()) {
        const double bearable = scales.loss(fitted, infinity) + 0.5;
        side.form = decimalWriting(fitted, weightiest(fitted, extents), extents,
                                   [&](const Form& form) { return scales.loss(form, bearable) < bearable; });
    }
    if (best.cost > decimalCost - 3)
        side.misses = scales.misses(side.form, cells);
    side.doubt = scales.doubt();
    side.limit = cells.heights(side.form).maxCoeff();
    return side;
}

Form peeledForm(std::size_t index, const Region& region, const Frame& frame) {
    const Plane& plane = region.planes()[index];
    const Region::Backdrop backdrop = region.without(index);
    Seater seater(region.rows(), frame.basis(plane.support), plane.normal);
    Eigen::VectorXd normal = plane.normal;
    for (int layer = 0; layer < 4; ++layer) {
        for (const Eigen::Index row : seater.resting())
            seater.ignore(row);
        for (int round = 0; round < 3; ++round)
            normal = seater.seat(region.cut(normal, backdrop).centre);
    }
    return frame.halfSpace(normal.allFinite() ? normal : plane.normal, plane.support).form;
}

} // namespace fenceline
