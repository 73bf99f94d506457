#pragma once

#include <QWidget>

namespace fenceline::ui {

class Document;

/// One network's inputs, units and output, with each weight as a stroke, and the inequality that it
/// multiplies out to.
class NetworkDiagram : public QWidget {
public:
    NetworkDiagram(const Document& document, QWidget* parent);

private:
    void paintEvent(QPaintEvent* event) override;

    const Document& document_;
};

} // namespace fenceline::ui
