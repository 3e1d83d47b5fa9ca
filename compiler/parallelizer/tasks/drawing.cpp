#include "compiler/parallelizer/tasks/graph.hpp"

namespace smyle::compiler::parallelizer {

using namespace llvm;

namespace {

// Graphviz reads backslashes, and entities such as &lt;, even between quotes.
std::string as_label(StringRef text) {
  std::string label = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') label += '\\';
    label += letter == '\n' ? "\\n" : letter == '&' ? "&amp;" : std::string(1, letter);
  }
  return label + '"';
}

// Whether the task waits for this one anyway, through another that runs whenever it does.
bool is_implied(const Graph& graph, const Task& task, size_t needed) {
  return any_of(enumerate(graph.tasks), [&](const auto& each) {
    const Task& between = each.value();
    return task.needs_task(each.index()) && between.needs_task(needed) &&
           (between.control == task.control || between.control == Task::Control());
  });
}

}  // namespace

std::string drawing_of(const Graph& graph, const std::string& prefix, const std::string& title) {
  std::string text =
      fmt::format("  subgraph cluster_{} {{\n    label={};\n", prefix, as_label(title));
  for (const auto& [number, task] : enumerate(graph.tasks)) {
    std::string label = task.title;
    if (line_of(task.place) != 0) label += fmt::format("\nline {}", line_of(task.place));
    if (!graph.has_branches()) label += fmt::format("\ncore {}", task.core);
    text += fmt::format("    {}_{} [label={}{}];\n", prefix, number, as_label(label),
                        task.branch && !task.join ? " shape=diamond" : "");
    for (size_t needed = 0; needed < number; ++needed) {
      if (!task.needs_task(needed) || is_implied(graph, task, needed)) continue;
      const std::string control =
          fmt::format(" [style=dotted label=\"arm {}\"]", task.control.arm + 1);
      text += fmt::format("    {0}_{1} -> {0}_{2}{3};\n", prefix, needed, number,
                          needed == task.control.branch ? control : "");
    }
  }
  return text + "  }\n";
}

}  // namespace smyle::compiler::parallelizer
