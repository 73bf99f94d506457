#include "ui/teach/teach_menu.h"

#include "engine/base/error.h"
#include "ui/actions.h"
#include "ui/document/document.h"
#include "ui/files/file_commands.h"
#include "ui/teach/generate_dialog.h"
#include "ui/teach/lesson_player.h"
#include "ui/teach/paper_window.h"
#include "ui/teach/side_by_side.h"
#include "ui/theme.h"
#include "ui/widgets/file_dialogs.h"

#include <QFileInfo>
#include <QMenu>
#include <QToolBar>

namespace fenceline::ui {
namespace {

QString titleOf(const QString& path) {
    try {
        return readLesson(path).title;
    } catch (const Error&) { // Choosing it tells what is wrong.
        return QFileInfo(path).fileName();
    }
}

} // namespace

void fillTeachMenu(QMenu& menu, QToolBar& toolBar, Document& document, FileCommands& files,
                   LessonPlayer& player) {
    QWidget* window = toolBar.window();
    const auto start = [&](const QString& path) {
        document.attempt([&] {
            files.whenSafe([&player, lesson = readLesson(path)] { player.start(lesson); });
            return QString();
        });
    };
    QMenu& lessons = *menu.addMenu(themedIcon("lessons"), QObject::tr("&Lessons"));
    lessons.menuAction()->setToolTip(QObject::tr("Learn the method step by step"));
    int number = 0;
    for (const QString& path : lessonFiles()) {
        ++number;
        addAction(
            lessons,
            {QString("lesson-%1").arg(number),
             QString(number < 10 ? "&%1  %2" : "%1  %2").arg(number).arg(titleOf(path).replace('&', "&&"))},
            [start, path] { start(path); });
    }
    lessons.addSeparator();
    addAction(lessons, {"open-lesson", QObject::tr("&Open Lesson…")}, [=] {
        askWhatToOpen(window, QObject::tr("Open Lesson"), start, QObject::tr("Lessons (*.json)"));
    });
    addMenuButton(toolBar, lessons);

    addAction(menu, {"paper", QObject::tr("&Reproduce the Paper")},
              [window, &document] { (new PaperWindow(document, window))->show(); });
    const auto addPair = [&](const ActionSpec& spec, std::optional<Method> left,
                             std::optional<Method> right) {
        QAction* action = addAction(menu, spec, [=, &document] {
            std::array options{document.state().options, document.state().options};
            options[0].method = left.value_or(options[0].method);
            options[1].method = right.value_or(options[1].method);
            (new SideBySide(document, options, window))->show();
        });
        follow(action, document, [&document] { return document.data()->points.width() > 0; });
    };
    addPair({"paper-against-discover", QObject::tr("Paper against &Discover"), "Ctrl+D"}, Method::Paper,
            Method::Discover);
    addPair({"side-by-side", QObject::tr("&Two Settings Side by Side")}, {}, {});
    menu.addSeparator();
    addAction(menu, {"generate", QObject::tr("&Generate Points…"), "Ctrl+Shift+G"}, [window, &files] {
        askWhatToGenerate(window, [&files](const Source& source) { files.open(source); });
    });
    addAction(menu, {"canvas", QObject::tr("&New Canvas")}, [&] {
        files.whenSafe([&document] {
            const Source source = canvasSource();
            document.adopt(source, source.read({}));
            document.focus().setTool(Tool::Paint);
        });
    });
}

} // namespace fenceline::ui
