#include "engine/refine/heads.h"

#include "engine/base/parallel.h"
#include "engine/base/random.h"
#include "engine/geometry/domain.h"
#include "engine/refine/heights.h"
#include "engine/refine/seat.h"

#include <numbers>

namespace fenceline {
namespace {

/// The deviation of an even spread over -5..25, which the paper's constants suit.
constexpr double paperDeviation = 8.66;
constexpr std::size_t mostRows = 1024;
constexpr std::size_t mostHeads = 128;

std::vector<double> startingSlope(std::size_t head, std::size_t width, Random& random) {
    std::vector<double> slope(width);
    if (head < 2 * width) {
        slope[head / 2] = head % 2 == 0 ? 1 : -1;
        return slope;
    }
    double length = 0;
    for (const std::size_t input : random.choose(head % 3 == 0 ? width : 2 + random.below(3), width)) {
        slope[input] = random.normal();
        length = std::hypot(length, slope[input]);
    }
    for (double& each : slope)
        each /= length;
    return slope;
}

/// A network whose line starts a little outside the middle of the rows, with the rows on its feasible side.
Network startingNetwork(const std::shared_ptr<const Shape>& shape, std::vector<double> slope, double sign,
                        Random& random) {
    const double offset = -sign * paperDeviation * random.uniform(0.8, 1.6);
    Network network(shape, offset, random);
    for (double& each : slope)
        each *= sign;
    network.aimAt({slope, offset}, -sign / 2);
    return network;
}

} // namespace

Trainer headTrainer(const Points& points, const Cells& cells, std::span<const std::size_t> columns,
                    const Options& options) {
    const Eigen::VectorXd deviations = cells.deviations();
    std::vector<Input> inputs;
    for (const std::size_t column : columns)
        if (deviations[column] > 0)
            inputs.push_back({column, cells.values.col(column).mean(), paperDeviation / deviations[column]});
    std::vector<std::size_t> rows = cells.rows;
    rows.resize(std::min(mostRows, rows.size()));
    const auto material = std::make_shared<Material>(points, inputs, rows, options.direction);
    // In many columns, even a slight turn brings other rows to the border.
    material->set.usesRims = rows.size() == mostRows && inputs.size() <= 4;
    const auto plain = std::make_shared<const Shape>(inputs.size());
    std::vector<Run> runs;
    const std::size_t count = std::min(options.heads * inputs.size(), std::max(mostHeads, 3 * inputs.size()));
    for (std::size_t head = 0; head < count; ++head) {
        Random random(options.seed, head);
        const double sign = material->sign(head);
        runs.emplace_back(startingNetwork(plain, startingSlope(head, inputs.size(), random), sign, random),
                          sign);
    }
    // Each curved head has one kind of curve, which keeps it quick and its constraint readable.
    for (const Primitive primitive : inputs.empty() ? std::vector<Primitive>() : options.primitiveList()) {
        const auto shape = std::make_shared<const Shape>(
            inputs.size(), std::vector{primitive},
            primitive == Primitive::Square ? std::min<std::size_t>(inputs.size(), 8) : 1);
        for (int copy = 0; copy < 2; ++copy) {
            Random random(options.seed, runs.size());
            const double sign = material->sign(runs.size());
            runs.emplace_back(Network(shape, -sign * paperDeviation, random), sign);
        }
    }
    return {material, std::move(runs)};
}

std::vector<Plane> seatHeads(std::span<const Line> heads, double gamma, const Eigen::MatrixXd& rows,
                             const Frame& frame) {
    const auto border =
        static_cast<Eigen::Index>(std::ceil(static_cast<double>(rows.rows()) * std::min(gamma, 50.0) / 100));
    std::vector<Plane> planes(heads.size());
    parallelFor(heads.size(), [&](std::size_t index) {
        const Form form = halfSpaces(heads[index].constraint).front().form;
        Plane& plane = planes[index] = {frame.direction(form), {}, Origin::Head, heads[index].id};
        for (const Term& term : form)
            plane.support.push_back(term.column);
        const std::vector<Eigen::Index> outermost =
            highestAbove(heightsOf(rows, plane.normal), -infinity, border);
        const Eigen::VectorXd target = Eigen::MatrixXd(rows(outermost, Eigen::all)).colwise().mean();
        plane.normal = Seater(rows, frame.basis(plane.support), plane.normal).seat(target);
    });
    std::erase_if(planes, [](const Plane& plane) { return !plane.normal.allFinite(); });
    return planes;
}

bool isFoundBy(std::span<const Line> heads, const Form& form, std::span<const Extent> extents) {
    const std::vector<HalfSpace> unitLength = standardised({{form}}, extents);
    std::vector<double> direction(extents.size());
    for (const Term& term : unitLength.front().form)
        direction[term.column] = term.coefficient;
    return std::ranges::any_of(heads, [&](const Line& head) {
        return valueAt(standardised(halfSpaces(head.constraint), extents).front().form, direction) >
               std::cos(5 * std::numbers::pi / 180);
    });
}

} // namespace fenceline
