#include "host/queue.hpp"

#include "host/command_graph.hpp"
#include "host/error.hpp"
#include "host/process.hpp"

namespace smyle::host {

void Queue::set_flags(cl_command_queue_properties flags) {
  command_graph().finish(*this);
  flags_ = flags;
}

void Queue::finish() {
  command_graph().finish(*this);
  report_failure();
}

void Queue::report_failure() {
  if (failure_ == CL_SUCCESS) return;
  if (const cl_int code = failure_.exchange(CL_SUCCESS); code != CL_SUCCESS) {
    throw Error(code, "an earlier command in this queue failed");
  }
}

void Queue::abandoned() {
  if (!is_forked_child()) command_graph().flush_unless_exiting();
}

}  // namespace smyle::host
