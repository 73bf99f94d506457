#pragma once

#include "engine/eql/snapshot.h"
#include "ui/plot/scene.h"

#include <QTimer>
#include <QWidget>

namespace fenceline::ui {

/// A small plot of every pair of columns, or of a stretch of them in a wide table. A click or Enter opens
/// one.
class PairMatrix : public QWidget {
public:
    PairMatrix(Document& document, QWidget* parent);

    /// x is the column across and y the one upward, which is a later one. Both count from the first in sight.
    QRect cell(QPoint pair) const;
    /// Large tables are shown by a sample.
    static std::size_t mostRows(std::size_t width);

private:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

    /// A line that is switched on, with its columns.
    using Relation = std::pair<const Line*, std::vector<std::size_t>>;

    int columns() const;
    /// Among the chosen ones.
    std::size_t columnAt(int place) const;
    /// Those on two or more of the columns in sight.
    std::vector<Relation> relations() const;
    std::vector<QPoint> pairs() const;
    std::optional<QPoint> pairAt(QPoint position) const;
    void open(QPoint pair);
    Viewport viewOf(QPoint pair) const;
    std::vector<Raster> clouds(const RowStyle& style) const;
    void drawCell(QPainter& painter, QPoint pair, std::size_t index, Raster rows,
                  std::span<const Marks> marks, std::span<const Relation> related) const;
    void drawNames(QPainter& painter) const;
    /// Works on the shadows for a moment, so that the window stays fluid.
    void traceShadows();

    Document& document_;
    QPoint current_{0, 1};
    Memo<std::tuple<std::shared_ptr<const Data>, std::size_t, RowStyle, QSize, double, QColor>,
         std::vector<Raster>>
        clouds_;
    mutable Memo<std::pair<std::shared_ptr<const Data>, std::size_t>, std::vector<Axis>> axes_;
    std::vector<Constraint> shadowed_;
    std::size_t firstShadowed_ = 0;
    std::vector<std::vector<Polygon>> shadows_; ///< For the first of the pairs, as far as they are traced.
    QTimer tracing_;
};

} // namespace fenceline::ui
