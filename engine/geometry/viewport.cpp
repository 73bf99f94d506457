#include "engine/geometry/viewport.h"

#include "engine/geometry/domain.h"

#include <Eigen/Core>

#include <numeric>

namespace fenceline {
namespace {

double dot(const Form& first, const Form& second) {
    double sum = 0;
    for (const Term& term : second)
        if (const auto same = std::ranges::lower_bound(first, term.column, {}, &Term::column);
            same != first.end() && same->column == term.column)
            sum += same->coefficient * term.coefficient;
    return sum;
}

Axis framed(Form form, Form step, const Extent& extent, double margin) {
    const double span = extent.span() > 0 ? extent.span() : std::max(1.0, extent.magnitude() / 10);
    return {std::move(form), std::move(step), std::midpoint(extent.min, extent.max),
            margin * std::max(span, extent.magnitude() * 1e-11) / 2};
}

Extent extentAlong(const Form& form, const Points& points) {
    Extent extent;
    points.scan(form, [&](std::size_t /*first*/, std::span<const double> values) {
        for (const double value : values) { // NaN loses both comparisons.
            extent.min = std::min(extent.min, value);
            extent.max = std::max(extent.max, value);
        }
    });
    const double middle = valueAt(form, meansOf(points.extents()));
    return extent.min <= extent.max ? extent : Extent{middle, middle};
}

/// Of the directions at right angles to the normal that the start has a part in, by power iteration. Where
/// two spread alike, a blend of them does as well.
Eigen::VectorXd widestDirection(const Eigen::MatrixXd& rows, const Eigen::VectorXd& normal,
                                Eigen::VectorXd widest) {
    const auto straighten = [&] { widest = (widest - widest.dot(normal) * normal).normalized(); };
    straighten();
    for (int round = 0; round < 100; ++round) {
        widest = (rows.transpose() * (rows * widest) + 1e-6 * widest).eval();
        straighten();
    }
    // Each further column is one more that the shadow's linear programs must move, so the faintest go.
    constexpr Eigen::Index mostParts = 64;
    Eigen::VectorXd sizes = widest.cwiseAbs();
    std::ranges::sort(sizes, std::greater());
    const double faintest = sizes[std::min(mostParts, sizes.size()) - 1];
    widest = (widest.array().abs() < faintest && normal.array() == 0).select(0, widest);
    return (widest.sum() < 0 ? -1.0 : 1.0) * widest.normalized();
}

Form formFrom(const Eigen::VectorXd& coefficients) {
    return formOf({coefficients.data(), static_cast<std::size_t>(coefficients.size())});
}

} // namespace

Vertex Viewport::place(std::span<const double> point) const {
    Vertex vertex{};
    for (std::size_t axis = 0; axis < axes.size(); ++axis)
        vertex[axis] = axes[axis].place(valueAt(axes[axis].form, point));
    return vertex;
}

Boundary Viewport::place(const Boundary& boundary) const {
    Boundary placed{{}, boundary.limit};
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        placed.normal[axis] = boundary.normal[axis] * axes[axis].radius;
        placed.limit -= boundary.normal[axis] * axes[axis].centre;
    }
    return placed;
}

std::vector<double> Viewport::pointAt(const Vertex& vertex) const {
    std::vector<double> point = anchor;
    for (std::size_t index = 0; index < axes.size(); ++index) {
        const Axis& axis = axes[index];
        const double steps = axis.centre + vertex[index] * axis.radius - valueAt(axis.form, anchor);
        for (const Term& term : axis.step)
            point[term.column] += steps * term.coefficient;
    }
    return point;
}

Boundary Viewport::slice(const HalfSpace& side) const {
    Boundary boundary{{}, side.limit - valueAt(side.form, pointAt({}))};
    for (std::size_t axis = 0; axis < axes.size(); ++axis)
        boundary.normal[axis] = dot(side.form, axes[axis].step) * axes[axis].radius;
    return boundary;
}

bool Viewport::shows(const Form& form) const {
    const auto isAxis = [&](const Form& wanted) { return std::ranges::count(axes, wanted, &Axis::form) > 0; };
    return isAxis(form) || isAxis(negated(form)) ||
           std::ranges::all_of(columnsOf(form), [&](std::size_t column) {
               return isAxis({{column, 1}});
           });
}

Extent bulkOf(const Points& points, std::size_t column) {
    const Extent& whole = points.extents()[column];
    std::vector<double> cells;
    for (const std::size_t row : points.spread(2000))
        if (!std::isnan(points.column(column)[row]))
            cells.push_back(points.column(column)[row]);
    if (cells.size() < 20)
        return whole;
    std::ranges::sort(cells);
    const double low = cells[1 + cells.size() / 100];
    const double high = cells[cells.size() - 2 - cells.size() / 100];
    const double reach = 2 * (high - low);
    if (reach == 0 || (whole.min >= low - reach && whole.max <= high + reach))
        return whole;
    Extent bulk{low, high};
    for (const double cell : points.column(column))
        if (cell >= low - reach && cell <= high + reach)
            bulk = {std::min(bulk.min, cell), std::max(bulk.max, cell)};
    return bulk;
}

Viewport columnView(const Points& points, std::span<const std::size_t> columns) {
    Viewport viewport{{}, meansOf(points.extents())};
    for (const std::size_t column : columns) {
        const Extent bulk = bulkOf(points, column);
        const Form form{{column, 1}};
        viewport.axes.push_back(framed(form, form, bulk, columns.size() == 3 ? 1.08 : 1.2));
        RowList far;
        for (std::size_t row = 0; row < points.rows() && bulk.span() < points.extents()[column].span(); ++row)
            if (const double cell = points.column(column)[row]; cell < bulk.min || cell > bulk.max)
                far.push_back(row);
        viewport.farRows = united(viewport.farRows, far);
    }
    return viewport;
}

Viewport edgeOnView(const Points& points, const Constraint& constraint) {
    // Angles and spread are those of columns that each span 1.
    const auto width = static_cast<Eigen::Index>(points.width());
    const std::vector<std::size_t> sample =
        points.spread(std::min<std::size_t>(2000, 200'000 / points.width()));
    Eigen::VectorXd units(width);
    std::ranges::transform(points.extents(), units.begin(), unitOf);
    Eigen::VectorXd normal = Eigen::VectorXd::Zero(width);
    for (const Term& term : constraint.form)
        normal[term.column] = term.coefficient * units[term.column];
    const double length = normal.stableNorm();
    normal /= length;

    Eigen::MatrixXd rows = Eigen::MatrixXd::Zero(std::ssize(sample), width);
    Eigen::VectorXd start = Eigen::VectorXd::Zero(width);
    for (Eigen::Index column = 0; column < width; ++column) {
        const Extent& extent = points.extents()[column];
        // Its blanks would take rows off the plot that the constraint judges.
        if (extent.count < points.rows() && normal[column] == 0 && constraint.form.size() > 1)
            continue;
        start[column] =
            std::sin(static_cast<double>(column + 1)); // In no direction that a person would write.
        for (std::size_t place = 0; place < sample.size(); ++place)
            if (const double cell = points.column(column)[sample[place]]; !std::isnan(cell))
                rows(place, column) = (cell - extent.mean) / units[column];
    }
    const Eigen::VectorXd widest = widestDirection(rows, normal, start);

    Extent heights = extentAlong(constraint.form, points);
    const double reach = std::max(2 * heights.span(), 1e-6 * length);
    for (const double bound : {constraint.lower, constraint.upper})
        if (bound > heights.min - reach && bound < heights.max + reach)
            heights = {std::min(heights.min, bound), std::max(heights.max, bound)};
    const Form across = formFrom(widest.cwiseQuotient(units));
    return {{framed(across, formFrom(widest.cwiseProduct(units)), extentAlong(across, points), 1.2),
             framed(constraint.form, formFrom(normal.cwiseProduct(units) / length), heights, 1.3)},
            meansOf(points.extents())};
}

} // namespace fenceline
