#pragma once

#include <QWidget>

class QToolButton;

namespace fenceline::ui {

class Document;
class SlackChart;

/// The selected constraint's slack, and the way to its tight rows and its violators. Hidden if none is
/// selected.
class Inspector : public QWidget {
public:
    Inspector(Document& document, QWidget* parent);

private:
    void showSelection();

    Document& document_;
    SlackChart* chart_;
    QToolButton* tight_;
    QToolButton* breaking_;
};

} // namespace fenceline::ui
