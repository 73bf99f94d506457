#include "engine/base/stopwatch.h"
#include "engine/learn/learn.h"
#include "tests/bench/bench.h"

#include <fmt/format.h>

#include <thread>

namespace fenceline::bench {
namespace {

/// Stops the run at twenty moments, spread over its length.
void printLongestStop(std::string_view title, Table table, const Options& options) {
    const Points points = test::pointsOf(std::move(table));
    const std::chrono::duration<double> whole(bestSeconds(1, [&] { learn(points, options); }));
    double longest = 0;
    for (int moment = 0; moment < 20; ++moment) {
        std::jthread run([&](const std::stop_token& stop) { learn(points, options, {}, stop); });
        std::this_thread::sleep_for(whole * moment / 20);
        Stopwatch stopwatch;
        run.request_stop();
        run.join();
        longest = std::max(longest, stopwatch.lap());
    }
    fmt::print("| {} x {}{} | {:.0f} ms |\n", fmt::group_digits(points.rows()), points.width(), title,
               1000 * longest);
}

} // namespace

void printStops(const Setup& setup) {
    fmt::print("\n| Run | Longest stop |\n| --- | --- |\n");
    Options shapes;
    findOption("primitives").parse(shapes, "all");
    findOption("regions").parse(shapes, "2");
    printLongestStop(", all primitives and two regions", cubeTable(2000, setup.seed), shapes);
    printLongestStop("", randomTable(100'000, 12, setup.seed), {});
    printLongestStop("", cubeTable(1'000'000, setup.seed), {});
    printLongestStop(", the paper's method", cubeTable(1'000'000, setup.seed), {.method = Method::Paper});
    printLongestStop("", cubeTable(10'000'000, setup.seed), {});
}

} // namespace fenceline::bench
