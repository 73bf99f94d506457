#pragma once

#include "ui/document/state.h"

#include <QTimer>

namespace fenceline::ui {

class Job;

/// Reads a table in the background.
class Loading : public QObject {
    Q_OBJECT

public:
    Loading();
    ~Loading() override;

    /// Replaces any reading that is under way.
    void start(const QString& title, std::function<Table()> read);
    bool isRunning() const { return job_ != nullptr; }

Q_SIGNALS:
    void statusChanged();
    void loaded(std::shared_ptr<const fenceline::ui::Data> data);
    void failed(const QString& message);

private:
    void poll();

    QTimer frame_;
    std::unique_ptr<Job> job_;
};

} // namespace fenceline::ui
