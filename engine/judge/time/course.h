#pragma once

#include <cstdint>
#include <span>

namespace fenceline {

/// A table's time is cut into so many stretches, with about as many rows in each.
inline constexpr std::uint8_t stretchesOfTime = 20;
/// The last fifth starts here.
inline constexpr std::uint8_t firstLateStretch = 16;

/// A height, and the stretch of its row.
struct Reading {
    double height = 0;
    std::uint8_t stretch = 0;
};

/// How a height goes on through time, and what that means for a limit above it.
struct Course {
    Course() = default;
    /// Readings that are NaN, or past the last stretch, do not count.
    explicit Course(std::span<const Reading> readings);

    double slowShare = 0;   ///< Of the variance of its ranks: what lies between the stretches.
    bool isGradual = false; ///< Its level changes all along, and not in a jump or two.
    bool wanders = false;   ///< Its level changes, and does not keep coming back.
    bool advances = false;  ///< Later rows pass the earlier ones, more often than chance would have it.
    bool retreats = false;  ///< Each fifth stays below the one before.
    bool isCapped = false;  ///< Rows lie right on its top, at times far apart.
    /// The length of its tail, by the tops of the stretches. Neighbours in time are alike, so the gaps
    /// between single rows make it look shorter.
    double tail = 0;

    /// The next rows will not keep to a limit that was fitted to these.
    bool moves() const { return (wanders || advances) && !isCapped; }
};

} // namespace fenceline
