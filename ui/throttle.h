#pragma once

#include <QTimer>

#include <functional>

namespace fenceline::ui {

/// Acts a while after it is asked to, and only once however often it is asked meanwhile.
class Throttle : public QTimer {
public:
    Throttle(std::chrono::milliseconds delay, const std::function<void()>& act) {
        setSingleShot(true);
        setInterval(delay);
        callOnTimeout(act);
    }

    void ask() {
        if (!isActive())
            start();
    }
};

} // namespace fenceline::ui
