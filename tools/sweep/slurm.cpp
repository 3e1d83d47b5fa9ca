#include "tools/sweep/slurm.hpp"

#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>

#include "support/files.hpp"
#include "support/hash.hpp"
#include "support/names.hpp"
#include "support/serial.hpp"
#include "support/tell_user.hpp"
#include "tools/installation.hpp"
#include "tools/process.hpp"
#include "tools/program.hpp"
#include "tools/shell_words.hpp"
#include "tools/sweep/point_files.hpp"
#include "tools/sweep/runner.hpp"

namespace smyle::tools {
namespace {

namespace fs = std::filesystem;

// The tasks read their points from this file, so no user's words go in the script. It is there from
// before an array is submitted until that is known to have ended.
constexpr const char* work_file = "slurm.work";
constexpr const char* script_file = "slurm.sh";
constexpr const char* log_file = "slurm.log";

struct Work {
  struct Item {
    std::string id;
    std::vector<std::string> settings;
    auto fields() { return std::tie(id, settings); }
  };
  std::string version = SMYLE_VERSION;
  std::vector<std::string> command;
  std::vector<Item> points;
  uint64_t tasks = 0;

  auto fields() { return std::tie(version, command, points, tasks); }
};

class Cluster {
 public:
  explicit Cluster(const fs::path& folder)
      : folder_(canonical(folder)),
        name_("smyle-" + hash(bytes_of(folder_.string())).hex().substr(0, 12)) {}

  fs::path file(const char* name) const { return folder_ / points_folder / name; }

  // Sites limit both an array's indices and a user's queued jobs.
  uint64_t most_tasks() {
    constexpr uint64_t modest = 1000;
    const std::string configuration = ask({"scontrol", "show", "config"});
    const size_t equals = configuration.find('=', configuration.find("\nMaxArraySize"));
    if (equals == std::string::npos) return modest;
    return std::clamp<uint64_t>(std::strtoull(&configuration[equals + 1], nullptr, 10), 1, modest);
  }

  std::string submit(const Work& work, const SlurmOptions& options) {
    replace_file(
        file(script_file),
        fmt::format("#!/bin/sh\nexec {} sweep-task {} \"$SLURM_ARRAY_TASK_ID\" >>{} 2>&1\n",
                    shell_quoted(own_path().string()), shell_quoted(folder_.string()),
                    shell_quoted(file(log_file).string())));
    replace_file(file(work_file), text_of(encode(work)));
    // Slurm would read a % in a file's name as a pattern, so the script opens the log itself.
    std::vector<std::string> words = {"sbatch", "--output=/dev/null"};
    words.insert(words.end(), options.sbatch.begin(), options.sbatch.end());
    const std::string limit =
        options.tasks_at_once ? fmt::format("%{}", *options.tasks_at_once) : "";
    words.insert(words.end(),
                 {"--parsable", "--job-name=" + name_,
                  fmt::format("--array=0-{}{}", work.tasks - 1, limit), file(script_file)});
    const std::string reply = ask(words);
    return std::string(trimmed(reply.substr(reply.rfind('\n', reply.size() - 2) + 1)));
  }

  // By name, since a sweep may be killed before it learns its array's number.
  void cancel() { ask({"scancel", "--name=" + name_, user()}); }

  // Calls `look` now and then, and once more when the array has ended.
  int await(const std::function<void()>& look) {
    constexpr int most_failures = 5;  // A busy controller lets some requests time out.
    int failures = 0;
    for (int milliseconds = 100;; milliseconds = std::min(milliseconds * 5 / 4, 15'000)) {
      bool has_ended = false;
      try {
        has_ended = ask({"squeue", "--noheader", "--format=%i", "--name=" + name_, user()}).empty();
        failures = 0;
      } catch (const Failure&) {
        if (++failures == most_failures) throw;
      }
      look();
      if (has_ended) fs::remove(file(work_file));
      if (const int signal = nap(has_ended ? 0 : milliseconds); signal != 0 || has_ended) {
        // A lost terminal is no reason to lose a place in the queue.
        if (!has_ended && signal != SIGHUP) cancel();
        return signal;
      }
    }
  }

 private:
  static std::string user() { return fmt::format("--user={}", getuid()); }

  int nap(int milliseconds) {
    for (int turn = 0; turn < 2; ++turn) {
      while (const auto signal = signals_.next()) {
        if (signal->number != SIGCHLD) return signal->number;
      }
      pollfd watched{signals_.descriptor(), POLLIN};
      if (turn == 0) poll(&watched, 1, milliseconds);
    }
    return 0;
  }

  std::string ask(const std::vector<std::string>& words) {
    const Descriptor output = memory_file({});
    const Descriptor errors = memory_file({});
    const pid_t child = start_program(find_program(words.front()), words, signals_, [&] {
      setpgid(0, 0);  // Ctrl-C is for us, and must not leave a request half made.
      dup2(output.number(), STDOUT_FILENO);
      dup2(errors.number(), STDERR_FILENO);
    });
    int status = 0;
    waitpid(child, &status, 0);
    if (status == 0) return read_file(output.path());
    throw Failure(exit_failed, "{} failed with {}: {}", words.front(), describe_ending(status),
                  trimmed(read_file(errors.path())));
  }

  fs::path folder_;
  std::string name_;
  Signals signals_;
};

int run_task(const Arguments& arguments) {
  const fs::path folder = arguments.operands[0];
  const auto work = decode<Work>(bytes_of(read_file(folder / points_folder / work_file)));
  if (work.version != SMYLE_VERSION) {
    throw Failure(exit_failed, "the sweep was started by Smyle {}", work.version);
  }
  Grid share{.command = work.command};
  for (size_t i = std::stoull(arguments.operands[1]); i < work.points.size(); i += work.tasks) {
    share.points.push_back({.settings = work.points[i].settings, .id = work.points[i].id});
  }
  recall_points(share, folder, /*with_failed=*/true);  // Slurm may have requeued this task.
  // Slurm signals the processes of a task one by one, and may come to the program before us.
  constexpr int grace_milliseconds = 1000;
  if (const int signal = run_points(share, folder, 1, grace_milliseconds)) die_of(signal);
  return 0;
}

}  // namespace

void require_slurm() try { find_program("sbatch"); } catch (const Failure&) {
  throw Failure(exit_usage, "Slurm's sbatch is not on PATH; run this where jobs can be submitted");
}

bool has_left_array(const fs::path& folder) { return exists(folder / points_folder / work_file); }

int await_left_array(const fs::path& folder, bool cancels) {
  try {
    require_slurm();
  } catch (const Failure&) {
    throw Failure(exit_usage, "a Slurm job may still be at work in {}. If it has ended, remove {}",
                  folder.string(), (folder / points_folder / work_file).string());
  }
  Cluster cluster(folder);
  if (cancels) cluster.cancel();
  return cluster.await([told = false]() mutable {
    if (!std::exchange(told, true)) {
      tell_user("waiting for what an earlier sweep left on Slurm");
    }
  });
}

int run_points_on_slurm(Grid& grid, const fs::path& folder, const SlurmOptions& options) {
  Work work{.command = grid.command};
  std::vector<Point*> pending;
  for (Point& point : grid.points) {
    if (point.result) continue;
    forget_point(folder, point);
    work.points.push_back({point.id, point.settings});
    pending.push_back(&point);
  }
  if (pending.empty()) return 0;

  Cluster cluster(folder);
  work.tasks = std::min<uint64_t>(pending.size(), cluster.most_tasks());
  const std::string job = cluster.submit(work, options);
  tell_user(
      fmt::format("{} points are Slurm's job {}, in {} tasks", pending.size(), job, work.tasks));
  Progress progress(grid, folder);
  const int signal = cluster.await([&] {
    std::erase_if(pending, [&](Point* point) {
      const bool has_ended = recall_point(*point, folder, /*with_failed=*/true);
      if (has_ended) progress.tell(*point);
      return has_ended;
    });
  });
  if (signal == 0 && !pending.empty()) {
    tell_user(
        fmt::format("job {} ended with {} points not run, and the same command runs them. Its "
                    "tasks were stopped, or cannot reach Smyle or this folder; see {}",
                    job, pending.size(), cluster.file(log_file).string()));
  }
  return signal;
}

Command sweep_task_command() {
  return {.name = "sweep-task",
          .summary = "Runs one task's share of `smyle sweep --slurm`",
          .operands = "FOLDER INDEX",
          .least_operands = 2,
          .most_operands = 2,
          .examples = {"smyle sweep-task sweep 0"},
          .run = run_task,
          .is_internal = true};
}

}  // namespace smyle::tools
