#include "ui/teach/teach_menu.h"

#include "engine/base/error.h"
#include "ui/actions.h"
#include "ui/document/document.h"
#include "ui/files/file_commands.h"
#include "ui/teach/generate_dialog.h"
#include "ui/teach/lesson_player.h"
#include "ui/teach/paper_window.h"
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
        addAction(lessons,
                  {QString("lesson-%1").arg(number),
                   QString("&%1  %2").arg(number).arg(titleOf(path).replace('&', "&&"))},
                  [start, path] { start(path); });
    }
    lessons.addSeparator();
    addAction(lessons, {"open-lesson", QObject::tr("&Open Lesson…")}, [=] {
        askWhatToOpen(window, QObject::tr("Open Lesson"), start, QObject::tr("Lessons (*.json)"));
    });
    addMenuButton(toolBar, lessons);

    addAction(menu, {"paper", QObject::tr("&Reproduce the Paper")},
              [window, &document] { (new PaperWindow(document.learning().seconds(), window))->show(); });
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
