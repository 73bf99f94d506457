#include "engine/eql/head.h"

#include "engine/base/random.h"
#include "engine/geometry/linear_algebra.h"

namespace fenceline {
namespace {

/// f is this large at the centre of the rows. The weights are then of the size that masking, L1 and L2 suit.
constexpr double headSteepness = Shape::scale;
/// The first units of a plain shape.
constexpr std::size_t identityUnits = 2;
/// A curve's step is at most the root of one over this times as long as its effect on the face.
constexpr double leastSquareOnFace = 0.02;
/// A face far from all rows feels the least step, so a plain step is added, with this weight.
constexpr double shareOfPlainStep = 4;

} // namespace

Head::Head(std::shared_ptr<SymbolicLayer> layer, double sign, Random& random)
    : layer_(std::move(layer)), sign_(sign),
      network_(std::make_shared<const Shape>(layer_->frame().width()), 0, random),
      pulls_(Eigen::MatrixX3d::Zero(layer_->frame().width() + 1, 3)) {}

void Head::startAt(std::shared_ptr<SymbolicLayer> layer, const Eigen::VectorXd& normal, Random& random,
                   double travel) {
    *this = Head(std::move(layer), sign_, random);
    travel_ = travel;
    const Eigen::VectorXd slope =
        sign_ * headSteepness * inverseOfTriangle(layer_->frame().fromSlope()) * normal;
    const double outer = std::sqrt(slope.norm() / 2);
    const Shape& shape = network_.shape();
    for (std::size_t input = 0; input < network_.inputs(); ++input) {
        // The units differ a little, so that a column is not lost when it merely passes 0 in one of them.
        const double apart = random.uniform(0.02, 0.06);
        for (std::size_t unit = 0; unit < identityUnits; ++unit) {
            network_.parameters[shape.layers[0][unit].weight(input)] =
                slope[static_cast<Eigen::Index>(input)] / (2 * outer) + (unit == 0 ? apart : -apart);
            network_.parameters[shape.outputWeight(unit)] = outer;
        }
    }
    isAwake_ = true;
    momentum_.setZero(normal.size());
    remembered_.sum.setZero(normal.size());
    readWeights();
}

void Head::goOnFrom(const Network& network, const HeadState& headState) {
    const Eigen::VectorXd normal = normal_;
    network_ = network;
    readWeights();
    move(normal - normal_);
    readWeights();
    ageBefore_ = headState.age;
    travel_ = headState.travel;
}

void Head::findBorder(double gamma) {
    const Eigen::MatrixXf& rows = layer_->rows();
    // It takes one row more than it has columns to hold a plane still.
    const auto count = static_cast<std::size_t>(rows.rows());
    borderSize_ = std::clamp(static_cast<std::size_t>(gamma / 100 * share_ * static_cast<double>(count)),
                             support_.size() + 1, count);
    // The last epoch's rows tell how high the lowest of them is at least.
    double floor = outermost_.size() >= borderSize_ ? infinity : -infinity;
    for (const RankedRow& each : outermost_)
        floor = std::min(floor, rows.row(static_cast<Eigen::Index>(each.row)).cast<double>().dot(normal_));
    outermost_ = highestRows(rows, normal_, borderSize_ + borderSize_ / 8 + 1, floor - 1e-4);
    borderSize_ = std::min(borderSize_, outermost_.size());
}

void Head::measure(const Territory& territory) {
    const Eigen::MatrixXf& rows = layer_->rows();
    const Eigen::Index width = rows.cols();
    const auto addPull = [&](Eigen::Index term, double force, const RankedRow& each) {
        pulls_.col(term).head(width) +=
            force * rows.row(static_cast<Eigen::Index>(each.row)).transpose().cast<double>();
        pulls_(width, term) += force;
    };
    share_ = age_ == 1 ? territory.share : std::lerp(share_, territory.share, 0.1);
    const double share = std::max(share_, 1e-4);
    pulls_.setZero();
    pulls_.col(0) << -territory.sum / share, -territory.share / share;

    // Errors count in depths of the border, and no row for more than two, so that a stray has little say.
    const std::span<const RankedRow> nearest = border();
    const auto count = static_cast<double>(nearest.size());
    const double depth = nearest.front().height - nearest.back().height + 1e-6;
    double squares = 0;
    for (const RankedRow& each : nearest) {
        const double error = std::clamp((each.height - 1) / depth, -2.0, 2.0);
        addPull(1, 2 * error / count, each);
        squares += error * (2 * (each.height - 1) - error * depth) / count;
    }
    const double largest = nearest.front().height - 1;
    addPull(2, largest > 0 ? 1 : -1, nearest.front());
    unweighted_ = {headSteepness * territory.share / share / static_cast<double>(width + 1),
                   headSteepness * squares, headSteepness * std::abs(largest)};
}

void Head::step(const Territory& territory, const Tuning& tuning) {
    ++age_;
    measure(territory);
    terms_ = {tuning.alpha1 * unweighted_[0], tuning.alpha2 * unweighted_[1], tuning.alpha3 * unweighted_[2]};
    const double recall = std::max(1 / static_cast<double>(age_), 0.02);
    remembered_.share += recall * (territory.share - remembered_.share);
    remembered_.sum += recall * (territory.sum - remembered_.sum);

    // As in Adam, but with one size for all weights, and in the frame, where a thin region is round.
    const Eigen::VectorXd gradient =
        toAllowed_ *
        (pulls_.topRows(normal_.size()) * Eigen::Vector3d(tuning.alpha1, tuning.alpha2, tuning.alpha3));
    momentum_ += 0.2 * (gradient - momentum_);
    const bool isCurve = territory.squares.size() > 0;
    const Eigen::MatrixXd metric = isCurve ? metricOf(territory) : Eigen::MatrixXd();
    meanSquare_ +=
        recall * ((isCurve ? gradient.dot(metric * gradient) : gradient.squaredNorm()) - meanSquare_);
    const double pace = tuning.rate / std::sqrt(meanSquare_ + 1e-18);
    const Eigen::VectorXd change =
        isCurve ? Eigen::VectorXd(-pace * metric * momentum_) : -pace * normal_.norm() * momentum_;
    travel_ += change.norm() / normal_.norm();
    masks_ = tuning.mask > 0;
    move(change);
    penalise(tuning);
    readWeights();
    isAwake_ = normal_.norm() > 1e-6;
}

Eigen::MatrixXd Head::metricOf(const Territory& territory) const {
    // On a small face the units all but agree, so a step that bends it would be tiny beside one that moves
    // it. Steps are therefore measured by how much they change the error on the face.
    Eigen::MatrixXd squares = basis_.transpose() * territory.squares * basis_;
    squares.diagonal().array() += leastSquareOnFace;
    const Eigen::MatrixXd root = basis_ * inverseOfTriangle(rootOf(squares));
    return root * root.transpose() + shareOfPlainStep * normal_.squaredNorm() * toAllowed_;
}

void Head::move(const Eigen::VectorXd& change) {
    // The output's weights take half of what lengthens the normal, and the first layer takes the rest.
    const double growth = std::exp(change.dot(normal_) / normal_.squaredNorm() / 2);
    const Eigen::VectorXd slope = sign_ * headSteepness * toSlope_ * ((normal_ + change) / growth - normal_);
    const std::vector<Shape::Unit>& units = network_.shape().layers[0];
    const std::span outer(&network_.parameters[network_.shape().outputWeight(0)], identityUnits);
    for (std::size_t input = 0; input < network_.inputs(); ++input) {
        std::array<double, identityUnits> reach{};
        double squares = 1e-300;
        for (std::size_t unit = 0; unit < identityUnits; ++unit) {
            reach[unit] = masks_ && network_.parameters[units[unit].weight(input)] == 0 ? 0 : outer[unit];
            squares += reach[unit] * reach[unit];
        }
        for (std::size_t unit = 0; unit < identityUnits; ++unit)
            network_.parameters[units[unit].weight(input)] +=
                slope[static_cast<Eigen::Index>(input)] * (reach[unit] / squares);
    }
    for (double& weight : outer)
        weight *= growth;
}

void Head::penalise(const Tuning& tuning) {
    const double decay = std::exp(-2 * tuning.l2 * tuning.rate);
    for (double& weight : std::span(network_.parameters).first(network_.bias())) {
        terms_.penalty += tuning.l1 * std::abs(weight) + tuning.l2 * weight * weight;
        if (weight != 0)
            weight = decay * weight - std::copysign(tuning.l1 * tuning.rate, weight);
        if (std::abs(weight) < tuning.mask)
            weight = 0;
    }
}

void Head::readWeights() {
    network_.collapse(function_);
    network_.parameters[network_.bias()] -= function_.offset + sign_ * headSteepness;
    const Eigen::Map<const Eigen::VectorXd> slope(function_.slope.data(), layer_->frame().width());
    normal_.noalias() = sign_ / headSteepness * layer_->frame().fromSlope() * slope;

    const auto isUsed = [this](double weight) { return weight != 0 || !masks_; };
    if (std::ranges::count_if(slope, isUsed) == std::ssize(support_))
        return;
    std::vector<Eigen::Index> used;
    support_.clear();
    for (Eigen::Index input = 0; input < slope.size(); ++input)
        if (isUsed(slope[input])) {
            used.push_back(input);
            support_.push_back(layer_->frame().columns()[input]);
        }
    if (used.empty())
        return;
    const Eigen::MatrixXd& basis = basis_ = layer_->frame().basis(support_);
    toAllowed_ = basis * basis.transpose();
    toSlope_.setZero(slope.size(), slope.size());
    toSlope_(used, Eigen::indexing::all) =
        inverseOfTriangle(basis.transpose() * layer_->frame().fromSlope()(Eigen::indexing::all, used)) *
        basis.transpose();
}

} // namespace fenceline
