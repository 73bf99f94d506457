#include "tests/bench/bench.h"

#include "engine/base/stopwatch.h"
#include "engine/learn/learn.h"
#include "engine/study/network_score.h"
#include "tests/support/asking.h"
#include "tests/support/regions.h"

#include <fmt/ranges.h>

#include <map>

namespace fenceline::bench {
namespace {

using namespace test;

constexpr std::size_t draws = 9;

struct Case {
    std::string name;
    std::size_t width = 0;
    std::size_t cuts = 0;
    std::size_t rows = 0;
    bool hasSimpleNumbers = true;
    double strays = 0;
};

/// Overlap after each step, then the other columns of the table.
std::vector<double> measure(const Case& problem, std::uint64_t seed) {
    Random random(seed);
    NamedConstraints truth = randomRegion(problem.width, problem.cuts, random);
    for (Constraint& constraint : truth.constraints)
        for (Term& term : constraint.form)
            term.coefficient *= problem.hasSimpleNumbers ? 1 : random.uniform(0.9, 1.1);
    Rows rows = rowsIn(truth, problem.rows, random.seed());
    for (std::vector<double>& row : rows)
        if (random.uniform() < problem.strays)
            std::ranges::generate(row, [&] { return random.uniform(-5, 15); });
    const Points points = pointsOf(rows);

    std::map<Stage, std::vector<Constraint>> stages;
    const Result result = learn(points, {}, [&](const auto& snapshot) {
        stages[snapshot->stage] = regionOf(snapshot->lines);
        return Tuning();
    });
    // A step that changes nothing sends no snapshot.
    const auto after = [&](Stage stage) {
        return overlap(truth, std::prev(stages.upper_bound(stage))->second);
    };
    Stopwatch stopwatch;
    learn(points, {});
    const double seconds = stopwatch.lap();
    return {overlap(truth, learn(points, {.method = Method::Paper}).constraints()),
            overlap(truth, learn(points, {.refine = false, .epochs = 1}).constraints()),
            after(Stage::Training),
            after(Stage::Resting),
            overlap(truth, result.constraints()),
            static_cast<double>(result.network.boundsFound),
            static_cast<double>(result.network.bounds),
            result.coverage.value_or(0),
            100 * shareInside(result.constraints(), rowsIn(truth, 20'000, random.seed())),
            seconds};
}

} // namespace

void printQuality(const Setup& setup) {
    fmt::print(
        "\n| Region | Paper | Network, untrained | Network | + rest | + snap, judge | Found by the network | "
        "Coverage stated, real | Seconds |\n"
        "| --- | --- | --- | --- | --- | --- | --- | --- | --- |\n");
    for (const Case& problem : {Case{"600 x 2", 2, 1, 600},
                                {"2,000 x 3", 3, 3, 2000},
                                {"500 x 5", 5, 3, 500},
                                {"5,000 x 5", 5, 5, 5000},
                                {"5,000 x 5, no simple numbers", 5, 5, 5000, false},
                                {"5,000 x 5, 1% strays", 5, 5, 5000, true, 0.01},
                                {"10,000 x 12", 12, 8, 10'000}}) {
        std::vector<std::vector<double>> figures;
        for (std::size_t draw = 0; draw < draws; ++draw) {
            const std::vector<double> measured = measure(problem, setup.seed * draws + draw);
            figures.resize(measured.size());
            for (std::size_t index = 0; index < measured.size(); ++index)
                figures[index].push_back(measured[index]);
        }
        std::vector<double> medians(figures.size());
        std::ranges::transform(figures, medians.begin(),
                               [](const auto& values) { return percentile(values, 50); });
        fmt::print("| {} | {:.3f} | {} of {} | {:.1f}%, {:.1f}% | {:.2f} |\n", problem.name,
                   fmt::join(std::span(medians).first(5), " | "), medians[5], medians[6], medians[7],
                   medians[8], medians[9]);
    }
}

void printAsking(const Setup& setup) {
    constexpr std::size_t tables = 20;
    fmt::print("\n| 30 questions | Error before | After | Removed |\n| --- | --- | --- | --- |\n");
    for (const bool isProposed : {true, false}) {
        Errors mean;
        for (std::size_t draw = 0; draw < tables; ++draw) {
            const Errors errors = errorsOfAsking(isProposed, setup.seed * tables + draw);
            mean = {mean.before + 100 * errors.before / tables, mean.after + 100 * errors.after / tables};
        }
        fmt::print("| {} | {:.1f}% | {:.1f}% | {:.1f} points |\n", isProposed ? "Proposed" : "Random",
                   mean.before, mean.after, mean.before - mean.after);
    }
}

} // namespace fenceline::bench
