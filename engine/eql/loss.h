#pragma once

#include "engine/eql/network.h"
#include "engine/snapshot.h"

namespace fenceline {

/// The rows that networks train on, mapped onto the scale that the paper's constants suit.
struct TrainingSet {
    Batch batch;
    std::vector<double> means;
};

std::size_t borderCount(std::size_t rows, double gamma);
/// Their places, in no order.
std::vector<std::size_t> largestAmong(std::span<const float> values, std::size_t count);

/// The paper's three-term loss with its penalties, for one network. The error is e = sign * f(x).
class Loss {
public:
    /// The sign is -1 to learn A <= f(x), and 1 to learn f(x) <= A.
    explicit Loss(double sign) : sign_(sign) {}

    /// Also writes the gradient with respect to the network's parameters.
    LossTerms evaluate(const Network& network, const TrainingSet& set, const Tuning& tuning,
                       std::span<double> gradient);

    // These are of the latest evaluation.

    /// The gradient with respect to f's slope and offset, without the penalties. Only a plain network has
    /// one.
    const Affine& pull() const { return pull_; }
    std::size_t anchor() const { return border_.anchor; }

private:
    LossTerms evaluatePlain(const Network& network, const TrainingSet& set, const Tuning& tuning,
                            std::span<double> gradient);
    LossTerms evaluateLayers(const Network& network, const TrainingSet& set, const Tuning& tuning,
                             std::span<double> gradient);

    double sign_;
    Affine error_;
    Affine pull_;
    Border border_;
};

} // namespace fenceline
