#include "tests/bench/bench.h"

#include "engine/base/stopwatch.h"
#include "engine/export/csv.h"
#include "engine/model/number.h"
#include "engine/samples/samples.h"
#include "tests/support/regions.h"

namespace fenceline::bench {
namespace {

Table withSixDecimals(Table table) {
    for (Column& column : table.columns)
        for (double& value : column.values)
            value = std::round(value * 1e6) / 1e6;
    return makeTable(std::move(table.columns));
}

} // namespace

double percentile(std::vector<double> values, double percent) {
    std::ranges::sort(values);
    return values.at(
        static_cast<std::size_t>(std::ceil(percent / 100 * static_cast<double>(values.size() - 1))));
}

double bestSeconds(int repeats, const std::function<void()>& work) {
    double best = infinity;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        Stopwatch stopwatch;
        work();
        best = std::min(best, stopwatch.lap());
    }
    return best;
}

Table randomTable(std::size_t rows, std::size_t width, std::uint64_t seed) {
    Random random(seed, width);
    return withSixDecimals(generate(test::randomRegion(width, 5, random), rows, seed));
}

Table cubeTable(std::size_t rows, std::uint64_t seed) {
    return withSixDecimals(generate(findSample("cube"), rows, seed));
}

QString csvFile(const Setup& setup, const Table& table) {
    return setup.folder.write("points.csv", csvText(table));
}

} // namespace fenceline::bench
