#pragma once

#include <QWidget>

namespace fenceline::ui {

class Document;
class Timeline;

/// A slider through the steps of the run, and the name of the one that is shown.
class TimelineBar : public QWidget {
public:
    TimelineBar(Document& document, Timeline& timeline, QWidget* parent);

    /// Back, play and step, for where there is no tool bar.
    void showButtons(bool shown) { buttons_->setVisible(shown); }

private:
    QWidget* buttons_;
};

QString stepText(const Document& document);

} // namespace fenceline::ui
