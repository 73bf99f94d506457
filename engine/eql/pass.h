#pragma once

#include "engine/eql/network.h"

#include <Eigen/Core>

namespace fenceline {

/// All rows through a network of any shape, and a gradient back.
class Pass {
public:
    Pass(const Network& network, const Batch& batch);

    /// f in each row.
    const Eigen::ArrayXf& output() const { return output_; }
    /// Takes the gradient with respect to that.
    void backpropagate(const Eigen::ArrayXf& outer, std::span<double> gradient) const;

    /// What was added to a unit's sum to keep its primitive defined, and of a modest size, in every row.
    double lift(std::size_t layer, std::size_t unit) const { return layers_[layer].lifts[unit]; }

private:
    struct Layer {
        Eigen::MatrixXf values; ///< A column for each unit.
        Eigen::MatrixXf slopes; ///< Two for each: of its value by either sum.
        std::vector<double> lifts;
        std::vector<Eigen::Index> extremeRows;

        Eigen::VectorXf pullOnSum(const Eigen::MatrixXf& pulls, Eigen::Index unit, std::size_t sum) const;
    };

    Eigen::VectorXf weightsOf(const Shape::Unit& unit, std::size_t sum) const;
    void activate(const Shape::Unit& unit, const Eigen::MatrixXf& before, Eigen::Index index,
                  Layer& layer) const;

    const Network& network_;
    Eigen::MatrixXf inputs_;
    std::vector<Layer> layers_;
    Eigen::ArrayXf output_;
};

} // namespace fenceline
