#include "host/event.hpp"

#include "host/error.hpp"
#include "host/process.hpp"
#include "host/settings.hpp"

namespace smyle::host {

Event::Event(Context& context)
    : ContextObject(context), command_{CL_COMMAND_USER}, status_(CL_SUBMITTED) {}

Event::Event(Queue& queue, Command command)
    : ContextObject(queue.context()),
      queue_(queue.shared()),
      command_(std::move(command)),
      status_(CL_QUEUED),
      is_profiled_(command_.is_watched && (queue.flags() & CL_QUEUE_PROFILING_ENABLE)) {
  const Device& device = queue.device();
  if (is_profiled_ && !device.is_simulated()) times_.queued = device.backend().now();
}

const Event::Times& Event::times() const {
  if (!is_profiled_) {
    throw Error(CL_PROFILING_INFO_NOT_AVAILABLE,
                "the event is not from a queue with CL_QUEUE_PROFILING_ENABLE");
  }
  if (status() != CL_COMPLETE) {
    throw Error(CL_PROFILING_INFO_NOT_AVAILABLE, "the command has not completed");
  }
  return times_;
}

void Event::run_work() {
  const DefaultFloatModes float_modes;
  const Device& device = queue_->device();
  Backend& backend = device.backend();
  Work* work = command_.work.get();
  // How far a simulation had got at the enqueue depends on the host's speed, so a command counts
  // as queued when its turn comes.
  if (is_profiled_ && device.is_simulated()) times_.queued = backend.now();
  if (work) work->charge_initial_contents(backend);
  if (is_profiled_) times_.started = backend.now();
  if (work) work->run(backend);
  if (is_profiled_) times_.ended = backend.now();
}

cl_int Event::execute() noexcept {
  cl_int status = CL_COMPLETE;
  if (std::ranges::any_of(command_.wait_list, [](auto& event) { return event->status() < 0; })) {
    status = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    constexpr const char* reason =
        "a command did not run, because an event in its wait list failed";
    if (settings().debug) tell_user(reason);
    context().report(reason);
  } else {
    try {
      run_work();
    } catch (...) {
      const Error error = current_error();
      status = error.code();
      tell_user(error.what());
      context().report(error.what());
      if (!command_.is_watched) queue_->note_failure(status);
    }
  }
  command_.wait_list.clear();
  if (command_.work) command_.work->release_buffers();
  return status;
}

}  // namespace smyle::host
