#include "ui/document/loading.h"

#include "engine/data/choice.h"
#include "ui/document/job.h"
#include "ui/text.h"

namespace fenceline::ui {

Loading::Loading() {
    frame_.setInterval(10);
    connect(&frame_, &QTimer::timeout, this, &Loading::poll);
}

Loading::~Loading() = default;

void Loading::start(const QString& title, std::function<Table()> read) {
    job_ = std::make_unique<Job>(
        [this, title, read = std::move(read)](const std::stop_token& /*stop*/) -> Job::Ending {
            const auto table = std::make_shared<const Table>(read());
            std::vector<std::size_t> columns = chooseColumns(*table).used;
            columns.resize(std::min(columns.size(), maxColumns));
            const auto data = std::make_shared<const Data>(Data{title, table, columns});
            return [this, data] { Q_EMIT loaded(data); };
        },
        [this](const std::string& message) { Q_EMIT failed(qt(message)); });
    frame_.start();
    Q_EMIT statusChanged();
}

void Loading::poll() {
    if (const Job::Ending ending = job_->ending()) {
        frame_.stop();
        job_.reset();
        Q_EMIT statusChanged();
        ending();
    }
}

} // namespace fenceline::ui
