#pragma once

#include "ui/throttle.h"

#include <QLockFile>

#include <memory>

namespace fenceline::ui {

class Document;
class Writing;

/// Keeps a copy of unsaved work on disk, and finds the copies that a crash left behind.
class Recovery : public QObject {
public:
    Recovery(Document& document, QObject* parent);
    /// An orderly end leaves no copy.
    ~Recovery() override;

    /// The newest copy whose window is no longer running, or an empty string.
    static QString abandonedCopy();

    /// Opens an abandoned copy as unsaved work, and keeps it as this window's own.
    void restore(const QString& copy);

private:
    void keepCopy();
    void takeOverCopy();

    Document& document_;
    QString path_;
    QLockFile lock_;
    Throttle keeping_{std::chrono::seconds(1), [this] { keepCopy(); }};
    std::unique_ptr<Writing> writing_;
};

} // namespace fenceline::ui
