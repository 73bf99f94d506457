#include "engine/samples/samples.h"

#include "engine/base/error.h"
#include "engine/base/lookup.h"
#include "engine/base/random.h"
#include "engine/geometry/lp.h"
#include "engine/geometry/scatter.h"
#include "engine/geometry/walk.h"

#include <fmt/format.h>

namespace fenceline {
namespace {

/// The region's extreme point at each end of each column, and the point deepest inside.
Eigen::MatrixXd landmarks(const NamedConstraints& region) {
    const std::size_t width = region.names.size();
    Eigen::MatrixXd points(2 * width + 1, width);
    LinearProgram program(width, halfSpaces(region.constraints));
    for (std::size_t end = 0; end < 2 * width; ++end) {
        const Optimum optimum = program.maximise({{end / 2, end % 2 == 0 ? -1.0 : 1.0}});
        if (optimum.value == -infinity)
            throw Error("No point satisfies all of these constraints.");
        if (optimum.value == infinity)
            throw Error("The region is open: give '{}' {} bound.", region.names[end / 2],
                        end % 2 == 0 ? "a lower" : "an upper");
        points.row(end) = Eigen::Map<const Eigen::RowVectorXd>(optimum.point.data(), width);
    }
    std::vector<HalfSpace> inset = halfSpaces(region.constraints);
    const Eigen::RowVectorXd spans =
        points.topRows(2 * width).colwise().maxCoeff() - points.topRows(2 * width).colwise().minCoeff();
    for (HalfSpace& side : inset) {
        double reach = 0;
        for (const Term& term : side.form)
            reach += std::abs(term.coefficient) * spans[term.column];
        side.form.push_back({width, reach});
    }
    const Optimum deepest = LinearProgram(width + 1, inset).maximise({{width, 1}});
    if (spans.minCoeff() <= 0 || deepest.value < 1e-12)
        throw Error("The region is flat, so points cannot be spread over it. Replace equalities with bands.");
    points.row(2 * width) = Eigen::Map<const Eigen::RowVectorXd>(deepest.point.data(), width);
    return points;
}

/// Looks for the region in ever larger boxes about the origin, within its straight bounds.
Table generateCurved(const NamedConstraints& region, std::size_t rows, std::uint64_t seed) {
    const std::size_t width = region.names.size();
    for (int power = 0; power < 24; ++power) {
        const double reach = std::pow(3, power - 3);
        NamedConstraints boxed{region.names, linearOnes(region.constraints)};
        for (std::size_t column = 0; column < width; ++column)
            boxed.constraints.push_back({{{column, 1}}, -reach, reach});
        if (!(LinearProgram(width, halfSpaces(boxed.constraints)).maximise({}).value == 0))
            continue;
        boxed.constraints.resize(boxed.constraints.size() - width);
        for (std::size_t column = 0; column < width; ++column)
            boxed.constraints.push_back({{{column, 1}}, -1.1 * reach, 1.1 * reach});
        const Table trials = generate(boxed, 20'000, seed);
        std::vector<Point> hits;
        for (std::size_t row = 0; row < trials.rows(); ++row) {
            Point point(width);
            std::ranges::transform(trials.columns, point.begin(),
                                   [row](const Column& column) { return column.values[row]; });
            if (holdAt(region.constraints, point))
                hits.push_back(point);
        }
        const auto isAtTheRim = [reach](const Point& point) {
            return std::ranges::any_of(point, [reach](double cell) { return std::abs(cell) > reach; });
        };
        if (hits.size() < 4 * width || std::ranges::any_of(hits, isAtTheRim))
            continue;
        std::vector<Column> columns;
        for (const std::string& name : region.names)
            columns.push_back({name});
        for (const Point& point :
             scatter([&](auto each) { return holdAt(region.constraints, each); }, hits, rows, seed))
            for (std::size_t column = 0; column < width; ++column)
                columns[column].values.push_back(point[column]);
        return makeTable(std::move(columns));
    }
    throw Error("The curved region is open, empty, or too small to find. Give each column a lower and an "
                "upper bound around it.");
}

} // namespace

const std::vector<Sample>& samples() {
    const std::string box = "-5 <= x0 <= 25; -5 <= x1 <= 25; ";
    static const std::vector<Sample> all{
        {"square", "Square", 600, 2, -5, 25, box + "x0 + 2*x1 >= 4"},
        {"sparse-square", "Sparse square", 100, 2, -5, 25, box + "x0 + 2*x1 >= 4"},
        {"circle", "Circle", 250, 2, -15, 15, "x0^2 + x1^2 <= 200"},
        {"cube", "Cube", 2000, 3, -5, 25, box + "x2 >= -5; x0 + 2*x1 - 3*x2 >= 4"},
        // Radius and height in cm: it holds 330 ml, and takes at most 440 square cm of sheet.
        {.name = "can",
         .title = "Can",
         .rows = 1500,
         .region = "2 <= r <= 7; 3 <= h <= 20; r^2*h >= 105; r^2 + r*h <= 70"},
        // Wire, coil and turns of Arora's tension spring, with its limits on deflection and surge.
        {.name = "spring",
         .title = "Spring",
         .rows = 2000,
         .region = "0.05 <= d <= 0.1; 0.25 <= D <= 1.3; 2 <= n <= 15; D^3*n/d^4 >= 71785; D^2*n/d <= 140.45"},
    };
    return all;
}

const Sample& findSample(std::string_view name) {
    return lookUp(samples(), &Sample::name, name, "The sample");
}

Table generate(const Sample& sample, std::size_t rows, std::uint64_t seed) {
    if (sample.width == 0)
        return generate(parseConstraints(sample.region), rows, seed);
    Random random(seed);
    std::vector<Column> columns(sample.width);
    std::vector<double> point(sample.width);
    const std::vector<Constraint> region = parseConstraints(sample.region).constraints;
    while (columns[0].values.size() < rows) {
        std::ranges::generate(point, [&] { return random.uniform(sample.low, sample.high); });
        if (!holdAt(region, point))
            continue;
        for (std::size_t index = 0; index < sample.width; ++index)
            columns[index].values.push_back(point[index]);
    }
    return makeTable(std::move(columns));
}

Table generate(const NamedConstraints& region, std::size_t rows, std::uint64_t seed) {
    const std::size_t width = region.names.size();
    constexpr std::size_t mostColumns = 64; // The work of the walk grows as the cube of their number.
    if (width > mostColumns)
        throw Error("The constraints name {} columns, and the limit is {}.", width, mostColumns);
    if (!areLinear(region.constraints))
        return generateCurved(region, rows, seed);
    const Eigen::MatrixXd marks = landmarks(region);
    const Polytope polytope = polytopeOf(halfSpaces(region.constraints), width);

    // A small crowd first takes on the shape of the region, which then guides the steps of all.
    Random random(seed);
    Eigen::MatrixXd guide(2 * width + 2, width);
    guide << marks, marks.bottomRows(1);
    Eigen::MatrixXd crowd = marks.bottomRows(1).replicate(1024, 1);
    for (int round = 0; round < 4; ++round) {
        wander(crowd, polytope, guide, 12 * width, random.seed());
        Eigen::MatrixXd wider(crowd.rows() + 2 * width, width);
        // Steps along the axes reach directions that the extreme points may not span.
        const Eigen::MatrixXd axes = (crowd.colwise().maxCoeff() - crowd.colwise().minCoeff()).asDiagonal();
        wider << crowd, axes.rowwise() + crowd.row(0), (-axes).rowwise() + crowd.row(0);
        guide = wider;
    }
    Eigen::MatrixXd points = crowd.replicate(rows / 1024 + 1, 1).topRows(rows);
    wander(points, polytope, crowd, 20 * width, random.seed());

    std::vector<Column> columns;
    for (std::size_t index = 0; index < width; ++index)
        columns.push_back({region.names[index], {points.col(index).begin(), points.col(index).end()}});
    return makeTable(std::move(columns));
}

} // namespace fenceline
