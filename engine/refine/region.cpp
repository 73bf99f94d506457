#include "engine/refine/region.h"

#include "engine/base/random.h"
#include "engine/geometry/lp.h"
#include "engine/geometry/walk.h"
#include "engine/refine/evenness.h"
#include "engine/refine/heights.h"
#include "engine/refine/side.h"

namespace fenceline {

Eigen::VectorXd tightened(const Eigen::VectorXd& direction, const Eigen::MatrixXd& rows) {
    return direction / highestOf(rows, direction);
}

Region::Region(Eigen::MatrixXd rows, std::vector<Plane> planes, Random& random)
    : rows_(std::move(rows)), planes_(std::move(planes)) {
    for (Plane& plane : planes_)
        plane.normal = tightened(plane.normal, rows_);
    resample(random);
}

double Region::price(const Plane& plane) const {
    if (plane.support.size() != 2)
        return fenceline::price(plane.support.size(), rows_.rows());
    // There are few pairs of columns for chance to favour, and each pair with a plane makes the next less of
    // a surprise.
    const auto others = std::ranges::count_if(
        planes_, [&](const Plane& other) { return other.support.size() == 2 && other.id != plane.id; });
    return std::max(
        4.0, fenceline::price(2, rows_.rows()) - 3 -
                 4.5 * std::min(1.0, static_cast<double>(others) / static_cast<double>(rows_.cols() + 1)));
}

void Region::resample(Random& random) {
    const Eigen::Index width = rows_.cols();
    const Eigen::Index count =
        std::clamp<Eigen::Index>(std::max(rows_.rows() * 2 / 3, 600 * width), 1536, 8192);
    Polytope polytope{Eigen::MatrixXd(planes_.size(), width), Eigen::VectorXd::Ones(std::ssize(planes_))};
    for (std::size_t index = 0; index < planes_.size(); ++index)
        polytope.normals.row(index) = planes_[index].normal;

    // Starting a little inside keeps a walker from sticking in a corner that its row lies in.
    Eigen::MatrixXd samples(count, width);
    for (Eigen::Index sample = 0; sample < count; ++sample)
        samples.row(sample) = 0.99 * rows_.row(random.below(rows_.rows()));
    wander(samples, polytope, samples.topRows(256), 6 + 3 * std::min<Eigen::Index>(width, 12), random.seed());
    unevenness_ = fenceline::unevenness(rows_, samples);

    heights_.clear();
    rays_ = std::move(samples);
    for (const Plane& plane : planes_)
        heights_.push_back(heightsOf(rays_, plane.normal));
    rankAll();
    const Eigen::ArrayXd stretch = nearest_.max(1e-9).inverse();
    rays_.array().colwise() *= stretch;
    for (Eigen::VectorXd& heights : heights_)
        heights.array() *= stretch;
    nearest_ *= stretch;
    runnerUp_ *= stretch;
}

void Region::rank(std::size_t index) {
    runnerUp_ = runnerUp_.max(nearest_.min(heights_[index].array()));
    nearest_ = nearest_.max(heights_[index].array());
}

void Region::rankAll() {
    nearest_ = Eigen::ArrayXd::Zero(rays_.rows());
    runnerUp_ = nearest_;
    for (std::size_t index = 0; index < planes_.size(); ++index)
        rank(index);
}

void Region::add(Plane plane) {
    heights_.push_back(heightsOf(rays_, plane.normal));
    planes_.push_back(std::move(plane));
    rank(planes_.size() - 1);
}

void Region::replace(std::size_t index, Plane plane) {
    heights_[index] = heightsOf(rays_, plane.normal);
    planes_[index] = std::move(plane);
    rankAll();
}

void Region::remove(std::size_t index) {
    heights_.erase(heights_.begin() + static_cast<std::ptrdiff_t>(index));
    planes_.erase(planes_.begin() + static_cast<std::ptrdiff_t>(index));
    rankAll();
}

double Region::volumeAlong(double nearness) const {
    double power = 1;
    for (auto exponent = static_cast<unsigned>(rays_.cols()); exponent > 0; exponent >>= 1U) {
        power *= (exponent & 1U) != 0 ? nearness : 1;
        nearness *= nearness;
    }
    return 1 / power;
}

Region::Backdrop Region::backdropOf(Eigen::ArrayXd nearness) const {
    // A ray that meets no plane would be endless. It is enough that it counts for many.
    nearness = nearness.max(std::pow(100.0, -1.0 / static_cast<double>(rays_.cols())));
    Eigen::ArrayXd power = nearness;
    for (Eigen::Index factor = 1; factor < rays_.cols(); ++factor)
        power *= nearness;
    return {std::move(nearness), power.inverse().sum()};
}

Region::Backdrop Region::whole() const {
    return backdropOf(nearest_);
}

Region::Backdrop Region::without(std::size_t index) const {
    return backdropOf((heights_[index].array() >= nearest_).select(runnerUp_, nearest_));
}

double Region::edgeDensity() const {
    constexpr double outerShare = 0.3;
    Eigen::ArrayXd nearness = Eigen::ArrayXd::Zero(rows_.rows());
    double resting = 0;
    for (const Plane& plane : planes_) {
        nearness = nearness.max(heightsOf(rows_, plane.normal).array());
        resting += static_cast<double>(plane.support.size());
    }
    const double floor = std::pow(1 - outerShare, 1 / static_cast<double>(rows_.cols()));
    const auto outer = static_cast<double>((nearness > floor).count());
    return (outer - resting) / (outerShare * std::max(1.0, static_cast<double>(rows_.rows()) - resting));
}

bool Region::opensWithout(std::size_t index) const {
    std::vector<HalfSpace> sides;
    for (const Plane& plane : planes_)
        sides.push_back({formOf({plane.normal.data(), plane.normal.data() + plane.normal.size()}), 1});
    sides[index].limit = 4;
    return LinearProgram(rows_.cols(), sides).maximise(sides[index].form).value > 3.9;
}

double Region::volumeLost(const Eigen::VectorXd& heights, const Backdrop& backdrop, const auto& visit) const {
    double lost = 0;
    for (Eigen::Index ray = 0; ray < heights.size(); ++ray)
        if (heights[ray] > backdrop.nearness[ray]) {
            const double volume = volumeAlong(heights[ray]);
            lost += volumeAlong(backdrop.nearness[ray]) - volume;
            visit(ray, volume);
        }
    return lost;
}

double Region::gain(const Eigen::VectorXd& normal, const Backdrop& backdrop) const {
    const double lost = volumeLost(heightsOf(rays_, normal), backdrop, [](Eigen::Index, double) {});
    return gainOf(lost / backdrop.volume, rows_.rows());
}

Region::Cut Region::cut(const Eigen::VectorXd& normal, const Backdrop& backdrop) const {
    const Eigen::VectorXd heights = heightsOf(rays_, normal);
    Cut cut{0, 0, Eigen::VectorXd::Zero(rays_.cols())};
    double under = 0;
    const double lost = volumeLost(heights, backdrop, [&](Eigen::Index ray, double volume) {
        under += volume;
        cut.centre += volume / heights[ray] * rays_.row(ray);
    });
    if (under == 0) {
        Eigen::Index closest = 0;
        (heights.array() / backdrop.nearness).maxCoeff(&closest);
        return {0, 0, rays_.row(closest)};
    }
    return {gainOf(lost / backdrop.volume, rows_.rows()), under / (backdrop.volume - lost),
            cut.centre / under};
}

} // namespace fenceline
