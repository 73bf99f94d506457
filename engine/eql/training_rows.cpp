#include "engine/eql/training_rows.h"

#include "engine/base/parallel.h"

#include <numeric>

namespace fenceline {

TrainingRows::TrainingRows(Points source, std::vector<Input> mapping, std::vector<std::size_t> listed,
                           Direction wanted)
    : points(std::move(source)), inputs(std::move(mapping)), rows(std::move(listed)),
      direction(wanted), set{Batch(rows.empty() ? points.rows() : rows.size(), inputs.size()),
                             std::vector<double>(inputs.size())} {
    const std::size_t count = set.batch.rows();
    parallelFor(inputs.size(), [&](std::size_t index) {
        const Input& input = inputs[index];
        const Form unit{input.times(1)};
        const std::span<const double> values =
            input.curve ? std::span<const double>() : points.column(input.column);
        float* cells = set.batch.column(index);
        for (std::size_t place = 0; place < count; ++place) {
            const std::size_t row = rows.empty() ? place : rows[place];
            cells[place] = static_cast<float>(
                ((input.curve ? points.valueOf(unit, row) : values[row]) - input.origin) * input.scale);
        }
        set.means[index] = std::accumulate(cells, cells + count, 0.0) / static_cast<double>(count);
    });
}

TrainingRows TrainingRows::thinned(std::size_t most) const {
    std::vector<std::size_t> some = rows.empty() ? points.spread(most) : rows;
    for (std::size_t place = 0; place < most && rows.size() > most; ++place)
        some[place] = rows[place * rows.size() / most];
    some.resize(std::min(most, some.size()));
    return set.batch.rows() > most ? TrainingRows(points, inputs, some, direction) : *this;
}

double TrainingRows::sign(std::size_t network) const {
    return direction == Direction::Lower || (direction == Direction::Both && network % 2 == 0) ? -1 : 1;
}

std::optional<Affine> TrainingRows::excessOver(const HalfSpace& side) const {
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
