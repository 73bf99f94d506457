#include "engine/geometry/contour.h"

#include <map>

namespace fenceline {
namespace {

constexpr double undefined = 1e30;

/// Links each edge where the cell's outline leaves the inside to the one where it comes back.
void linkCell(const std::array<double, 4>& corners, const std::array<std::size_t, 4>& edges,
              std::map<std::size_t, std::size_t>& links) {
    const auto isInside = [&](std::size_t corner) { return corners[corner % 4] <= 0; };
    for (std::size_t from = 0; from < 4; ++from) {
        if (!isInside(from) || isInside(from + 1))
            continue;
        std::size_t to = from + 1;
        while (!isInside(to + 1))
            ++to;
        links[edges[from]] = edges[to % 4];
    }
}

/// Follows links from edge to edge, starting with those that nothing leads to.
std::vector<std::vector<std::size_t>> chains(std::map<std::size_t, std::size_t> links) {
    std::map<std::size_t, bool> isLedTo;
    for (const auto& [from, to] : links)
        isLedTo[to] = true;
    std::vector<std::size_t> starts;
    for (const bool wanted : {false, true})
        for (const auto& [from, to] : links)
            if (isLedTo[from] == wanted)
                starts.push_back(from);
    std::vector<std::vector<std::size_t>> all;
    for (const std::size_t start : starts) {
        std::vector chain{start};
        while (const auto link = links.extract(chain.back()))
            chain.push_back(link.mapped());
        if (chain.size() > 1)
            all.push_back(std::move(chain));
    }
    return all;
}

} // namespace

Grid::Grid(const Viewport& viewport, std::size_t cells, std::size_t axis, double level)
    : side_(cells + 3), axis_(axis), level_(level) {
    const std::vector<double> corner = viewport.pointAt(place(0, 0));
    const std::vector<double> across = viewport.pointAt(place(1, 0));
    const std::vector<double> up = viewport.pointAt(place(0, 1));
    for (std::size_t column = 0; column < corner.size(); ++column) {
        std::vector<double>& values = columns_.emplace_back();
        for (std::size_t y = 0; y < side_; ++y)
            for (std::size_t x = 0; x < side_; ++x)
                values.push_back(corner[column] + static_cast<double>(x) * (across[column] - corner[column]) +
                                 static_cast<double>(y) * (up[column] - corner[column]));
    }
}

Vertex Grid::place(double across, double up) const {
    const double pitch = 2 / static_cast<double>(side_ - 3);
    Vertex vertex{};
    vertex[axis_] = level_;
    vertex[(axis_ + 1) % 3] = (across - 1) * pitch - 1;
    vertex[(axis_ + 2) % 3] = (up - 1) * pitch - 1;
    return vertex;
}

Grid::Field Grid::values(const Form& form) const {
    std::vector<const double*> columns(columns_.size());
    std::ranges::transform(columns_, columns.begin(),
                           [](const std::vector<double>& each) { return each.data(); });
    Field field(side_ * side_);
    evaluate(form, columns, 0, field);
    return field;
}

Grid::Field Grid::excess(const HalfSpace& side) const {
    const Field values = this->values(side.form);
    Field field(values.size());
    for (std::size_t node = 0; node < values.size(); ++node) {
        const double across = values[node % side_ == 0 ? node + 1 : node - 1] - values[node];
        const double up = values[node < side_ ? node + side_ : node - side_] - values[node];
        const double slope = std::sqrt(across * across + up * up);
        const double beyond = values[node] - side.limit;
        field[node] =
            std::isnan(beyond) ? undefined : std::clamp(beyond / (slope > 0 ? slope : 1e-300), -1e9, 1e9);
    }
    return field;
}

Grid::Field Grid::excess(std::span<const Constraint> constraints) const {
    Field least(side_ * side_, undefined);
    for (const std::vector<Constraint>& piece : pieces(constraints)) {
        Field most(least.size(), -undefined);
        for (const HalfSpace& side : halfSpaces(piece))
            std::ranges::transform(most, excess(side), most.begin(),
                                   [](double one, double other) { return std::max(one, other); });
        std::ranges::transform(least, most, least.begin(),
                               [](double one, double other) { return std::min(one, other); });
    }
    return least;
}

std::vector<Polygon> Grid::contours(const Field& field, bool closes) const {
    const auto at = [&](std::size_t node) {
        const bool isRim =
            node < side_ || node + side_ >= field.size() || node % side_ == 0 || node % side_ == side_ - 1;
        return closes && isRim ? undefined : field[node];
    };
    // Marching squares. Edge 2n runs right from node n, and edge 2n + 1 runs up.
    std::map<std::size_t, std::size_t> links;
    for (std::size_t node = 0; node + side_ < field.size(); ++node) {
        if (node % side_ == side_ - 1)
            continue;
        const std::array corners{at(node), at(node + 1), at(node + side_ + 1), at(node + side_)};
        if (closes || std::ranges::max(corners) < undefined)
            linkCell(corners, {2 * node, 2 * node + 3, 2 * (node + side_), 2 * node + 1}, links);
    }
    std::vector<Polygon> paths;
    for (const std::vector<std::size_t>& chain : chains(std::move(links))) {
        std::ranges::transform(chain, std::back_inserter(paths.emplace_back()), [&](std::size_t edge) {
            const std::size_t node = edge / 2;
            const std::size_t row = node / side_;
            const double share = at(node) / (at(node) - at(edge % 2 == 0 ? node + 1 : node + side_));
            return place(static_cast<double>(node % side_) + (edge % 2 == 0 ? share : 0),
                         static_cast<double>(row) + (edge % 2 == 0 ? 0 : share));
        });
    }
    return paths;
}

std::vector<Polygon> trace(const HalfSpace& side, const Viewport& viewport, std::size_t cells) {
    if (isLinear(side.form))
        return {crossSquare(viewport.slice(side))};
    const Grid grid(viewport, cells);
    return grid.contours(grid.excess(side), false);
}

} // namespace fenceline
