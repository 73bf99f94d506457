#pragma once

#include <QWidget>

class QMenu;
class QStackedWidget;
class QToolBar;

namespace fenceline::ui {

class Document;
class FlatPlot;
class PlotBar;
class SolidPlot;
class Timeline;
class TimelineBar;

/// Shows whichever plot the document's view asks for.
class PlotArea : public QWidget {
    Q_OBJECT

public:
    PlotArea(Document& document, Timeline& timeline, QWidget* parent);

    void addViewActions(QMenu& menu, QToolBar& toolBar);

    PlotBar& bar() const { return *bar_; }
    TimelineBar& timelineBar() const { return *timeline_; }
    QMenu& solutionMenu() const { return *solutionMenu_; }
    /// The plot that is showing.
    QWidget& plot() const;

private:
    void addModes(QMenu& menu, QToolBar& toolBar);
    void addSwitches(QMenu& menu, QToolBar& toolBar);
    bool showsArrays() const;
    void showPlot();
    void keepPoses();
    void lookAlong();

    Document& document_;
    PlotBar* bar_;
    FlatPlot* flat_;
    SolidPlot* solid_;
    QStackedWidget* stack_;
    QMenu* solutionMenu_;
    QWidget* arrays_;
    TimelineBar* timeline_;
};

} // namespace fenceline::ui
