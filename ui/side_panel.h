#pragma once

#include <QStackedWidget>

namespace fenceline::ui {

class DataPanel;
class Document;
class LessonPlayer;

/// The columns and the settings or, in their place, the lesson.
class SidePanel : public QStackedWidget {
public:
    SidePanel(Document& document, LessonPlayer& lessons, QWidget* parent);

    /// Hides the columns.
    void setSpare(bool spare);

private:
    DataPanel* data_;
};

} // namespace fenceline::ui
