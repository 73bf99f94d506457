#pragma once

#include "ui/document/source.h"

#include <QObject>

#include <atomic>

namespace fenceline::ui {

class Job;

/// Reads a table or a project in the background.
class Loading : public QObject {
    Q_OBJECT

public:
    Loading();
    ~Loading() override;

    /// Replaces any reading that is under way.
    void start(Source source);
    void cancel();
    bool isRunning() const { return job_ != nullptr; }
    double share() const { return share_; }

Q_SIGNALS:
    /// Reading began, moved on or ended.
    void statusChanged();
    void loaded(const fenceline::ui::Source& source, const fenceline::Project& project);
    void failed(const fenceline::ui::Source& source, const QString& message);

private:
    std::atomic<double> share_ = 0;

    std::unique_ptr<Job> job_;
};

} // namespace fenceline::ui
