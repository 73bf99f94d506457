#pragma once

#include <QStackedWidget>

namespace fenceline::ui {

class DataPanel;
class Document;
class LessonPlayer;
class SettingsPanel;

/// The columns and the settings or, in their place, the lesson.
class SidePanel : public QStackedWidget {
public:
    SidePanel(Document& document, LessonPlayer& lessons, QWidget* parent);

    /// Leaves only what the paper tunes.
    void setSpare(bool spare);

private:
    DataPanel* data_;
    SettingsPanel* settings_;
};

} // namespace fenceline::ui
