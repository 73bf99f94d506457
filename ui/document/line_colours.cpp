#include "ui/document/line_colours.h"

#include "ui/theme.h"

namespace fenceline::ui {

QColor LineColours::of(std::size_t id) const {
    return colours::line(indexOf(id));
}

std::size_t LineColours::indexOf(std::size_t id) const {
    return indices_.contains(id) ? indices_.at(id) : id % colours::lineCount;
}

void LineColours::assign(std::span<const Line> lines) {
    std::array<std::size_t, colours::lineCount> uses{};
    // Lines that have a colour choose first.
    for (const bool isKnown : {true, false})
        for (const Line& line : lines) {
            if (line.isFading || indices_.contains(line.id) != isKnown)
                continue;
            std::size_t index = indexOf(line.id);
            if (uses[index] > 0 && lines.size() <= uses.size())
                index = std::ranges::min_element(uses) - uses.begin();
            ++uses[index];
            indices_[line.id] = index;
        }
}

} // namespace fenceline::ui
