#include "engine/eql/survey.h"

#include "engine/base/parallel.h"
#include "engine/geometry/heights.h"
#include "engine/geometry/trend.h"
#include "engine/measure/effort.h"
#include "engine/measure/losers.h"
#include "engine/measure/thresholds.h"

#include <numeric>
#include <utility>

namespace fenceline {

Survey::Survey(PointSet probes, std::vector<Side> sides, std::size_t rows)
    : probes_(std::make_shared<const PointSet>(std::move(probes))), sides_(std::move(sides)), rows_(rows),
      refused_(sides_.size()), refusals_(Eigen::ArrayX<std::uint8_t>::Zero(std::ssize(probes_->rows))) {
    parallelFor(sides_.size(), [&](std::size_t place) {
        refused_[place] =
            std::make_shared<const Mask>(probes_->refusedBy(sides_[place].form, sides_[place].limit));
    });
    for (const auto& some : refused_)
        refusals_ += some->cast<std::uint8_t>();
}

void Survey::set(std::size_t place, Side side) {
    if (place < sides_.size())
        refusals_ -= refusedBy(place).cast<std::uint8_t>();
    sides_.resize(std::max(sides_.size(), place + 1));
    refused_.resize(sides_.size());
    refused_[place] =
        std::make_shared<const Mask>(side.form.empty() ? Mask::Constant(refusals_.size(), false)
                                                       : probes_->refusedBy(side.form, side.limit));
    refusals_ += refusedBy(place).cast<std::uint8_t>();
    sides_[place] = std::move(side);
}

std::size_t Survey::countLeft(const Mask* by) const {
    const std::uint8_t* refusals = refusals_.data();
    const auto size = static_cast<std::size_t>(refusals_.size());
    if (by == nullptr)
        return std::count(refusals, refusals + size, std::uint8_t{0});
    return std::inner_product(refusals, refusals + size, reinterpret_cast<const std::uint8_t*>(by->data()),
                              0U, std::plus(), std::equal_to());
}

double Survey::gainOf(std::size_t side) const {
    return static_cast<double>(rows_) *
           (std::log(countLeft(&refusedBy(side)) + 1) - std::log(countLeft(nullptr) + 1));
}

double Survey::densityAlong(std::size_t side, const PointSet& rows) const {
    const Form& form = sides_[side].form;
    const auto count = static_cast<double>(rows.size());
    const double share =
        std::min(std::max(gainOf(side) / static_cast<double>(rows_), threshold::fewestRowsInShell / count),
                 threshold::widestShell);
    const Eigen::VectorXd heights = probes().where(inside()).heights(form);
    if (heights.size() == 0)
        return 0;
    const auto found =
        static_cast<double>((rows.heights(form).array() > quantile(heights, 1 - share)).count());
    const double expected = share * count;
    const double doubt = std::sqrt(expected);
    // The rows that the curve rests on are there by its own choice.
    return std::clamp(expected, found - doubt - static_cast<double>(form.size()), found + doubt) / expected;
}

double Survey::cost() const {
    double sum = static_cast<double>(rows_) * std::log(countLeft(nullptr) + 1);
    for (const Side& side : sides_)
        sum += side.price;
    return sum;
}

void Survey::dropLosersBut(std::size_t spared) {
    dropWhileAtLoss(
        sides_.size(),
        [&](std::size_t side) {
            return isGone(side) || side == spared ? 0 : gainOf(side) - sides_[side].price;
        },
        [this](std::size_t side) { set(side, {}); });
}

void Survey::dropLosers() {
    dropLosersBut(sides_.size());
}

void Survey::favour(std::size_t place, Side side) {
    set(place, std::move(side));
    dropLosersBut(place);
    dropLosers();
}

Surveyor::Surveyor(const Frame& frame, const Eigen::MatrixXf& rows, Eigen::MatrixXf walls, std::uint64_t seed)
    : frame_(&frame), rows_(rows), walls_(std::move(walls)), probes_(rows, effort::probesInWalk, seed) {}

PointSet Surveyor::draw(const std::vector<Survey::Side>& sides, std::size_t inside, std::size_t most) {
    Eigen::MatrixXf planes = walls_;
    const double stretch = std::pow(effort::volumeAroundCurves, 1.0 / static_cast<double>(planes.rows()));
    for (const HalfSpace& side : sides)
        if (!side.form.empty() && isLinear(side.form)) {
            planes.conservativeResize(Eigen::NoChange, planes.cols() + 1);
            planes.rightCols(1) =
                (frame_->normal(side) / std::max(stretch, effort::leastStretch)).cast<float>();
        }
    // They start on the rows, and must forget them.
    const auto width = static_cast<std::size_t>(planes.rows());
    probes_.walk(planes, std::exchange(hasWalked_, true)
                             ? width
                             : effort::stepsOfProbe + effort::stepsForColumn * width);

    const PointSet first = frame_->pointsAt(probes_.places());
    const std::size_t wanted =
        std::min(most, inside * first.size() / (countOf(Survey(first, sides, 0).inside()) + 1));
    const Eigen::Index batch = probes_.places().rows();
    Eigen::MatrixXf places((static_cast<Eigen::Index>(wanted) / batch + 1) * batch, planes.rows());
    for (Eigen::Index start = 0; start < places.rows(); start += batch) {
        if (start > 0)
            probes_.walk(planes, 1 + width / 2);
        places.middleRows(start, batch) = probes_.places();
    }
    PointSet even = frame_->pointsAt(places);
    if (!followsTrend)
        return even;
    const PointSet within = even.where(Survey(even, sides, 0).inside(), effort::probesInsideTrial);
    return frame_->pointsAt(Trend(rows_, frame_->place(within).cast<float>()).followedBy(places));
}

} // namespace fenceline
