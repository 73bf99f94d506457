#include "ui/files/recovery.h"

#include "engine/io/file.h"
#include "ui/document/document.h"
#include "ui/document/job.h"
#include "ui/text.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace fenceline::ui {
namespace {

QDir folder() {
    QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/recovery");
    folder.mkpath(".");
    return folder;
}

} // namespace

Recovery::Recovery(Document& document, QObject* parent)
    : QObject(parent), document_(document),
      path_(folder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".fenceline")),
      lock_(path_ + ".lock") {
    delay_.setSingleShot(true);
    delay_.setInterval(1000);
    connect(&delay_, &QTimer::timeout, this, &Recovery::keepCopy);
    const auto keepSoon = [this] {
        if (!delay_.isActive())
            delay_.start();
    };
    connect(&document.undoStack(), &QUndoStack::indexChanged, this, keepSoon);
    connect(&document, &Document::savedChanged, this, keepSoon);
    connect(&document.learning(), &Learning::finished, this, keepSoon);
}

Recovery::~Recovery() {
    writing_.reset();
    QFile::remove(path_);
}

QString Recovery::abandonedCopy() {
    for (const QFileInfo& copy : folder().entryInfoList({"*.fenceline"}, QDir::Files, QDir::Time)) {
        QLockFile lock(copy.filePath() + ".lock");
        lock.setStaleLockTime(0); // Only the end of its process frees a lock, however old it is.
        if (lock.tryLock())
            return copy.filePath();
    }
    return {};
}

void Recovery::restore(const QString& copy) {
    Source source = fileSource(copy);
    source.path.clear();
    source.isUnsaved = true;
    // The old copy goes only once this window has its own.
    source.read = [read = source.read, copy, own = path_](const ReadOptions& options) {
        Project project = read(options);
        writeFile(own.toStdString(), projectBytes(project));
        QFile::remove(copy);
        return project;
    };
    writing_.reset();
    lock_.tryLock();
    document_.open(source);
}

void Recovery::keepCopy() {
    const Job::Ending last = writing_ ? writing_->ending() : [] {};
    if (!last || document_.loading().isRunning()) {
        delay_.start();
        return;
    }
    last();
    writing_.reset();
    if (!document_.isModified()) {
        QFile::remove(path_);
        return;
    }
    lock_.tryLock();
    writing_ = std::make_unique<Job>(
        [path = path_, project = document_.project()](const std::stop_token&) -> Job::Ending {
            writeFile(path.toStdString(), projectBytes(project));
            return [] {};
        },
        [this](const std::string& message) {
            Q_EMIT document_.problem(
                tr("Unsaved work is not protected against a crash. %1").arg(qt(message)));
        });
}

} // namespace fenceline::ui
