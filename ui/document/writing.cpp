#include "ui/document/writing.h"

#include "engine/read/file.h"
#include "ui/document/job.h"

namespace fenceline::ui {

Writing::Writing() = default;

Writing::~Writing() {
    blockSignals(true);
    for (File& file : files_)
        file.then = [] {};
    while (isRunning())
        job_->endWithin(std::chrono::seconds(1));
}

void Writing::start(const QString& path, std::function<std::string()> bytes, std::function<void()> then) {
    files_.push_back({path.toStdString(), std::move(bytes), std::move(then)});
    if (files_.size() == 1)
        startFirst();
}

void Writing::whenIdle(QObject* context, const std::function<void()>& then) {
    if (isRunning())
        connect(
            this, &Writing::ended, context,
            [=, this](bool isWritten) {
                if (isWritten)
                    whenIdle(context, then);
            },
            static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection));
    else
        then();
}

void Writing::startFirst() {
    job_ = std::make_unique<Job>(
        [this, path = files_.front().path, bytes = files_.front().bytes]() -> Job::Ending {
            writeFile(path, bytes());
            return [this] {
                const std::function<void()> then = files_.front().then;
                dropFirst();
                then();
                Q_EMIT ended(true);
            };
        },
        [this](const QString& message) {
            dropFirst();
            Q_EMIT failed(message);
            Q_EMIT ended(false);
        });
}

void Writing::dropFirst() {
    files_.pop_front();
    job_.reset();
    if (isRunning())
        startFirst();
}

} // namespace fenceline::ui
