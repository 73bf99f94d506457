#pragma once

#include "ui/throttle.h"

#include <QWidget>

#include <memory>

class QToolButton;

namespace fenceline {
struct Line;
}

namespace fenceline::ui {

class Document;
class Job;
class SlackChart;

/// The selected constraint's slack, and the way to its tight rows and its violators. Hidden if none is
/// selected.
class Inspector : public QWidget {
public:
    Inspector(Document& document, QWidget* parent);
    ~Inspector() override;

private:
    const Line* selected() const;
    void showSelection();
    void showChart();

    Document& document_;
    /// It reads every row twice, so it follows a frame or two behind.
    Throttle charting_{std::chrono::milliseconds(30), [this] { showChart(); }};
    SlackChart* chart_;
    QToolButton* tight_;
    QToolButton* breaking_;
    std::unique_ptr<Job> counting_;
};

} // namespace fenceline::ui
