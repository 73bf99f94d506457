#include "ui/document/loading.h"

#include "engine/stop.h"
#include "ui/document/job.h"
#include "ui/text.h"

namespace fenceline::ui {

Loading::Loading() {
    frame_.setInterval(16);
    connect(&frame_, &QTimer::timeout, this, &Loading::poll);
}

Loading::~Loading() = default;

void Loading::start(const Source& source) {
    job_.reset();
    share_ = 0;
    job_ = std::make_unique<Job>(
        [this, source](const std::stop_token& stop) -> Job::Ending {
            ReadOptions options = source.options;
            options.progress = [&](double share) {
                share_ = share;
                if (stop.stop_requested())
                    throw Stopped();
            };
            return [this, source, project = source.read(options)] { Q_EMIT loaded(source, project); };
        },
        [this, source](const std::string& message) { Q_EMIT failed(source, qt(message)); });
    frame_.start();
    Q_EMIT statusChanged();
}

void Loading::cancel() {
    frame_.stop();
    job_.reset();
    Q_EMIT statusChanged();
}

void Loading::poll() {
    if (const Job::Ending ending = job_->ending()) {
        cancel();
        ending();
    } else {
        Q_EMIT statusChanged();
    }
}

} // namespace fenceline::ui
