#include "ui/keys.h"

#include <QKeyEvent>
#include <QWidget>

namespace fenceline::ui {
namespace {

class Filter : public QObject {
public:
    Filter(QWidget* widget, std::function<bool(QEvent&)> takes) : QObject(widget), takes_(std::move(takes)) {
        widget->installEventFilter(this);
    }

private:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override { return takes_(*event); }

    std::function<bool(QEvent&)> takes_;
};

} // namespace

void keepKey(QWidget* widget, Qt::Key key, std::function<void()> act) {
    new Filter(widget, [key, act = std::move(act)](QEvent& event) {
        const bool isPress = event.type() == QEvent::KeyPress;
        if ((event.type() != QEvent::ShortcutOverride && !(isPress && act)) ||
            static_cast<QKeyEvent&>(event).key() != key)
            return false;
        event.accept();
        if (isPress)
            act();
        return true;
    });
}

void keepArrowKeys(QWidget* widget) {
    keepKey(widget, Qt::Key_Left);
    keepKey(widget, Qt::Key_Right);
}

void ignoreWheelUnlessFocused(QWidget* control) {
    control->setFocusPolicy(Qt::StrongFocus);
    new Filter(control, [control](QEvent& event) {
        if (event.type() != QEvent::Wheel || control->hasFocus())
            return false;
        event.ignore();
        return true;
    });
}

} // namespace fenceline::ui
