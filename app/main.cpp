#include "engine/base/memory.h"
#include "engine/samples/samples.h"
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

    using namespace fenceline::ui;
    const QString path = parser.positionalArguments().value(0);
    Document document;
    MainWindow window(document);
    document.attempt([&] {
        if (path.isEmpty())
            document.open(sampleSource(fenceline::samples().front()));
        else
            document.open(path == "-" ? standardInputSource() : fileSource(path));
        return QString();
    });
    if (path.isEmpty())
        window.welcome();
    window.show();
    return QApplication::exec();
}
