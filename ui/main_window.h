#pragma once

#include "ui/panels/panel_tabs.h"

#include <QMainWindow>

namespace fenceline::ui {

class ConstraintsPanel;
class Document;
class ExportPanel;
class FileCommands;
class LessonPlayer;
class PlotArea;
class RowsPanel;
class SidePanel;
class Timeline;

/// Lays out the views of a document, with their menus and tool bar. The document must outlive it.
class MainWindow : public QMainWindow {
public:
    explicit MainWindow(Document& document);

    /// Says what the sample shows, and offers ways to begin, until something else is opened.
    void welcome();

private:
    void closeEvent(QCloseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

    QWidget* makeViews();
    void addPanels();
    void rememberLayout() const;
    void addFileMenu(QToolBar& toolBar);
    void addEditMenu();
    void addViewMenu(QToolBar& toolBar);
    void addTeachMenu(QToolBar& toolBar);
    void addFigureCommands(QMenu& menu);
    /// Before a lesson or a presentation changes it.
    void keepUsualLayout();
    void present(bool on);
    /// For a lesson or a presentation, or for work.
    void arrange();

    Document& document_;
    Timeline* timeline_;
    LessonPlayer* lessons_;
    PlotArea* plot_;
    ExportPanel* export_;
    ConstraintsPanel* constraints_;
    RowsPanel* rows_;
    PanelTabs* tabs_;
    SidePanel* side_;
    FileCommands* files_ = nullptr;
    QList<QList<int>> usualSizes_; ///< Empty unless the window is arranged for teaching.
    PanelTabs::Size usualRoom_ = PanelTabs::Size::Folded;
    bool wasListShown_ = true;
    bool isPresenting_ = false;
    bool mayClose_ = false;
};

} // namespace fenceline::ui
