#pragma once

#include "engine/eql/snapshot.h"

#include <QColor>

#include <map>

namespace fenceline::ui {

/// Gives each line one of the theme's colours, and lets it keep that. Few lines never share one.
class LineColours {
public:
    QColor of(std::size_t id) const;
    void assign(std::span<const Line> lines);
    void pass(std::size_t from, std::size_t to) { indices_[to] = indexOf(from); }
    /// Ids below this one start anew.
    void forgetBelow(std::size_t id) { indices_.erase(indices_.begin(), indices_.lower_bound(id)); }

private:
    std::size_t indexOf(std::size_t id) const;

    std::map<std::size_t, std::size_t> indices_;
};

} // namespace fenceline::ui
