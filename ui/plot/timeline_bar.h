#pragma once

class QWidget;

namespace fenceline::ui {

class Document;
class Timeline;

/// A slider over the steps of the run, and the name of the one that is shown.
QWidget* timelineBar(Document& document, Timeline& timeline, QWidget* parent);

} // namespace fenceline::ui
