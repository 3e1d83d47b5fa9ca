#include "conformance/runner/suites.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "conformance/runner/processes.hpp"

namespace smyle::conformance {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> files_under(const fs::path& folder) {
  if (!fs::is_directory(folder))
    throw std::runtime_error(fmt::format("{} is not a folder", folder.string()));
  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(fs::absolute(folder)))
    if (entry.is_regular_file()) files.push_back(entry.path());
  std::ranges::sort(files);
  return files;
}

bool is_program(const fs::path& file, std::string_view prefix) {
  return file.filename().string().starts_with(prefix) && access(file.c_str(), X_OK) == 0;
}

// This suite lists itself as one test of many hours, but takes the name of any one conversion.
std::vector<std::string> conversion_names() {
  const std::vector<std::string_view> types = {"char", "uchar", "short", "ushort", "int",
                                               "uint", "long",  "ulong", "float",  "double"};
  std::vector<std::string> names;
  for (const auto to : types) {
    for (const std::string_view saturation : {"", "_sat"}) {
      if (!saturation.empty() && (to == "float" || to == "double")) continue;
      for (const auto* rounding : {"", "_rte", "_rtp", "_rtn", "_rtz"})
        for (const auto from : types)
          names.push_back(fmt::format("{}{}{}_{}", to, saturation, rounding, from));
    }
  }
  return names;
}

std::vector<std::string> listed_names(const std::string& program, const std::string& log) {
  constexpr unsigned timeout_seconds = 60;
  Processes processes(1, timeout_seconds);
  processes.start({.family = Family::cts, .command = {program, "--list"}}, log, [](Result) {});
  processes.finish();
  std::vector<std::string> names;
  std::ifstream list(log);
  for (std::string line; std::getline(list, line);)
    if (line.starts_with('\t')) names.push_back(line.substr(1));
  if (names.empty())
    throw std::runtime_error(fmt::format("{} --list named no test; see {}", program, log));
  return names;
}

}  // namespace

std::vector<Test> cts_tests(const std::string& root, const std::string& suite,
                            const std::string& log) {
  const auto files = files_under(fs::path(root) / suite);
  const auto program =
      std::ranges::find_if(files, [](const auto& file) { return is_program(file, "test_"); });
  if (program == files.end())
    throw std::runtime_error(fmt::format("{}/{} holds no built test_ program", root, suite));
  std::vector<Test> tests;
  std::vector<std::string> command = {*program};
  // This suite loses its first argument. Should it stop doing so, it will only run too much.
  if (suite == "non_uniform_work_group") command.emplace_back("all");
  for (const auto& name :
       suite == "conversions" ? conversion_names() : listed_names(*program, log)) {
    tests.push_back({Family::cts, suite, name, command});
    tests.back().command.push_back(name);
  }
  return tests;
}

std::vector<Test> piglit_tests(const std::string& root, const std::string& suite) {
  const fs::path programs = fs::absolute(root) / "bin";
  const fs::path tester = programs / "cl-program-tester";
  std::vector<Test> tests;
  const auto add = [&](const fs::path& name, std::vector<std::string> command) {
    tests.push_back({Family::piglit, "piglit-" + suite, name, std::move(command)});
  };
  if (suite == "api") {
    for (const auto& file : files_under(programs))
      if (is_program(file, "cl-") && file != tester) add(file.filename(), {file});
  } else if (suite == "generated" || suite == "programs") {
    const auto folder =
        fs::absolute(root) / (suite == "generated" ? "generated_tests/cl" : "tests/cl/program");
    for (const auto& file : files_under(folder))
      if (file.extension() == ".cl" || file.extension() == ".program_test")
        add(file.lexically_relative(folder), {tester, file});
  } else {
    throw std::runtime_error(
        fmt::format("piglit's suites are generated, programs and api, not {}", suite));
  }
  if (tests.empty()) throw std::runtime_error(fmt::format("{} holds no {} tests", root, suite));
  return tests;
}

}  // namespace smyle::conformance
