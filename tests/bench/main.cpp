#include "engine/base/memory.h"
#include "tests/bench/bench.h"
#include "tests/bench/timed_application.h"
#include "tests/ui/driver.h"

#include <QCommandLineParser>

using namespace fenceline;
using namespace fenceline::bench;

int main(int count, char** words) {
    keepFreedMemory();
    setvbuf(stdout, nullptr, _IOLBF, 0);
    if (qEnvironmentVariableIsEmpty("DISPLAY"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const TimedApplication application(count, words);

    const std::vector<std::pair<QString, void (*)(const Setup&)>> parts{
        {"quality", printQuality},    {"curves", printCurves}, {"later", printLater},
        {"asking", printAsking},      {"peers", printPeers},   {"command-line", printCommandLine},
        {"stops", printStops},        {"frames", printFrames}, {"stalls", printStalls},
        {"endurance", printEndurance}};
    QStringList names;
    for (const auto& [name, print] : parts)
        names.append(name);
    QCommandLineParser parser;
    parser.setApplicationDescription("Prints the figures in docs/benchmarks.md.");
    parser.addHelpOption();
    parser.addOptions({{"seed", "Picks the generated tables.", "N", "0"},
                       {"only", "One of " + names.join(", ") + ".", "PART"},
                       {"first-plot", "Only open the window, for another run to time."}});
    parser.addPositionalArgument("tables", "Files of your own to time.", "[FILE...]");
    parser.process(application);

    Setup setup{parser.value("seed").toULongLong()};
    for (const QString& path : parser.positionalArguments())
        setup.tables.append(QFileInfo(path).absoluteFilePath());
    test::useScratchHome();
    if (parser.isSet("first-plot")) {
        showFirstPlot();
        return 0;
    }
    for (const auto& [name, print] : parts)
        if (!parser.isSet("only") || parser.values("only").contains(name))
            print(setup);
}
