#include "engine/geometry/telling_axes.h"

#include "engine/geometry/viewport.h"

#include <numeric>

namespace fenceline {
namespace {

constexpr std::size_t squaresAcross = 12;
constexpr std::size_t mostAxesTried = 48;

using Strips = std::vector<std::uint8_t>;

/// The strip of the plot that each row falls in. A blank has one of its own.
Strips stripsOf(const Points& points, std::size_t column, const RowList& rows) {
    const Extent bulk = bulkOf(points, column);
    Strips strips;
    for (const std::size_t row : rows) {
        const double share = (points.column(column)[row] - bulk.min) / bulk.span();
        strips.push_back(static_cast<std::uint8_t>(
            std::isfinite(share) ? std::clamp(share * squaresAcross, 0.0, squaresAcross - 1.0)
                                 : squaresAcross));
    }
    return strips;
}

double entropyOf(std::span<const double> counts) {
    const double all = std::reduce(counts.begin(), counts.end());
    double entropy = 0;
    for (const double count : counts)
        entropy -= count > 0 ? count / all * std::log(count / all) : 0;
    return entropy;
}

/// How much one column says about the other, times how much of the plot they fill. A bare line, a few specks
/// and an even blur all show little.
double shapeOf(const Strips& across, const Strips& up) {
    std::array<double, squaresAcross * squaresAcross> squares{};
    std::array<std::array<double, squaresAcross>, 2> strips{};
    double drawn = 0;
    for (std::size_t row = 0; row < across.size(); ++row)
        if (std::max(across[row], up[row]) < squaresAcross) {
            ++squares.at(across[row] * squaresAcross + up[row]);
            ++strips[0].at(across[row]);
            ++strips[1].at(up[row]);
            ++drawn;
        }
    const double both = entropyOf(squares);
    const std::array each{entropyOf(strips[0]), entropyOf(strips[1])};
    return drawn * (each[0] + each[1] - both) * (both - std::max(each[0], each[1]));
}

} // namespace

RowList tellingAxes(const Points& points) {
    RowList columns = firstRows(points.width());
    if (columns.size() <= 3)
        return columns;
    // Columns with a few values would show as a few stripes.
    const auto rich = std::stable_partition(columns.begin(), columns.end(),
                                            [&](std::size_t column) {
                                                const Extent& extent = points.extents()[column];
                                                return extent.span() > (extent.whole ? 12 : 0);
                                            }) -
                      columns.begin();
    std::vector<Strips> strips(std::clamp<std::size_t>(rich, 3, mostAxesTried));
    const RowList rows = points.spread(1000);
    for (std::size_t place = 0; place < strips.size(); ++place)
        strips[place] = stripsOf(points, columns[place], rows);
    std::tuple<double, std::size_t, std::size_t> best{0, 0, 1};
    for (std::size_t up = 1; up < strips.size(); ++up)
        for (std::size_t across = 0; across < up; ++across)
            best = std::max(best, {shapeOf(strips[across], strips[up]), across, up});
    RowList places{std::get<1>(best), std::get<2>(best)};
    places.push_back(std::ranges::max(except(firstRows(strips.size()), places), {}, [&](std::size_t place) {
        return shapeOf(strips[places[0]], strips[place]) + shapeOf(strips[places[1]], strips[place]);
    }));
    for (std::size_t& place : places)
        place = columns[place];
    return places;
}

} // namespace fenceline
