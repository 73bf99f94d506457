#include "ui/document/job.h"

#include "engine/base/stop.h"

#include <sys/resource.h>

namespace fenceline::ui {
namespace {

Job::Ending attempt(const std::function<Job::Ending()>& work, const Job::Failure& fail,
                    const std::stop_token& stop) {
    // On Linux this is the thread's own priority. The window then has a core whenever it needs one.
    setpriority(PRIO_PROCESS, 0, std::max(getpriority(PRIO_PROCESS, 0), 10));
    try {
        const StopScope scope(&stop);
        return work();
    } catch (const Stopped&) {
        return [] {};
    } catch (const std::bad_alloc&) {
        return [fail] { fail(QObject::tr("There is not enough memory for this.")); };
    } catch (const std::exception& error) {
        return [fail, message = std::string(error.what())] { fail(QString::fromStdString(message)); };
    }
}

} // namespace

Job::Job(std::function<Ending()> work, Failure fail, std::function<void()> eachFrame) {
    std::packaged_task<Ending(std::stop_token)> task(
        std::bind_front(attempt, std::move(work), std::move(fail)));
    ending_ = task.get_future();
    thread_ = std::jthread(std::move(task));
    QObject::connect(&frame_, &QTimer::timeout, [this, eachFrame = std::move(eachFrame)] {
        if (!endWithin({}))
            eachFrame();
    });
    frame_.start(16);
}

bool Job::endWithin(std::chrono::milliseconds patience) {
    if (!isRunning() || ending_.wait_for(patience) != std::future_status::ready)
        return false;
    frame_.stop();
    ending_.get()();
    return true;
}

} // namespace fenceline::ui
