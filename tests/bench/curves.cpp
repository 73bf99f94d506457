#include "tests/bench/bench.h"

#include "engine/base/stopwatch.h"
#include "engine/geometry/likeness.h"
#include "engine/learn/learn.h"
#include "engine/samples/samples.h"
#include "tests/support/regions.h"

#include <fmt/format.h>

namespace fenceline::bench {
namespace {

using namespace test;

constexpr std::size_t drawsOfRegion = 5;
constexpr std::size_t rowsInDraw = 2000;

/// Around the rows and half a span past them, but not past 0 in a positive column.
Rows wellBeyond(const Points& points, std::uint64_t seed) {
    Random random(seed);
    Rows rows(20'000);
    for (std::vector<double>& row : rows)
        for (const Extent& extent : points.extents()) {
            const double low = extent.min - extent.span() / 2;
            row.push_back(random.uniform(extent.min > 0 ? std::max(low, extent.min / 2) : low,
                                         extent.max + extent.span() / 2));
        }
    return rows;
}

/// Whether some learned bound refuses nearly the same places as the law.
bool isRecovered(const HalfSpace& law, std::span<const HalfSpace> learned, const Rows& places) {
    return std::ranges::any_of(learned, [&](const HalfSpace& side) {
        std::size_t both = 0;
        std::size_t either = 0;
        for (const std::vector<double>& place : places) {
            const bool byLaw = valueAt(law.form, place) > law.limit;
            const bool bySide = valueAt(side.form, place) > side.limit;
            both += byLaw && bySide ? 1 : 0;
            either += byLaw || bySide ? 1 : 0;
        }
        return 100 * both >= 97 * either;
    });
}

void printProblem(std::string_view name, const std::string& region, std::uint64_t firstSeed) {
    const NamedConstraints truth = parseConstraints(region);
    std::vector<HalfSpace> laws = halfSpaces(truth.constraints);
    std::erase_if(laws, [](const HalfSpace& side) { return columnsOf(side.form).size() < 2; });
    std::array<std::vector<double>, 4> figures;
    std::size_t recovered = 0;
    for (std::uint64_t seed = firstSeed; seed < firstSeed + drawsOfRegion; ++seed) {
        const Points points = pointsOf(generate(truth, rowsInDraw, seed));
        const auto overlapOf = [&](const Result& result) {
            return overlapWith([&](auto point) { return holdAt(truth.constraints, point); },
                               [all = result.constraints()](auto point) { return holdAt(all, point); },
                               points);
        };
        figures[0].push_back(overlapOf(learn(points, {.refine = false, .primitives = 0})));
        figures[1].push_back(overlapOf(learn(points, {.refine = false})));
        Stopwatch stopwatch;
        const Result result = learn(points, {});
        figures[3].push_back(stopwatch.lap());
        figures[2].push_back(overlapOf(result));
        const Rows places = wellBeyond(points, seed);
        const std::vector<HalfSpace> learned = halfSpaces(result.constraints());
        recovered += std::ranges::count_if(
            laws, [&](const HalfSpace& law) { return isRecovered(law, learned, places); });
    }
    fmt::print("| {} | {} | {:.3f} | {:.3f} | {:.3f} | {} of {} | {:.2f} |\n", name, truth.names.size(),
               percentile(figures[0], 50), percentile(figures[1], 50), percentile(figures[2], 50), recovered,
               drawsOfRegion * laws.size(), percentile(figures[3], 50));
}

} // namespace

void printCurves(const Setup& setup) {
    fmt::print("\n| Region | Columns | Straight network | Network | Result | Laws recovered | Seconds |\n"
               "| --- | --- | --- | --- | --- | --- | --- |\n");
    const std::vector<std::pair<std::string, std::string>> problems{
        {"Circle", findSample("circle").region},
        {"Can", findSample("can").region},
        {"Body mass index", "1.4 <= m <= 2.1; 40 <= kg <= 130; kg/m^2 <= 30; kg/m^2 >= 18.5"},
        {"Crescent", "0 <= x <= 12; 0 <= y <= 12; (x - 6)^2 + (y - 6)^2 <= 25; (x - 4)^2 + (y - 6)^2 >= 20"},
        {"Wave", "0 <= x <= 9; 0 <= y <= 8; y - 2*sin(x) <= 5"},
        {"Spring", findSample("spring").region},
        {"Shaft", "20 <= d <= 80; 100 <= T <= 2000; 200 <= L <= 1500; T/d^3 <= 0.012; T*L/d^4 <= 0.15"},
        {"Heat sink", "1 <= t <= 4; 10 <= h <= 50; 5 <= n <= 30; 20 <= P <= 90; n*t <= 60; P/(n*h) <= 0.15"},
        {"Ball", "-10 <= a <= 10; -10 <= b <= 10; -10 <= c <= 10; -10 <= d <= 10; -10 <= e <= 10; -10 <= f "
                 "<= 10; -10 <= g <= 10; "
                 "a^2 + b^2 + c^2 + d^2 + e^2 + f^2 + g^2 <= 100"}};
    for (const auto& [name, region] : problems)
        printProblem(name, region, setup.seed * drawsOfRegion);
}

} // namespace fenceline::bench
