#include "engine/eql/material.h"

#include "engine/base/parallel.h"

#include <numeric>

namespace fenceline {

Material::Material(Points source, std::vector<Input> mapping, std::vector<std::size_t> listed,
                   Direction wanted)
    : points(std::move(source)), inputs(std::move(mapping)), rows(std::move(listed)),
      direction(wanted), set{Batch(rows.empty() ? points.rows() : rows.size(), inputs.size()),
                             std::vector<double>(inputs.size())} {
    const std::size_t count = set.batch.rows();
    parallelFor(inputs.size(), [&](std::size_t index) {
        const Input& input = inputs[index];
        const std::span<const double> values = points.column(input.column);
        float* cells = set.batch.column(index);
        for (std::size_t row = 0; row < count; ++row)
            cells[row] =
                static_cast<float>((values[rows.empty() ? row : rows[row]] - input.origin) * input.scale);
        set.means[index] = std::accumulate(cells, cells + count, 0.0) / static_cast<double>(count);
    });
}

Material Material::thinned(std::size_t most) const {
    // Listed rows are few already.
    return rows.empty() && points.rows() > most ? Material(points, inputs, points.spread(most), direction)
                                                : *this;
}

double Material::sign(std::size_t network) const {
    return direction == Direction::Lower || (direction == Direction::Both && network % 2 == 0) ? -1 : 1;
}

std::optional<Affine> Material::excessOver(const HalfSpace& side) const {
    std::vector<double> origin = meansOf(points.extents());
    Affine excess;
    double length = 0;
    for (const Input& input : inputs) {
        origin[input.column] = input.origin;
        const auto term = std::ranges::find(side.form, input.column, &Term::column);
        length = std::hypot(
            length, excess.slope.emplace_back(term == side.form.end() ? 0 : term->coefficient / input.scale));
    }
    if (length == 0)
        return std::nullopt;
    for (double& slope : excess.slope)
        slope /= length;
    excess.offset = (valueAt(side.form, origin) - side.limit) / length;
    return excess;
}

} // namespace fenceline
