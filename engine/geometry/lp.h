#pragma once

#include "engine/model/constraint.h"

#include <memory>

struct glp_prob;

namespace fenceline {

struct Optimum {
    double value = 0; ///< Infinity if unbounded or unsolved, and minus infinity if no point is feasible.
    std::vector<double> point;
    bool isProven = true; ///< False if the solver gave up, with the best point that it had, if any.
};

/// Maximises forms over half-spaces. Each solve starts from the last, so a series of them is quick.
/// It must live and die on one thread.
class LinearProgram {
public:
    LinearProgram(std::size_t width, std::span<const HalfSpace> sides);
    ~LinearProgram();
    LinearProgram(const LinearProgram&) = delete;
    LinearProgram& operator=(const LinearProgram&) = delete;

    /// A limit of infinity switches the half-space off.
    void setLimit(std::size_t side, double limit);
    /// Before the first solve. Columns are free otherwise.
    void bound(std::size_t column, double low, double high) { bounds_.at(column) = {low, high}; }
    void requireWhole(std::size_t column);
    /// The search among whole numbers gives up after this, or else after a quarter of a second.
    void allowSeconds(double seconds) { seconds_ = seconds; }
    Optimum maximise(const Form& objective);
    /// What the last optimum would gain for each unit added to this limit.
    double price(std::size_t side) const;

private:
    /// As GLPK takes it, with nothing at index 0.
    struct Row {
        std::vector<int> columns{0};
        std::vector<double> coefficients{0};
        double limit = 0;
    };

    /// A failure of any program on this thread unloads them all.
    bool isLoaded() const { return !environment_.expired(); }
    void load();
    void loadLimit(std::size_t side);

    std::vector<Row> rows_;
    std::vector<bool> isWhole_;
    std::vector<std::pair<double, double>> bounds_;
    double seconds_ = 0.25;
    std::weak_ptr<void> environment_;
    glp_prob* problem_ = nullptr;
};

} // namespace fenceline
