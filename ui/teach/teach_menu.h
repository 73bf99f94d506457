#pragma once

class QMenu;
class QToolBar;

namespace fenceline::ui {

class Document;
class FileCommands;
class LessonPlayer;

/// Lessons, the paper's experiments, and the ways to make data of one's own.
void fillTeachMenu(QMenu& menu, QToolBar& toolBar, Document& document, FileCommands& files,
                   LessonPlayer& player);

} // namespace fenceline::ui
