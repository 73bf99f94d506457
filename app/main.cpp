#include "engine/data/samples.h"
#include "engine/memory.h"
#include "ui/document/document.h"
#include "ui/main_window.h"

#include <QApplication>
#include <QCommandLineParser>

int main(int count, char** words) {
    fenceline::keepFreedMemory();
    const QApplication application(count, words);
    QApplication::setOrganizationName("fenceline");
    QApplication::setApplicationName("fenceline");
    QApplication::setApplicationDisplayName("Fenceline");
    QApplication::setDesktopFileName("org.fenceline.Fenceline");
    QApplication::setApplicationVersion(FENCELINE_VERSION);

    QCommandLineParser parser;
    parser.setApplicationDescription("Learns the constraints that enclose a table of points.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument(
        "file", "The table or project to open; - is standard input. Without one, a sample opens.", "[FILE]");
    parser.process(application);

    fenceline::ui::Document document;
    fenceline::ui::MainWindow window(document);
    if (parser.positionalArguments().isEmpty())
        document.open(fenceline::ui::sampleSource(fenceline::samples().front()));
    else
        document.open(fenceline::ui::fileSource(parser.positionalArguments().front()));
    window.show();
    return QApplication::exec();
}
