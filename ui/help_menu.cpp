#include "ui/help_menu.h"

#include "ui/actions.h"

#include <QMenuBar>
#include <QMessageBox>
#include <QTextBrowser>

namespace fenceline::ui {
namespace {

void showManual(QWidget* window, const QString& page) {
    auto* browser = new QTextBrowser(window);
    browser->setObjectName("manual");
    browser->setWindowFlag(Qt::Window);
    browser->setAttribute(Qt::WA_DeleteOnClose);
    browser->setWindowTitle(QObject::tr("Manual"));
    browser->resize(860, 640);
    browser->document()->setDocumentMargin(20);
    browser->setSource(QUrl("qrc:/docs/" + page + ".md"));
    browser->show();
}

void showAbout(QWidget* window) {
    auto* box = new QMessageBox(
        QMessageBox::NoIcon, QObject::tr("About"),
        QObject::tr(
            "<b>Fenceline %1</b><p>It learns the constraints that enclose a table of points, and builds on "
            "Vyhmeister, Paez and Gonzalez, “Deep Neural Network for Constraint Acquisition through Tailored "
            "Loss Function” (arXiv:2403.02042).<p>It is free software under the GPL, version 3.")
            .arg(FENCELINE_VERSION),
        QMessageBox::Close, window);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

} // namespace

void addHelpMenu(QMenuBar& bar) {
    QMenu& menu = *bar.addMenu(QObject::tr("&Help"));
    QWidget* window = bar.window();
    for (const ActionSpec& page : {ActionSpec{"tour", QObject::tr("A &Tour"), "F1"},
                                   {"window", QObject::tr("The &Window")},
                                   {"method", QObject::tr("The &Method")},
                                   {"laws", QObject::tr("&Laws of Tables")},
                                   {"arrays", QObject::tr("Arra&ys")},
                                   {"optimum", QObject::tr("The &Optimum")},
                                   {"reading", QObject::tr("&Reading Tables")},
                                   {"files", QObject::tr("&Exports and Projects")}})
        addAction(menu, page, [window, name = page.name] { showManual(window, name); });
    menu.addSeparator();
    addAction(menu, {"about", QObject::tr("&About Fenceline")}, [window] { showAbout(window); });
}

} // namespace fenceline::ui
