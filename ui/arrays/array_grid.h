#pragma once

#include "engine/data/arrays.h"
#include "engine/study/slice_sights.h"

#include <QWidget>

namespace fenceline::ui {

/// Draws the arrays of one row as grids, with the slices of a rule over them.
class ArrayGrid : public QWidget {
public:
    struct Lit {
        std::vector<std::shared_ptr<const Law>> laws; ///< They keep the slices alive.
        std::vector<SliceSight> rule;                 ///< Those of the rule that is pointed at.
        std::vector<SliceSight> broken;               ///< Or else those of any rule that the row breaks.
        QColor colour;
    };

    explicit ArrayGrid(QWidget* parent);

    void setArrays(std::shared_ptr<const CodedTable> table, std::vector<Array> arrays);
    /// Of a table with the same columns.
    void showRow(const Table& table, std::size_t row, Lit lit);

    /// Empty for a column that is no cell.
    QRect rectOf(std::size_t column) const;
    /// What the margins say, for those who cannot see them.
    QStringList marginTexts() const;

private:
    /// An array, or one layer of it.
    struct Panel {
        QString title;
        QStringList rowNames;
        QStringList columnNames;
        int width = 0; ///< In cells.
        int height = 0;
        double aspect = 1; ///< Of a cell.
        QPoint origin;
        QSize cell;
    };
    struct Spot {
        std::size_t array = 0;
        std::size_t panel = 0;
        QPoint place;
        QString text;
        QColor colour;
    };
    struct Margin {
        Extent values;
        bool isBroken = false;
    };
    /// A panel, and the place past its last row or column.
    using MarginPlace = std::tuple<std::size_t, int, int>;

    void addPanels(std::size_t index);
    bool fits(int size);
    void arrange();
    QRect rectAt(std::size_t panel, QPoint place) const;
    std::map<MarginPlace, Margin> margins() const;
    std::vector<const SliceSight*> outlined() const;
    void drawHeadings(QPainter& painter) const;
    void drawCells(QPainter& painter) const;
    void drawOutline(QPainter& painter, const RowList& columns) const;

    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

    std::shared_ptr<const CodedTable> table_;
    std::vector<Array> arrays_;
    std::vector<std::map<std::string, std::size_t>> labels_; ///< For each array, with their colours' numbers.
    std::vector<Panel> panels_;
    std::map<std::size_t, Spot> spots_; ///< By column.
    Lit lit_;
    std::optional<std::size_t> hovered_;
};

} // namespace fenceline::ui
