#include "engine/refine/coverage.h"

#include "engine/base/parallel.h"
#include "engine/model/number.h"
#include "engine/refine/edges.h"
#include "engine/refine/simple_numbers.h"

#include <set>

namespace fenceline {
namespace {

constexpr std::size_t fewestRows = 20;

/// Places one side's limit from its outermost rows.
class Placer {
public:
    Placer() = default;
    Placer(const Side& side, const RowSet& rows)
        : side_(&side), top_(rows.top(side.form, 64 + side.form.size())), noise_(rows.noise(side.form)),
          crowd_(std::clamp<std::size_t>(rows.count() / 100, 4, 30)) {
        const Eigen::VectorXd heights = rows.cells().heights(side.form);
        span_ = top_[0].height - heights.minCoeff();
        isWhole_ = std::ranges::all_of(side.form, [&](const Term& term) {
            return !term.curve && rows.points().extents()[term.column].whole && isWhole(term.coefficient);
        });
        hasSmallCoefficients_ = std::ranges::all_of(side.form, [](const Term& term) {
            return isWhole(term.coefficient) && std::abs(term.coefficient) <= 5;
        });
        // In a small table these rows are most of the column, and a skew would pass for an edge.
        isSharp_ = side.isSharp || (rows.count() >= 8 * top_.size() && sharpness(top_) > 3);
    }

    double limit(double room) const { return limitFrom(top_, room); }

    void addMisses(double room, std::set<std::size_t>& rows) const {
        for (const Miss& miss : side_->misses)
            if (miss.overshoot > limit(room) - top_[0].height)
                rows.insert(miss.row);
        if (top_.size() > 1 && top_[0].height > limitFrom(Ranking(top_).subspan(1), room) + noise_)
            rows.insert(top_[0].row);
    }

private:
    /// An infeasible example makes it safe to be generous, up to halfway to it.
    double limitFrom(Ranking rows, double room) const {
        const double free = freeLimitFrom(rows, std::isfinite(side_->ceiling) ? room + 3 : room);
        const double top = rows[0].height;
        const double between = side_->ceiling - top;
        const bool isCutForExamples = side_->origin == Origin::Counterexample && std::isfinite(between);
        if (side_->isLaw ||
            (free < top + (side_->misses.empty() ? 0.95 : 0.7) * between && !isCutForExamples))
            return free;
        return roundestBetween(top + 0.4 * between, top + 0.75 * between);
    }

    /// `room` is in lengths of the tail: where rows thin out, each one lets in about two thirds of those
    /// beyond.
    double freeLimitFrom(Ranking rows, double room) const {
        if (side_->isLaw)
            return side_->limit;
        const double top = rows[0].height;
        const double tail = 3 * meanGap(rows, 8);
        const double gap = isSharp_ ? std::max(meanGap(rows, 12), meanGap(rows, 30)) : tail / 2;
        const bool isScale = side_->kind == Kind::Range && isWhole_ && span_ <= 10 &&
                             rows.size() > 2 * static_cast<std::size_t>(span_ + 1);
        const bool keepsNaturalLimits = room <= 2; // Coverage comes first.
        if ((isScale && keepsNaturalLimits) || gap <= noise_ / 8 ||
            (rows.size() > crowd_ && rows[crowd_ - 1].height >= top - noise_))
            return limitAt(top);

        const bool isFitted = !side_->misses.empty();
        if (const RoundBound bound = roundBound(top - noise_, gap, span_, side_->form.size() > 1);
            isSharp_ && (!isFitted || hasSmallCoefficients_) && (bound.step >= 6 * gap || bound.evidence > 1))
            return bound.value;
        // A fitted plane lies too far in by part of a gap for each row that it rests on.
        const double least =
            top + room * tail + (isFitted ? 0.35 * gap * static_cast<double>(side_->form.size()) : 0);
        double limit =
            roundBound(least, isFitted || side_->kind == Kind::Envelope ? gap / 3 : gap, span_, false).value;
        // A column that keeps its sign, or crowds just short of 1 or 100, is taken to be meant to.
        for (const double natural : {0, 1, 100})
            if (side_->kind == Kind::Range && top <= natural &&
                (natural == 0 || (keepsNaturalLimits &&
                                  rows[std::min<std::size_t>(3, rows.size() - 1)].height >= 0.9 * natural)))
                limit = std::min(limit, natural);
        return isWhole_ ? std::floor(limit) : limit;
    }

    /// For rows that lie on the limit. It is their own value, unless that has digits which nobody wrote.
    double limitAt(double top) const {
        const double value = side_->form.size() == 1 && isLinear(side_->form)
                                 ? top
                                 : roundestBetween(top - noise_, top + noise_);
        return decade(span_) - lastDigit(value) > 7 ? roundestBetween(value, value + 1e-4 * span_) : value;
    }

    const Side* side_ = nullptr;
    std::vector<RankedRow> top_;
    double noise_ = 0;
    std::size_t crowd_ = 0;
    double span_ = 0;
    bool isWhole_ = false;
    bool hasSmallCoefficients_ = false;
    bool isSharp_ = false;
};

} // namespace

std::optional<double> placeLimits(std::vector<Side>& sides, const RowSet& rows,
                                  std::span<const std::size_t> nearMisses, double target) {
    std::vector<Placer> placers(sides.size());
    parallelFor(sides.size(), [&](std::size_t index) { placers[index] = Placer(sides[index], rows); });
    const auto missed = [&](double room) {
        std::set<std::size_t> misses(nearMisses.begin(), nearMisses.end());
        for (const Placer& placer : placers)
            placer.addMisses(room, misses);
        double doubt = 0;
        for (const Side& side : sides)
            doubt += side.doubt * std::exp(-room);
        return static_cast<double>(misses.size() + rows.strayCount()) + doubt;
    };

    // One more miss stands for the row not yet seen, and the root for the luck of the count.
    const auto trials = static_cast<double>(rows.count() + rows.strayCount() + 1);
    const auto isSafe = [&](double misses) {
        return misses + 1 + std::sqrt(misses) <= trials * (1 - target / 100);
    };
    constexpr std::array rooms{0.0, 0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0};
    const bool hasEnoughRows = rows.count() >= fewestRows;
    const double unavoidable = missed(rooms.back());
    const double room = !hasEnoughRows ? 1 : *std::ranges::find_if(rooms, [&](double each) {
        const double misses = missed(each);
        return isSafe(misses) || misses <= unavoidable + 0.5;
    });
    const double estimate = 100 * (1 - (missed(room) + 1) / trials);
    std::set<std::size_t> blamed;
    for (std::size_t index = 0; index < sides.size(); ++index) {
        const std::size_t before = blamed.size();
        placers[index].addMisses(room, blamed);
        sides[index].risk =
            (static_cast<double>(blamed.size() - before) + sides[index].doubt * std::exp(-room)) / trials;
        sides[index].limit = placers[index].limit(room);
    }
    return hasEnoughRows ? std::optional(std::floor(10 * estimate) / 10) : std::nullopt;
}

} // namespace fenceline
