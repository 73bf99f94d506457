#include "ui/document/job.h"

#include "engine/stop.h"

namespace fenceline::ui {

Job::Job(std::function<Ending(const std::stop_token&)> work, std::function<void(const std::string&)> fail)
    : thread_([this, work = std::move(work), fail = std::move(fail)](const std::stop_token& stop) {
          Ending ending;
          try {
              ending = work(stop);
          } catch (const Stopped&) {
              ending = [] {};
          } catch (const std::bad_alloc&) {
              ending = [fail] { fail("There is not enough memory for this."); };
          } catch (const std::exception& error) {
              ending = [fail, message = std::string(error.what())] { fail(message); };
          }
          const std::scoped_lock lock(mutex_);
          ending_ = std::move(ending);
      }) {}

Job::Ending Job::ending() const {
    const std::scoped_lock lock(mutex_);
    return ending_;
}

} // namespace fenceline::ui
