#pragma once

#include <Eigen/Core>

#include <cstdint>
#include <vector>

namespace fenceline {

/// Points that wander evenly through a polytope, by hit-and-run steps. Every volume that discovery needs is
/// a count of them.
///
/// The polytope is normal . z <= 1 for each column of `normals`, and must be bounded. It may change between
/// walks.
class Probes {
public:
    /// They start on the rows. The count is rounded to an odd number of packs, as columns whose length is
    /// a power of two would fight over the cache.
    Probes(const Eigen::MatrixXf& rows, std::size_t count, std::uint64_t seed);

    /// Probes that the polytope has left outside come in first.
    void walk(const Eigen::MatrixXf& normals, std::size_t steps);

    const Eigen::MatrixXf& places() const { return places_; }
    /// For each, the plane that it is nearest to breaking.
    const std::vector<std::int32_t>& owners() const { return owners_; }
    /// For each, its height on that plane: 0 at the centre and 1 on the face.
    const Eigen::VectorXf& reaches() const { return reaches_; }

private:
    Eigen::MatrixXf places_;
    std::vector<std::int32_t> owners_;
    Eigen::VectorXf reaches_;
    std::uint64_t seed_;
};

} // namespace fenceline
