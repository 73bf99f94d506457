#pragma once

#include <QWidget>

#include <array>

class QComboBox;
class QLabel;
class QStackedWidget;

namespace fenceline::ui {

class Document;
class FlatPlot;
class SolidPlot;

/// The 2D or the 3D plot, under the pickers for its axes.
class PlotArea : public QWidget {
    Q_OBJECT

public:
    PlotArea(Document& document, QWidget* parent);

    /// In the order 2D, 3D, fit.
    const QList<QAction*>& viewActions() const { return actions_; }

    /// The plot that is showing.
    QWidget& plot() const;

private:
    void showData();
    void saveView();
    void restoreView();
    void pick(std::size_t axis, std::size_t column);
    void showAxes();
    void showCaption();
    /// Shows the columns of the selected constraint, if it has few enough.
    void turnToSelection();

    Document& document_;
    FlatPlot* flat_;
    SolidPlot* solid_;
    QStackedWidget* stack_;
    QWidget* bar_;
    QLabel* caption_;
    std::array<QComboBox*, 3> pickers_{};
    std::vector<std::size_t> axes_; ///< Up to three different columns; a flat plot shows the first two.
    QList<QAction*> actions_;
};

} // namespace fenceline::ui
