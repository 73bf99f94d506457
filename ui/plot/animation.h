#pragma once

class QWidget;

namespace fenceline::ui {

class Document;
class Timeline;

/// Asks for a name, plays the run that is on record in the view, and has FFmpeg make a video or a GIF of it.
void exportAnimation(Document& document, Timeline& timeline, QWidget& view);

} // namespace fenceline::ui
