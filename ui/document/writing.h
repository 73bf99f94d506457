#pragma once

#include <QObject>

#include <deque>
#include <functional>
#include <memory>

namespace fenceline::ui {

class Job;

/// Writes files in the background, one after another. None is ever dropped.
class Writing : public QObject {
    Q_OBJECT

public:
    Writing();
    /// Waits for those that are left.
    ~Writing() override;

    /// `bytes` is called on another thread, and `then` on this one if the file was written.
    void start(
        const QString& path, std::function<std::string()> bytes, std::function<void()> then = [] {});
    bool isRunning() const { return !files_.empty(); }
    /// Calls `then` once no file is left to write, unless one fails or the context is gone by then.
    void whenIdle(QObject* context, const std::function<void()>& then);

Q_SIGNALS:
    void failed(const QString& message);
    void ended(bool isWritten);

private:
    struct File {
        std::string path;
        std::function<std::string()> bytes;
        std::function<void()> then;
    };

    void startFirst();
    void dropFirst();

    std::deque<File> files_;
    std::unique_ptr<Job> job_;
};

} // namespace fenceline::ui
