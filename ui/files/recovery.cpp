#include "ui/files/recovery.h"

#include "ui/document/document.h"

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
      lock_(path_ + ".lock"), writing_(std::make_unique<Writing>()) {
    connect(writing_.get(), &Writing::failed, this, [this](const QString& message) {
        Q_EMIT document_.problem(tr("Unsaved work is not protected against a crash. %1").arg(message));
    });
    connect(&document, &Document::opened, this, &Recovery::takeOverCopy);
    connect(&document.undoStack(), &QUndoStack::indexChanged, &keeping_, &Throttle::ask);
    connect(&document, &Document::savedChanged, &keeping_, &Throttle::ask);
    connect(&document.learning(), &Learning::finished, &keeping_, &Throttle::ask);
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
    source.recoveredFrom = copy;
    document_.open(source);
}

void Recovery::takeOverCopy() {
    const QString copy = document_.data()->source.recoveredFrom;
    if (copy.isEmpty())
        return;
    lock_.tryLock();
    // An earlier copy of this window's must not land on top of it.
    writing_->whenIdle(this,
                       [this, copy] { std::rename(QFile::encodeName(copy), QFile::encodeName(path_)); });
}

void Recovery::keepCopy() {
    if (writing_->isRunning() || document_.loading().isRunning()) {
        keeping_.ask();
    } else if (document_.isModified()) {
        lock_.tryLock();
        writing_->start(path_, std::bind_front(projectBytes, document_.project()));
    } else {
        QFile::remove(path_);
    }
}

} // namespace fenceline::ui
