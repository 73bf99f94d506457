#include "ui/side_panel.h"

#include "ui/panels/data_panel.h"
#include "ui/panels/settings_panel.h"
#include "ui/teach/lesson_panel.h"
#include "ui/teach/lesson_player.h"

#include <QBoxLayout>
#include <QScrollArea>

namespace fenceline::ui {

SidePanel::SidePanel(Document& document, LessonPlayer& lessons, QWidget* parent)
    : QStackedWidget(parent), data_(new DataPanel(document, this)),
      settings_(new SettingsPanel(document, this)) {
    auto* settings = new QWidget;
    auto* column = new QVBoxLayout(settings);
    column->setContentsMargins(12, 10, 8, 6);
    column->addWidget(data_);
    column->addWidget(settings_);
    column->addStretch(1);
    auto* scroller = new QScrollArea(this);
    scroller->setAccessibleName(tr("Settings"));
    scroller->setWidget(settings);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(settings->minimumSizeHint().width() + 20);
    addWidget(scroller);
    addWidget(new LessonPanel(document, lessons, this));
    connect(&lessons, &LessonPlayer::stepChanged, this,
            [this, &lessons] { setCurrentIndex(lessons.lesson() ? 1 : 0); });
}

void SidePanel::setSpare(bool spare) {
    data_->setHidden(spare);
    settings_->setSpare(spare);
}

} // namespace fenceline::ui
