#include "tools/sweep/runner.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <map>

#include "tools/files.hpp"
#include "tools/installation.hpp"
#include "tools/process.hpp"
#include "tools/report/stats.hpp"

namespace smyle::tools {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view ending_format = "format 1\n";  // Then the failure, if any.

fs::path file_of(const fs::path& folder, const Point& point, const char* extension) {
  return folder / points_folder / (point.id + extension);
}

std::string failure_of(int wait_status) {
  if (wait_status == 0) return "";
  if (wait_status == W_EXITCODE(exit_strict, 0)) return "no kernel ran, or one faulted";
  if (wait_status == W_EXITCODE(exit_out_of_cycles, 0)) return "stopped by --max-cycles";
  return describe_ending(wait_status);
}

// Throws Failure if its stats are gone or damaged.
PointResult result_of(const fs::path& folder, const Point& point, const std::string& failure) {
  if (!failure.empty()) return {failure};
  const Sums total = read_stats(file_of(folder, point, ".json")).total;
  return {"", total.count, total.cycles, total.instructions, total.seconds, total.joules};
}

class Runner {
 public:
  Runner(Grid& grid, const fs::path& folder, int grace_milliseconds)
      : grid_(grid),
        folder_(folder),
        grace_milliseconds_(grace_milliseconds),
        progress_(grid, folder) {}

  int run(size_t jobs) {
    for (Point& point : grid_.points) {
      if (point.result) continue;
      while (running_.size() >= jobs) wait_for_change();
      if (stopped_by_ != 0) break;
      start(point);
    }
    while (!running_.empty()) wait_for_change();
    return stopped_by_;
  }

 private:
  void start(Point& point) {
    forget_point(folder_, point);
    std::vector<std::string> words = {"smyle", "run", "--strict", "--stats",
                                      file_of(folder_, point, ".json")};
    words.insert(words.end(), point.flags.begin(), point.flags.end());
    words.emplace_back("--");
    words.insert(words.end(), grid_.command.begin(), grid_.command.end());
    const fs::path log = file_of(folder_, point, ".log");
    const pid_t child = start_program(own_path(), words, signals_, [&] {
      dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
      dup2(open(log.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666), STDOUT_FILENO);
      dup2(STDOUT_FILENO, STDERR_FILENO);
      setenv("SMYLE_THREADS", "1", /*replace=*/0);  // The points are what runs in parallel.
    });
    running_[child] = &point;
  }

  void take_signals(int milliseconds) {
    pollfd watched{signals_.descriptor(), POLLIN};
    poll(&watched, 1, milliseconds);
    while (const auto signal = signals_.next()) {
      if (signal->number == SIGCHLD) continue;
      stopped_by_ = signal->number;
      if (signal->reached_children) continue;
      for (const auto& [child, point] : running_) kill(child, signal->number);
    }
  }

  void wait_for_change() {
    progress_.show();
    take_signals(-1);
    int status = 0;
    for (pid_t child = 0; (child = waitpid(-1, &status, WNOHANG)) > 0;) {
      // A program may catch the signal and exit as if all were well, with its work half done.
      const auto entry = running_.extract(child);
      if (status != 0 && stopped_by_ == 0) take_signals(grace_milliseconds_);
      if (entry && stopped_by_ == 0) finish(*entry.mapped(), status);
    }
  }

  void finish(Point& point, int wait_status) {
    std::string failure = failure_of(wait_status);
    try {
      point.result = result_of(folder_, point, failure);
    } catch (const Failure& error) {
      failure = error.what();
      point.result = {failure};
    }
    // A point that was killed from outside deserves another go.
    const int signal = signal_of(wait_status);
    if (signal != SIGINT && signal != SIGTERM && signal != SIGKILL && signal != SIGHUP) {
      replace_file(file_of(folder_, point, ".end"), std::string(ending_format) + failure);
    }
    progress_.tell(point);
  }

  Grid& grid_;
  const fs::path& folder_;
  const int grace_milliseconds_;
  Signals signals_;
  Progress progress_;
  std::map<pid_t, Point*> running_;
  int stopped_by_ = 0;
};

}  // namespace

Progress::Progress(const Grid& grid, fs::path folder) : grid_(grid), folder_(std::move(folder)) {
  for (const Point& point : grid.points) finished_ += point.result ? 1 : 0;
}

void Progress::show() {
  status_.show(fmt::format("[smyle: {} of {} points]", finished_, grid_.points.size()));
}

void Progress::tell(const Point& point) {
  status_.clear();
  const std::string& failure = point.result->failure;
  const std::string line = fmt::format(
      "[{}/{}] {}: {}\n", ++finished_, grid_.points.size(), grid_.label_of(point),
      failure.empty() ? "done" : failure + "; see " + file_of(folder_, point, ".log").string());
  std::fputs(line.c_str(), stderr);
}

void forget_point(const fs::path& folder, const Point& point) {
  fs::remove(file_of(folder, point, ".end"));
}

bool recall_point(Point& point, const fs::path& folder, bool with_failed) try {
  const std::string ending = point.result ? "" : read_file(file_of(folder, point, ".end"));
  if (!ending.starts_with(ending_format) || (ending != ending_format && !with_failed)) return false;
  point.result = result_of(folder, point, ending.substr(ending_format.size()));
  return true;
} catch (const Failure& failure) {
  fmt::print(stderr, "smyle: {}; that point will run again\n", failure.what());
  return false;
}

size_t recall_points(Grid& grid, const fs::path& folder, bool with_failed) {
  size_t found = 0;
  for (Point& point : grid.points) found += recall_point(point, folder, with_failed) ? 1 : 0;
  return found;
}

int run_points(Grid& grid, const fs::path& folder, size_t jobs, int grace_milliseconds) {
  return Runner(grid, folder, grace_milliseconds).run(jobs);
}

}  // namespace smyle::tools
