#pragma once

#include "ui/document/source.h"

#include <QObject>

class QMenu;
class QWidget;

namespace fenceline::ui {

class Document;
class MessageBar;
class Recovery;

/// Opening, saving and checking, with the questions that keep unsaved work from being lost.
class FileCommands : public QObject {
public:
    FileCommands(Document& document, MessageBar& messages, QWidget* window);

    void askToOpen();
    void askToOpenFolder();
    void open(const Source& source);
    void paste();
    void changeReading();
    void checkNewData();
    /// Calls `then` once the work is saved.
    void save(const std::function<void()>& then = [] {});
    void saveAs(const std::function<void()>& then = [] {});

    /// Calls `then` if nothing is unsaved, or once the user has saved or discarded it.
    void whenSafe(const std::function<void()>& then);

    /// A bar that offers back the work that a crash left behind, or null. No other message can take its
    /// place.
    MessageBar* recoveryOffer();

    /// Keeps the menu filled with the files that were opened or saved last.
    void listRecentFiles(QMenu& menu);

private:
    void askToOverwrite(const std::function<void()>& then);
    void offerArrays();
    void showImportDialog(const Source& source, const std::vector<std::size_t>& columns);

    Document& document_;
    MessageBar& messages_;
    QWidget* window_;
    Recovery* recovery_;
};

} // namespace fenceline::ui
