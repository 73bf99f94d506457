// Whole processes: the command line, and its peers on the same points.

#include "engine/base/error.h"
#include "engine/export/csv.h"
#include "engine/learn/learn.h"
#include "engine/samples/made_up.h"
#include "engine/samples/orders.h"
#include "engine/samples/samples.h"
#include "engine/store/open.h"
#include "tests/bench/bench.h"

#include <QFileInfo>
#include <QProcess>
#include <QStandardPaths>

#include <fmt/format.h>

namespace fenceline::bench {
namespace {

/// Returns what it wrote to standard error.
QByteArray execute(const QString& program, const QStringList& arguments, const QString& input = {}) {
    QProcess process;
    process.setStandardInputFile(input);
    process.setStandardOutputFile(QProcess::nullDevice());
    process.start(program, arguments);
    if (!process.waitForFinished(-1) || process.exitCode() > 1)
        throw Error("{} failed: {}", program.toStdString(), process.readAllStandardError().toStdString());
    return process.readAllStandardError();
}

double commandSeconds(const QStringList& arguments, int repeats = 3) {
    return bestSeconds(repeats, [&] { execute(FENCELINE_CLI, arguments); });
}

std::string sizeOf(const Table& table) {
    return fmt::format("{} x {}", fmt::group_digits(table.rows()), table.columns.size());
}

void printRatio(std::string_view work, const Table& table, double ours, double peer) {
    fmt::print("| {}, {} | {:.4f} s | {:.3f} s | {:.1f}x |\n", work, sizeOf(table), ours, peer, peer / ours);
}

void againstTensorFlow(const Setup& setup, const Table& table) {
    const test::Outcome peer =
        test::run(qEnvironmentVariable("TENSORFLOW_PYTHON"),
                  {FENCELINE_BENCH_FOLDER "/tensorflow_peer.py", csvFile(setup, table)});
    if (peer.status != 0)
        throw Error("TensorFlow failed: {}", peer.errors.toStdString());
    const Points points = test::pointsOf(table);
    printRatio("Training against TensorFlow", table,
               bestSeconds(3, [&] { learn(points, {.method = Method::Paper}); }),
               peer.output.section(' ', 0, 0).toDouble());
}

void againstQhull(const Setup& setup, const Table& table) {
    std::string listing = csvText(table);
    listing.replace(0, listing.find('\n'), fmt::format("{}\n{}", table.columns.size(), table.rows()));
    std::ranges::replace(listing, ',', ' ');
    const QString input = setup.folder.write("points.txt", listing);
    printRatio("File to constraints against Qhull", table, commandSeconds({"learn", csvFile(setup, table)}),
               bestSeconds(3, [&] { execute("qconvex", {"n"}, input); }));
}

void printLearning(std::string_view title, const QString& path, const QStringList& options = {}) {
    const QStringList words = QStringList{"learn", path} + options;
    const QByteArray report = execute("time", QStringList{"--format=%M", FENCELINE_CLI} + words);
    const double megabytes = report.trimmed().split('\n').back().toDouble() * 1024 / 1e6;
    fmt::print("| {} | {:.3f} s | {:.0f} MB |\n", title, commandSeconds(words, megabytes < 40 ? 5 : 2),
               megabytes);
}

void printReading(const Setup& setup, std::string_view title, const std::string& text) {
    const std::string path = setup.folder.write("points.csv", text).toStdString();
    fmt::print("| {} | {:.0f} MB/s |\n", title,
               static_cast<double>(text.size()) / 1e6 / bestSeconds(5, [&] { readAny(path); }));
}

} // namespace

void printPeers(const Setup& setup) {
    fmt::print("\n| Work | Fenceline | Peer | Ratio |\n| --- | --- | --- | --- |\n");
    if (qEnvironmentVariableIsEmpty("TENSORFLOW_PYTHON")) {
        fmt::print("| Set TENSORFLOW_PYTHON to a Python that has TensorFlow | | | |\n");
    } else {
        againstTensorFlow(setup, generate(findSample("square"), 600, setup.seed));
        againstTensorFlow(setup, cubeTable(100'000, setup.seed));
    }
    if (QStandardPaths::findExecutable("qconvex").isEmpty())
        return fmt::print("| Install qhull-bin | | | |\n");
    for (const Table& table : {cubeTable(1'000'000, setup.seed), randomTable(100'000, 5, setup.seed),
                               randomTable(2000, 7, setup.seed)})
        againstQhull(setup, table);
}

void printCommandLine(const Setup& setup) {
    fmt::print("\n| File to constraints | Time | Peak memory |\n| --- | --- | --- |\n");
    for (const Sample& sample : samples())
        printLearning(sample.title, csvFile(setup, generate(sample, sample.rows, setup.seed)));
    for (const auto& [rows, width] : {std::pair{10'000, 12},
                                      {10'000, 64},
                                      {100'000, 3},
                                      {1'000'000, 3},
                                      {10'000'000, 3},
                                      {20'000'000, 3}}) {
        const Table table = width == 3 ? cubeTable(rows, setup.seed) : randomTable(rows, width, setup.seed);
        printLearning(sizeOf(table), csvFile(setup, table));
    }
    const Table cube = cubeTable(2000, setup.seed);
    const Table ball = generate(parseConstraints("x^2 + y^2 + z^2 <= 100"), 2000, setup.seed);
    Table cubes = cube;
    for (Column& column : cubes.columns)
        for (std::size_t row = 0; row < cubes.rows(); row += 2)
            column.values[row] += 24;
    for (const auto& [name, table] : {std::pair{"cube", cube}, {"ball", ball}, {"two cubes", cubes}})
        for (const QStringList& options : {QStringList(), {"--primitives", "none"}})
            printLearning(fmt::format("{}, {}{}", sizeOf(table), name,
                                      options.isEmpty() ? "" : ", `--primitives none`"),
                          csvFile(setup, table), options);
    for (const std::size_t rows : {sampleOrders, 100'000UL, 1'000'000UL})
        printLearning(counted(rows, "order"), setup.folder.write("orders.csv", ordersCsv(rows, setup.seed)));
    printLearning("1,000 rosters of 8 x 14", setup.folder.write("roster.csv", rosterCsv(1000, setup.seed)));
    printLearning("1,000 Sudokus", setup.folder.write("sudoku.csv", sudokuCsv(1000, setup.seed)));
    for (const QString& path : setup.tables)
        printLearning(QFileInfo(path).fileName().toStdString(), path);

    fmt::print("\n| Reading 1,000,000 x 3 | Speed |\n| --- | --- |\n");
    const std::string rounded = csvText(cubeTable(1'000'000, setup.seed));
    printReading(setup, "Six decimals", rounded);
    printReading(setup, "All 17 digits", csvText(generate(findSample("cube"), 1'000'000, setup.seed)));
    printReading(
        setup, "Six decimals, in quotes",
        ('"' + QByteArray::fromStdString(rounded).replace(",", R"(",")").replace("\n", "\"\n\"").chopped(1))
            .toStdString());
}

} // namespace fenceline::bench
