#include "compiler/helper/supervisor.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <map>

#include "compiler/helper/worker.hpp"
#include "compiler/protocol/channel.hpp"
#include "compiler/protocol/messages.hpp"
#include "support/serial.hpp"

namespace smyle::compiler {
namespace {

void send_failure(const Descriptor& job, const std::string& reason) {
  send_frame(job, encode(JobOutcome::failed(reason)));
}

std::string describe_death(int status) {
  if (WIFEXITED(status)) {
    return fmt::format("the compiler stopped with status {}", WEXITSTATUS(status));
  }
  if (WTERMSIG(status) == SIGKILL) return "the compiler was killed, perhaps for lack of memory";
  return fmt::format("the compiler crashed: {}", strsignal(WTERMSIG(status)));
}

class Workers {
 public:
  void start(Descriptor job) {
    const pid_t supervisor = getpid();
    const pid_t worker = fork();
    if (worker == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      if (getppid() != supervisor) _exit(1);
      jobs_.clear();  // Only a job's own worker may hold its socket open.
      work(job);
    }
    if (worker < 0) {
      return send_failure(job, fmt::format("cannot start the compiler: {}", std::strerror(errno)));
    }
    jobs_.emplace(worker, std::move(job));
  }

  void reap() {
    int status = 0;
    for (pid_t worker = 0; (worker = waitpid(-1, &status, WNOHANG)) > 0; jobs_.erase(worker)) {
      if (status != 0) send_failure(jobs_.at(worker), describe_death(status));
    }
  }

 private:
  std::map<pid_t, Descriptor> jobs_;
};

Descriptor watch_for_ended_children() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  sigprocmask(SIG_BLOCK, &signals, nullptr);
  return Descriptor(signalfd(-1, &signals, 0));
}

}  // namespace

void supervise(int control) {
  const Descriptor ended = watch_for_ended_children();
  Workers workers;
  std::array<pollfd, 2> waits{{{control, POLLIN}, {ended.number(), POLLIN}}};
  while (TEMP_FAILURE_RETRY(poll(waits.data(), waits.size(), -1)) > 0) {
    if (waits[0].revents != 0) {
      Descriptor job = receive_descriptor(control);
      if (!job) break;
      workers.start(std::move(job));
    }
    signalfd_siginfo signal{};
    if (waits[1].revents != 0 && read(ended.number(), &signal, sizeof signal) > 0) workers.reap();
  }
  _exit(0);
}

}  // namespace smyle::compiler
