#include "ui/files/file_commands.h"

#include "engine/check/check_file.h"
#include "engine/data/array_naming.h"
#include "engine/export/export.h"
#include "ui/document/commands.h"
#include "ui/document/document.h"
#include "ui/files/check_dialog.h"
#include "ui/files/import_dialog.h"
#include "ui/files/recovery.h"
#include "ui/text.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/message_bar.h"
#include "ui/widgets/recent.h"

#include <QApplication>
#include <QClipboard>
#include <QDateTime>
#include <QFileInfo>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QUrl>

namespace fenceline::ui {
namespace {

QMessageBox* question(const QString& title, const QString& text, QMessageBox::StandardButtons buttons,
                      QWidget* window) {
    auto* box = new QMessageBox(QMessageBox::Question, title, text, buttons, window);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    return box;
}

} // namespace

FileCommands::FileCommands(Document& document, MessageBar& messages, QWidget* window)
    : QObject(window), document_(document), messages_(messages), window_(window),
      recovery_(new Recovery(document, this)) {
    connect(&document, &Document::opened, this, [this] { rememberFile(document_.data()->source.path); });
    connect(&document, &Document::opened, this, &FileCommands::offerArrays);
    connect(&document, &Document::wouldDiscard, this, &FileCommands::whenSafe);
    connect(&document, &Document::unreadable, this, [this](const Source& source, const QString& message) {
        std::vector<MessageBar::Choice> choices;
        if (source.path.isEmpty() || QFileInfo(source.path).isReadable())
            choices.push_back({tr("Reading Options…"), [this, source] { showImportDialog(source, {}); }});
        messages_.report(message, choices);
    });
}

MessageBar* FileCommands::recoveryOffer() {
    const QString copy = Recovery::abandonedCopy();
    if (copy.isEmpty())
        return nullptr;
    auto* offer = new MessageBar(window_);
    offer->setObjectName("recovery");
    offer->report(tr("Fenceline ended unexpectedly, with unsaved work from %1.")
                      .arg(QLocale().toString(QFileInfo(copy).lastModified(), QLocale::ShortFormat)),
                  {{tr("Restore"), [this, copy] { whenSafe([this, copy] { recovery_->restore(copy); }); }},
                   {tr("Discard"), [copy] { QFile::remove(copy); }}});
    return offer;
}

void FileCommands::askToOpen() {
    askWhatToOpen(window_, tr("Open"), [this](const QString& path) { open(fileSource(path)); });
}

void FileCommands::askToOpenFolder() {
    askWhichFolder(window_, tr("Open Folder of Solutions"),
                   [this](const QString& path) { open(fileSource(path)); });
}

void FileCommands::offerArrays() {
    const std::shared_ptr<const Table> table = document_.data()->table;
    const std::vector<Array> offers =
        document_.projectPath().isEmpty() ? offeredArrays(*table) : std::vector<Array>();
    if (offers.empty())
        return;
    const auto accept = [this, offers] {
        changeTable(document_, [&offers](Table& changed) {
            for (const Array& array : offers)
                declareArray(changed, array.name, {}, array.columns);
        });
    };
    messages_.report(qt(offerText(offers[0], *table)) +
                         (offers.size() > 1 ? tr(" So do other columns.") : ""),
                     {{offers.size() > 1 ? tr("Use as Arrays") : tr("Use as an Array"), accept}});
}

void FileCommands::open(const Source& source) {
    whenSafe([this, source] { document_.open(source); });
}

void FileCommands::paste() {
    const QMimeData* clipboard = QApplication::clipboard()->mimeData();
    const QString path = clipboard ? clipboard->urls().value(0).toLocalFile() : QString();
    if (!path.isEmpty())
        open(fileSource(path));
    else if (clipboard != nullptr && !clipboard->text().trimmed().isEmpty())
        open(pastedSource(clipboard->text()));
    else
        messages_.report(tr("The clipboard holds no text. Copy cells from a spreadsheet first."));
}

void FileCommands::changeReading() {
    if (const Data* data = document_.data())
        showImportDialog(data->source, data->chosen());
}

void FileCommands::showImportDialog(const Source& source, const std::vector<std::size_t>& columns) {
    auto* dialog = new ImportDialog(source, columns, window_);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        whenSafe([this, chosen = dialog->source(), project = dialog->project()] {
            document_.adopt(chosen, project);
        });
    });
    dialog->open();
}

void FileCommands::checkNewData() {
    const Result chosen = document_.chosen();
    if (chosen.isEmpty()) {
        messages_.report(tr("There is no constraint to check against."));
        return;
    }
    askWhatToOpen(window_, tr("Check New Data"), [this, model = modelOf(chosen)](const QString& path) {
        (new CheckDialog(document_, model, fileSource(path), window_))->show();
    });
}

void FileCommands::save(const std::function<void()>& then) {
    if (document_.projectPath().isEmpty())
        saveAs(then);
    else if (document_.writing().isRunning())
        document_.writing().whenIdle(this, [this, then] { save(then); });
    else if (document_.hasChangedOnDisk())
        askToOverwrite(then);
    else
        document_.save(document_.projectPath(), then);
}

void FileCommands::askToOverwrite(const std::function<void()>& then) {
    QMessageBox* box = question(tr("Changed Elsewhere"),
                                tr("Another window or program has changed %1 since you opened or saved it. "
                                   "Overwriting it loses those changes.")
                                    .arg(document_.title()),
                                QMessageBox::Cancel, window_);
    box->setIcon(QMessageBox::Warning);
    QPushButton* elsewhere = box->addButton(tr("Save &As…"), QMessageBox::AcceptRole);
    QPushButton* overwrite = box->addButton(tr("&Overwrite"), QMessageBox::DestructiveRole);
    overwrite->setObjectName("overwrite");
    box->setDefaultButton(elsewhere);
    connect(
        elsewhere, &QPushButton::clicked, this, [this, then] { saveAs(then); }, Qt::QueuedConnection);
    connect(overwrite, &QPushButton::clicked, this,
            [this, then] { document_.save(document_.projectPath(), then); });
    box->open();
}

void FileCommands::saveAs(const std::function<void()>& then) {
    if (!document_.data())
        return;
    askWhereToSave(window_, tr("Save Project"), document_.data()->source.title,
                   {tr("Fenceline project (*.fenceline)")}, [this, then](const QString& path) {
                       document_.save(path, [path, then] {
                           rememberFile(path);
                           then();
                       });
                   });
}

void FileCommands::whenSafe(const std::function<void()>& then) {
    if (document_.writing().isRunning())
        return document_.writing().whenIdle(this, [this, then] { whenSafe(then); });
    if (!document_.isModified())
        return then();
    QMessageBox* box = question(tr("Unsaved Work"), tr("Save your work on %1?").arg(document_.title()),
                                QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, window_);
    connect(
        box, &QMessageBox::finished, this,
        [this, then](int answer) {
            if (answer == QMessageBox::Save)
                save([this, then] { whenSafe(then); }); // There may be new work by then.
            else if (answer == QMessageBox::Discard)
                then();
        },
        Qt::QueuedConnection);
    box->open();
}

void FileCommands::listRecentFiles(QMenu& menu) {
    connect(&menu, &QMenu::aboutToShow, this, [this, &menu] {
        menu.clear();
        for (const QString& path : recentFiles())
            menu.addAction(QString(path).replace('&', "&&"), this, [this, path] { open(fileSource(path)); });
        if (menu.isEmpty())
            menu.addAction(tr("None yet"))->setEnabled(false);
    });
}

} // namespace fenceline::ui
