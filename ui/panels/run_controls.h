#pragma once

class QMenu;
class QStatusBar;
class QToolBar;

namespace fenceline::ui {

class Document;
class Timeline;

/// Adds learn, pause, step, stop and speed to the menu and the tool bar.
void addRunControls(Document& document, Timeline& timeline, QMenu& menu, QToolBar& toolBar);

/// Adds the size of the data, and the progress of reading or learning to the status bar.
void addRunStatus(Document& document, QStatusBar& statusBar);

} // namespace fenceline::ui
