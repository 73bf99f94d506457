// Every so often, a team retires the heads that are idle, starts them anew, and leaves out the strays.

#include "engine/base/parallel.h"
#include "engine/eql/team.h"
#include "engine/geometry/linear_algebra.h"
#include "engine/measure/price.h"
#include "engine/measure/tail.h"

#include <utility>

namespace fenceline {
namespace {

/// Which planes are nearest to each probe, and so how much volume each plane alone takes away.
class Standings {
public:
    Standings(const Eigen::MatrixXf& probes, const Eigen::MatrixXf& planes)
        : heights_(probes.rows(), planes.cols()), width_(static_cast<float>(probes.cols())),
          first_(probes.rows()), second_(probes.rows()) {
        for (Eigen::Index plane = 0; plane < planes.cols(); ++plane)
            heights_.col(plane) = heightsOf(probes, planes.col(plane).cast<double>());
        rank(0, probes.rows());
    }

    /// As a share of the region. The volume along a ray goes as its length to the power of the width.
    double removedBy(Eigen::Index plane) const {
        double sum = 0;
        for (Eigen::Index probe = 0; probe < first_.size(); ++probe)
            if (heights_(probe, plane) >= first_[probe])
                sum += std::min(std::pow(first_[probe] / second_[probe], width_), 50.0F) - 1;
        return sum / static_cast<double>(first_.size());
    }

    void drop(Eigen::Index plane) {
        for (Eigen::Index probe = 0; probe < first_.size(); ++probe)
            if (std::exchange(heights_(probe, plane), 0) >= second_[probe])
                rank(probe, 1);
    }

private:
    void rank(Eigen::Index probe, Eigen::Index count) {
        float* const first = &first_[probe];
        float* const second = &second_[probe];
        std::fill_n(first, count, 1e-6F);
        std::fill_n(second, count, 1e-6F);
        for (Eigen::Index plane = 0; plane < heights_.cols(); ++plane)
            for (Eigen::Index each = 0; each < count; ++each) {
                const float height = heights_(probe + each, plane);
                second[each] = std::max(second[each], std::min(first[each], height));
                first[each] = std::max(first[each], height);
            }
    }

    Eigen::ArrayXXf heights_;
    float width_;
    Eigen::ArrayXf first_;
    Eigen::ArrayXf second_;
};

} // namespace

void Team::review(std::size_t age, double done) {
    // A stray bends the head that would show it to be one. So the outermost rows are first left out, and come
    // back, unless they are strays, once the heads lie along their edges.
    if (done < lastPeel)
        peel();
    if (isBent())
        retireIdleAmongCurves();
    else
        retireIdle();
    const bool triesUnits = isBent() && done > std::max(lastPeel, nextBend_) && done < lastStart;
    // Peeling flattens a curve.
    if (done > firstReturn || triesUnits)
        markStrays(isStray_ || isLonely_);
    if (triesUnits)
        bendHeads(age);
    // A head that has just bent gets the time to close the gaps around it.
    const auto isBending = [](const Head& head) {
        return head.isAwake() && !head.layer().isPlain() && head.age() < 2 * grace;
    };
    if (done < lastStart && std::ranges::none_of(heads_, isBending))
        restartIdle();
}

void Team::leaveOutOnly(Mask rows) {
    isLeftOut_ = std::move(rows);
    plain_->leaveOutOnly(isLeftOut_);
    for (Head* head : awake())
        if (!head->layer().isPlain())
            head->layer().leaveOutOnly(isLeftOut_);
}

void Team::peel() {
    const std::vector<Head*> heads = awake();
    // In all, twice as many as may be strays, since some heads have none to meet.
    const double share = 2 * chance * epochsPerReview / (lastPeel * static_cast<double>(epochs_));
    const auto count = static_cast<std::size_t>(share * static_cast<double>(isLeftOut_.size()));
    for (std::size_t peeled = 0; peeled < count && !heads.empty(); ++peeled) {
        Head& head = *heads[peeled % heads.size()];
        const auto row = static_cast<Eigen::Index>(highestRows(head.layer().rows(), head.normal(), 1)[0].row);
        head.layer().leaveOut(row);
        isLeftOut_[row] = true;
    }
    if (isBent())
        leaveOutOnly(isLeftOut_);
}

void Team::markStrays(Mask isAny) {
    const std::vector<Head*> heads = awake();
    const auto count = static_cast<std::size_t>(isLeftOut_.size());
    std::vector<std::vector<RankedRow>> strays(heads.size());
    parallelFor(heads.size(), [&](std::size_t index) {
        strays[index] =
            highestRows(heads[index]->layer().allRows(), heads[index]->normal(), tailLength(count));
        const double edge =
            strays[index].empty() ? 0 : findStrays(heightsOf(strays[index]), 1e-6, count, Fill::Even).edge;
        std::erase_if(strays[index], [edge](const RankedRow& each) { return each.height <= edge; });
    });
    for (const std::vector<RankedRow>& some : strays)
        for (const RankedRow& each : some)
            isAny[static_cast<Eigen::Index>(each.row)] = true;
    leaveOutOnly(std::move(isAny));
}

double Team::profitOf(const Head& head, double gain) const {
    if (head.age() < (head.layer().isPlain() ? 1 : 2) * grace)
        return infinity;
    const auto outside =
        std::ranges::count_if(head.border(), [](const RankedRow& each) { return each.height > 1; });
    const std::vector<Term> weights = head.layer().frame().weights(head.normal());
    const std::size_t terms = 2 + std::count_if(weights.begin() + 2, weights.end(), [&](const Term& term) {
                                  return 10 * term.coefficient > weights[0].coefficient;
                              });
    // Refinement prices what is left more exactly, so here half of the price is enough.
    return gain - static_cast<double>(rowCount_ * outside) / static_cast<double>(isLeftOut_.size()) -
           priceOfPlane(terms, weights.size(), rowCount_) / 2;
}

void Team::retireIdle() {
    const std::vector<Head*> heads = awake();
    Eigen::MatrixXf planes = normals();
    // A head that has only just started must not oust its settled twin.
    for (Eigen::Index plane = 0; plane < std::ssize(heads); ++plane)
        if (heads[plane]->age() < grace)
            planes.col(plane).setZero();
    Standings standings(probes_.places(), planes);
    const auto gainOf = [&](Eigen::Index plane) {
        return static_cast<double>(rowCount_) * standings.removedBy(plane);
    };
    const auto profit = [&](Eigen::Index plane) {
        return plane < std::ssize(heads) ? profitOf(*heads[plane], gainOf(plane))
                                         : gainOf(plane) - priceOfPlane(1, walls_.rows(), rowCount_) / 2;
    };
    // Twins both seem idle until one has gone, so the worst goes first and the rest are asked again.
    const auto dropIdle = [&](Eigen::Index first, Eigen::Index end, const auto& drop) {
        std::vector<std::pair<double, Eigen::Index>> all;
        for (Eigen::Index plane = first; plane < end; ++plane)
            all.emplace_back(profit(plane), plane);
        std::ranges::sort(all);
        for (const auto& [before, plane] : all)
            if (before < 0 && profit(plane) < 0) {
                standings.drop(plane);
                drop(plane - first);
            }
    };
    dropIdle(0, std::ssize(heads), [&](Eigen::Index head) { heads[head]->retire(); });
    isWallNeeded_.assign(walls_.cols(), true);
    dropIdle(std::ssize(heads), std::ssize(heads) + walls_.cols(),
             [&](Eigen::Index wall) { isWallNeeded_[wall] = false; });
}

Eigen::VectorXd Team::acrossCorner(const Eigen::VectorXf& probe, std::span<const double> blend,
                                   const Eigen::MatrixXf& planes) {
    // Empty space hides where planes meet, so this is a blend of those that are nearest.
    if (blend.size() == 1)
        return probe.cast<double>();
    Eigen::VectorXf heights = planes.transpose().lazyProduct(probe);
    Eigen::VectorXd way = Eigen::VectorXd::Zero(probe.size());
    for (const double weight : blend) {
        Eigen::Index nearest = 0;
        heights.maxCoeff(&nearest);
        heights[nearest] = std::numeric_limits<float>::lowest();
        way += std::exp(weight) / planes.col(nearest).norm() * planes.col(nearest).cast<double>();
    }
    return way;
}

Eigen::VectorXd Team::towardCliff(Eigen::VectorXd way) const {
    // A cut through many columns is in no corner. But across it the rows spread less, and are skewed.
    const Eigen::MatrixXd toSlope = inverseOfTriangle(frame().fromSlope());
    for (int round = 0; round < 8; ++round)
        way = (toSlope.transpose() * (toSlope * way)).normalized();
    for (int round = 0; round < 4; ++round)
        way = -(plain_->rows().transpose() * heightsOf(plain_->rows(), way).array().square().matrix())
                   .cast<double>()
                   .normalized();
    return way;
}

void Team::restartIdle() {
    const Eigen::MatrixXf planes = normals();
    if (isBent() && (faces_.empty() || inside_.size() == 0))
        return;
    const Eigen::MatrixXf probes = isBent() ? frame().place(inside_).cast<float>() : probes_.places();
    constexpr std::size_t startsPerColumn = 24;
    std::vector<Eigen::VectorXd> starts(startsPerColumn * frame().width());
    std::vector<std::pair<Eigen::Index, std::vector<double>>> corners(starts.size());
    for (auto& [probe, blend] : corners) {
        probe = static_cast<Eigen::Index>(random_.below(probes.rows()));
        blend.resize(1 + random_.below(std::min<std::size_t>(frame().width(), 5)));
        std::ranges::generate(blend, [this] { return random_.uniform(0, 2); });
    }
    std::vector<std::vector<RankedRow>> cutOff(starts.size());
    parallelFor(starts.size(), [&](std::size_t index) {
        starts[index] = acrossCorner(probes.row(corners[index].first), corners[index].second, planes);
        if (index % startsPerColumn == 0)
            starts[index] = towardCliff(starts[index]);
        // A stray or two in a corner must not hide that it is empty.
        starts[index] /= std::max(highestRows(plain_->rows(), starts[index], 3).back().height, 1e-6);
        cutOff[index] = highestRows(probes, starts[index], probes.rows() / 8, 1);
    });

    // The emptiest corner first. Probes that one start cuts off count for no other.
    std::vector<bool> isTaken(probes.rows());
    std::size_t started = 0;
    for (Head& head : heads_) {
        if (head.isAwake())
            continue;
        for (std::vector<RankedRow>& some : cutOff)
            std::erase_if(some, [&](const RankedRow& probe) { return isTaken[probe.row]; });
        const auto best = std::ranges::max_element(cutOff, {}, &std::vector<RankedRow>::size);
        if (best->empty() || 8 * started++ > heads_.size())
            break;
        head.startAt(plain_, starts[best - cutOff.begin()], random_);
        faces_.clear();
        // The gap may be one that a curve has yet to close.
        for (Bending& bending : bendings_)
            bending.tangents.push_back(idOf(head));
        for (const RankedRow& probe : *best)
            isTaken[probe.row] = true;
    }
}

} // namespace fenceline
