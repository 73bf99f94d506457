#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <random>
#include <vector>

namespace fenceline {

/// Seeded random numbers. Parallel tasks take one stream each.
class Random {
public:
    explicit Random(std::uint64_t seed, std::uint64_t stream = 0)
        : engine_(seed * 0x9E3779B97F4A7C15ULL + stream) {}

    std::uint64_t seed() { return engine_(); }
    double uniform(double low = 0, double high = 1) {
        return low + (high - low) * static_cast<double>(engine_() >> 11U) * 0x1p-53;
    }
    double normal() { return std::normal_distribution<double>()(engine_); }
    std::size_t below(std::size_t count) { return engine_() % count; }

    /// At most `wanted` different numbers below `count`, in random order.
    std::vector<std::size_t> choose(std::size_t wanted, std::size_t count) {
        std::vector<std::size_t> all(count);
        std::iota(all.begin(), all.end(), 0);
        wanted = std::min(wanted, count);
        for (std::size_t place = 0; place < wanted; ++place)
            std::swap(all[place], all[place + below(count - place)]);
        return {all.begin(), all.begin() + static_cast<std::ptrdiff_t>(wanted)};
    }

private:
    std::mt19937_64 engine_;
};

} // namespace fenceline
