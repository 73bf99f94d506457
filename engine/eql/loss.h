#pragma once

#include "engine/eql/network.h"
#include "engine/eql/snapshot.h"

namespace fenceline {

class NearRows;

/// The rows that networks train on, mapped onto the scale that the paper's constants suit.
struct TrainingSet {
    Batch batch;
    std::vector<double> means;
    bool keepsNearRows = false; ///< See NearRows. Each network keeps a copy of its own.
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

    void findBorder(const TrainingSet& set, std::size_t count);

    static constexpr std::size_t epochsPerRim = 8; ///< At least, since making one costs a few epochs.

    double sign_;
    Affine error_;
    Affine pull_;
    Border border_;
    std::shared_ptr<const NearRows> nearRows_;
    std::size_t rimAge_ = 0;
};

} // namespace fenceline
