#include "ui/document/loading.h"

#include "engine/base/stop.h"
#include "ui/document/job.h"

namespace fenceline::ui {

Loading::Loading() = default;
Loading::~Loading() = default;

void Loading::start(Source source) {
    source.stamp = FileStamp::of(source.path.toStdString());
    job_.reset();
    share_ = 0;
    job_ = std::make_unique<Job>(
        [this, source]() -> Job::Ending {
            ReadOptions options = source.options;
            options.progress = [this](double share) {
                share_ = share;
                stopIfAsked();
            };
            return [this, source, project = source.read(options)] {
                cancel();
                Q_EMIT loaded(source, project);
            };
        },
        [this, source](const QString& message) {
            cancel();
            Q_EMIT failed(source, message);
        },
        [this] { Q_EMIT statusChanged(); });
    Q_EMIT statusChanged();
}

void Loading::cancel() {
    job_.reset();
    Q_EMIT statusChanged();
}

} // namespace fenceline::ui
