// List scheduling by the critical path: the task with the longest way to the end goes first, on the
// core where it can start soonest.
#include <numeric>

#include "compiler/parallelizer/tasks/graph.hpp"

namespace smyle::compiler::parallelizer {

using namespace llvm;

namespace {

void set_priorities(Graph& graph) {
  std::vector<Task>& tasks = graph.tasks;
  for (size_t number = tasks.size(); number-- > 0;) {
    for (const Task& later : drop_begin(tasks, number + 1)) {
      if (later.needs_task(number)) tasks[number].path = std::max(tasks[number].path, later.path);
    }
    tasks[number].path += tasks[number].cycles;
  }
  graph.by_priority.resize(tasks.size());
  std::iota(graph.by_priority.begin(), graph.by_priority.end(), 0);
  sort(graph.by_priority, [&](uint8_t left, uint8_t right) {
    return std::pair(tasks[right].path, left) < std::pair(tasks[left].path, right);
  });
}

}  // namespace

void schedule(Graph& graph, uint32_t most_cores) {
  set_priorities(graph);
  const uint32_t useful = count_if(graph.tasks, std::mem_fn(&Task::is_long));
  const uint32_t cores =
      std::min({useful, device::most_task_cores, most_cores == 0 ? useful : most_cores});
  std::vector<uint64_t> free_from(std::max(cores, 1U));
  std::vector<uint64_t> ends(graph.tasks.size());
  for (const uint8_t number : graph.by_priority) {
    Task& task = graph.tasks[number];
    uint64_t ready = 0;
    for (size_t earlier = 0; earlier < number; ++earlier) {
      if (task.needs_task(earlier)) ready = std::max(ready, ends[earlier]);
    }
    const auto core = min_element(free_from, [&](uint64_t left, uint64_t right) {
      return std::max(left, ready) < std::max(right, ready);
    });
    ends[number] = *core = std::max(*core, ready) + task.cycles;
    task.core = core - free_from.begin();
    graph.cores = std::max(graph.cores, task.core + 1U);
  }
}

}  // namespace smyle::compiler::parallelizer
