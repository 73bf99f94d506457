#include "app/cli/commands.h"
#include "engine/base/error.h"
#include "engine/base/memory.h"
#include "engine/settings/arguments.h"

#include <QCoreApplication>

namespace fenceline::cli {
namespace {

constexpr std::string_view overview = R"(Usage: fenceline-cli COMMAND [options]

Learns the constraints that enclose a table of points.

Commands:
  learn FILE         Learn the constraints, and print or export them
  inspect FILE       Show each column's type, and what is left out and why
  check MODEL FILE   List the rows that break a constraint, and by how much
  export PROJECT     Write the constraints of a saved project
  generate SAMPLE    Write sample points as CSV

Try:
  fenceline-cli generate square | fenceline-cli learn -
  fenceline-cli learn --help

Exit status: 0 done, 1 check found violations, 2 bad usage or input.
)";

int run(const QStringList& words) {
    const QString command = words.value(0);
    if (command == "learn")
        return learnCommand(words);
    if (command == "inspect")
        return inspectCommand(words);
    if (command == "check")
        return checkCommand(words);
    if (command == "export")
        return exportCommand(words);
    if (command == "generate")
        return generateCommand(words);
    if (command == "--version")
        throw Help("fenceline-cli " FENCELINE_VERSION "\n");
    if (command == "--help" || command == "-h" || command == "help")
        throw Help(std::string(overview));
    if (command.isEmpty())
        throw Error("Give a command.\n\n{}", overview);
    throw Error("There is no command '{}'. See 'fenceline-cli --help'.", command.toStdString());
}

} // namespace
} // namespace fenceline::cli

int main(int count, char** words) {
    fenceline::keepFreedMemory();
    const QCoreApplication application(count, words);
    try {
        return fenceline::cli::run(QCoreApplication::arguments().mid(1));
    } catch (const fenceline::Help& help) {
        std::fputs(help.what(), stdout);
        return 0;
    } catch (const std::bad_alloc&) {
        std::fputs("fenceline-cli: There is not enough memory for this input.\n", stderr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "fenceline-cli: %s\n", error.what());
    }
    return 2;
}
