#pragma once

#include "ui/document/subject.h"
#include "ui/plot/network_layout.h"

#include <QWidget>

namespace fenceline::ui {

/// One network's inputs, units and output, with each weight as a stroke that can be dragged, and the
/// inequality that it multiplies out to.
class NetworkDiagram : public QWidget {
public:
    NetworkDiagram(Document& document, QWidget* parent);

    NetworkLayout layoutOf(const Subject& subject) const;

private:
    struct Drag {
        Snapshot before;
        std::size_t network = 0;
        QPointF start;
        std::shared_ptr<const Snapshot> now;
    };

    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void pointAt(QPointF position);
    void drawWords(QPainter& painter, const Subject& subject) const;

    Document& document_;
    std::optional<std::size_t> pointed_; ///< A parameter.
    std::optional<Drag> drag_;
};

} // namespace fenceline::ui
