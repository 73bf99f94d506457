#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace fenceline::ui {

/// The parts of a plot that words can point at.
enum class PlotPart : std::uint8_t {
    Rows,
    Outside,
    Lines,
    Region,
    Truth,
    Probes,
    Border,
    Anchor,
    Pull1,
    Pull2,
    Pull3
};

inline constexpr std::array<std::string_view, 11> thingNames{
    "rows", "outside", "lines", "region", "truth", "probes", "border", "anchor", "pull1", "pull2", "pull3"};

inline PlotPart pullOfTerm(std::size_t term) {
    return static_cast<PlotPart>(static_cast<std::size_t>(PlotPart::Pull1) + term);
}

} // namespace fenceline::ui
