#pragma once

#include "tests/support/support.h"

namespace fenceline::bench {

struct Setup {
    std::uint64_t seed = 0;
    QStringList tables; ///< The user's own files, to be timed too.
    test::Folder folder;
};

// Each prints one table of docs/benchmarks.md.
void printQuality(const Setup& setup);
void printCurves(const Setup& setup);
void printLater(const Setup& setup);
void printAsking(const Setup& setup);
void printPeers(const Setup& setup);
void printCommandLine(const Setup& setup);
void printStops(const Setup& setup);
void printFrames(const Setup& setup);
void printStalls(const Setup& setup);
void printEndurance(const Setup& setup);

/// Opens the window as the application does, and returns once it has drawn the first points.
void showFirstPlot();

double percentile(std::vector<double> values, double percent);
double bestSeconds(int repeats, const std::function<void()>& work);

/// Rows of a random region, with six decimals as a file would have.
Table randomTable(std::size_t rows, std::size_t width, std::uint64_t seed);
Table cubeTable(std::size_t rows, std::uint64_t seed);
/// Returns the path.
QString csvFile(const Setup& setup, const Table& table);

} // namespace fenceline::bench
