#include "conformance/runner/processes.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <system_error>

namespace smyle::conformance {
namespace {

int checked(int result, const std::string& what) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), what);
  return result;
}

// The CTS writes its verdict to a file of our choice, and piglit prints it.
std::string report_path(Family family, const std::string& log) {
  return family == Family::cts ? log + ".json" : log;
}

// Both exit with 0 for a skipped test, as does a program that stops before it has a verdict.
Outcome reported_outcome(Family family, const std::string& log) {
  const std::string key = family == Family::cts ? R"(": ")" : R"("result": ")";
  std::ifstream report(report_path(family, log));
  for (std::string line; std::getline(report, line);) {
    if (line.find(key + "pass\"") != std::string::npos) return Outcome::pass;
    if (line.find(key + "skip\"") != std::string::npos) return Outcome::skip;
  }
  return Outcome::fail;
}

[[noreturn]] void become(const Test& test, const std::string& log, int output, unsigned timeout) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  alarm(timeout);  // It survives exec, and ends the test.
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
  setenv("CL_CONFORMANCE_RESULTS_FILENAME", report_path(Family::cts, log).c_str(), 1);
  std::vector<char*> arguments;
  arguments.reserve(test.command.size() + 1);
  for (const auto& word : test.command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  // Some tests look for their data beside the program.
  if (chdir(std::filesystem::path(arguments[0]).parent_path().c_str()) == 0)
    execv(arguments[0], arguments.data());
  perror(arguments[0]);
  _exit(EXIT_FAILURE);
}

}  // namespace

void Processes::start(const Test& test, const std::string& log,
                      std::function<void(Result)> on_end) {
  while (running_.size() >= at_once_) wait_for_one();
  std::filesystem::create_directories(std::filesystem::path(log).parent_path());
  std::filesystem::remove(report_path(test.family, log));
  const int output =
      checked(open(log.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666), log);
  const std::string absolute_log = std::filesystem::absolute(log);
  const pid_t child = checked(fork(), "fork");
  if (child == 0) become(test, absolute_log, output, timeout_seconds_);
  close(output);
  running_[child] = {test.family, log, std::chrono::steady_clock::now(), std::move(on_end)};
}

void Processes::finish() {
  while (!running_.empty()) wait_for_one();
}

void Processes::wait_for_one() {
  int status = 0;
  const auto ended = running_.extract(checked(wait(&status), "wait"));
  if (ended.empty()) return;
  const Running& test = ended.mapped();
  Outcome outcome = Outcome::fail;
  if (WIFSIGNALED(status))
    outcome = WTERMSIG(status) == SIGALRM ? Outcome::timeout : Outcome::crash;
  else if (WEXITSTATUS(status) == EXIT_SUCCESS)
    outcome = reported_outcome(test.family, test.log);
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - test.started;
  test.on_end({outcome, elapsed.count()});
}

}  // namespace smyle::conformance
