#pragma once

#include <QMainWindow>

namespace fenceline::ui {

class ConstraintsPanel;
class Document;
class ExportPanel;
class FileCommands;
class PanelTabs;
class PlotArea;
class RowsPanel;

/// Lays out the views of a document, with their menus and tool bar. The document must outlive it.
class MainWindow : public QMainWindow {
public:
    explicit MainWindow(Document& document);

private:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

    QWidget* makeViews();
    void addPanels();
    void rememberLayout() const;
    void addFileMenu(QToolBar& toolBar);
    void addEditMenu();
    void addViewMenu(QToolBar& toolBar);

    Document& document_;
    PlotArea* plot_;
    ExportPanel* export_;
    ConstraintsPanel* constraints_;
    RowsPanel* rows_;
    PanelTabs* tabs_;
    FileCommands* files_ = nullptr;
    bool mayClose_ = false;
};

} // namespace fenceline::ui
