#include "tests/support/regions.h"

#include "engine/samples/samples.h"

namespace fenceline::test {

NamedConstraints randomRegion(std::size_t width, std::size_t cuts, Random& random) {
    NamedConstraints region;
    for (std::size_t column = 0; column < width; ++column) {
        region.names.push_back("x" + std::to_string(column));
        region.constraints.push_back({{{column, 1}}, 0, 10});
    }
    for (std::size_t cut = 0; cut < cuts; ++cut) {
        std::vector<double> coefficients(width);
        for (const std::size_t column : random.choose(2 + random.below(3), width))
            coefficients[column] = static_cast<double>(1 + random.below(5)) * (random.below(2) == 0 ? 1 : -1);
        const Form form = formOf(coefficients);
        std::vector<double> heights;
        for (const std::vector<double>& row : rowsIn(region, 500, random.seed()))
            heights.push_back(valueAt(form, row));
        std::ranges::sort(heights);
        region.constraints.push_back({form, -infinity, std::round(heights[400 + random.below(60)])});
    }
    return region;
}

Rows rowsOf(const Points& points) {
    Rows rows(points.rows());
    for (std::size_t row = 0; row < rows.size(); ++row)
        for (std::size_t column = 0; column < points.width(); ++column)
            rows[row].push_back(points.column(column)[row]);
    return rows;
}

Rows rowsIn(const NamedConstraints& region, std::size_t count, std::uint64_t seed) {
    return rowsOf(pointsOf(generate(region, count, seed)));
}

double shareInside(std::span<const Constraint> constraints, const Rows& rows) {
    const auto inside =
        std::ranges::count_if(rows, [&](const std::vector<double>& row) { return holdAt(constraints, row); });
    return static_cast<double>(inside) / static_cast<double>(rows.size());
}

double overlap(const NamedConstraints& truth, std::span<const Constraint> learned) {
    constexpr std::size_t count = 8000;
    const Points points = pointsOf(generate(truth, count, 1));
    const double recall = shareInside(learned, rowsOf(points));
    if (recall < 0.01)
        return 0;
    NamedConstraints framed{truth.names, {learned.begin(), learned.end()}};
    for (std::size_t column = 0; column < points.width(); ++column) {
        const Extent& extent = points.extents()[column];
        framed.constraints.push_back({{{column, 1}}, extent.min - extent.span(), extent.max + extent.span()});
    }
    const double precision = shareInside(truth.constraints, rowsIn(framed, count, 2));
    return precision * recall / (precision + recall - precision * recall);
}

} // namespace fenceline::test
