#pragma once

#include <QMainWindow>

namespace fenceline::ui {

class Document;
class ExportPanel;
class FileCommands;
class PlotArea;

/// Lays out the views of a document, with their menus and tool bar. The document must outlive it.
class MainWindow : public QMainWindow {
public:
    explicit MainWindow(Document& document);

private:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

    QWidget* makeViews();
    void addFileMenu(QToolBar& toolBar);
    void addEditMenu();
    void addViewMenu(QToolBar& toolBar);

    Document& document_;
    PlotArea* plot_;
    ExportPanel* export_;
    FileCommands* files_ = nullptr;
    bool mayClose_ = false;
};

} // namespace fenceline::ui
