#pragma once

#include "engine/base/stopwatch.h"

#include <QApplication>

#include <vector>

namespace fenceline::bench {

/// Measures how long the window's thread is busy for each frame: with its events, and then with painting.
class TimedApplication : public QApplication {
public:
    using QApplication::QApplication;

    /// In milliseconds, since the last call.
    static std::vector<double> takeFrames() {
        frames.push_back(std::exchange(busy, 0));
        return std::exchange(frames, {});
    }

    bool notify(QObject* receiver, QEvent* event) override {
        hasPainted = hasPainted || event->type() == QEvent::Paint;
        if (isNested)
            return QApplication::notify(receiver, event);

        Stopwatch stopwatch;
        isNested = true;
        const bool isHandled = QApplication::notify(receiver, event);
        isNested = false;
        busy += 1000 * stopwatch.lap();
        if (std::exchange(hasPainted, false))
            frames.push_back(std::exchange(busy, 0));
        return isHandled;
    }

private:
    static inline thread_local bool isNested = false;
    static inline thread_local bool hasPainted = false;
    static inline thread_local double busy = 0;
    static inline std::vector<double> frames;
};

} // namespace fenceline::bench
