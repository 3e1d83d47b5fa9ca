#include "bench/platform.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <sstream>
#include <stdexcept>

#include "bench/files.hpp"
#include "support/names.hpp"
#include "support/serial.hpp"

namespace smyle::bench {
namespace {

namespace fs = std::filesystem;

constexpr auto system_vendors = "/etc/OpenCL/vendors";

// Each platform has its own name for the number of host threads.
constexpr std::array thread_variables = {
    "SMYLE_THREADS",          "OCLGRIND_NUM_THREADS", "POCL_CPU_MAX_CU_COUNT",
    "POCL_MAX_PTHREAD_COUNT", "DPCPP_CPU_NUM_CUS",
};

[[noreturn]] void become_worker(const Platform& platform, const std::string& message,
                                const std::string& log) {
  // Either would make the loader offer another platform, or none.
  unsetenv("OCL_ICD_FILENAMES");
  unsetenv("OCL_ICD_DEFAULT_PLATFORM");
  for (const auto& [name, value] : platform.environment) setenv(name.c_str(), value.c_str(), 1);
  const int output = open(log.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
  execl("/proc/self/exe", "smyle-bench", std::string(worker_flag).c_str(), message.c_str(),
        nullptr);
  _exit(EXIT_FAILURE);
}

// A vendors folder that names this library alone: not every loader takes a single file.
std::string vendors_folder_for(const std::string& library) {
  static int count = 0;
  std::string folder = scratch_path(fmt::format("vendors-{}/", count++));
  fs::create_directory(folder);
  write_file(folder + "peer.icd", bytes_of(library + "\n"));
  return folder;
}

std::vector<std::string> libraries_in(const fs::path& vendors_folder) {
  std::vector<std::string> libraries;
  for (const auto& entry : fs::directory_iterator(vendors_folder)) {
    if (entry.path().extension() != ".icd") continue;
    libraries.emplace_back(trimmed(text_of(read_file(entry.path()))));
  }
  std::ranges::sort(libraries);
  return libraries;
}

// Oclgrind registers no .icd file. Its library lies under the prefix of its program.
std::optional<std::string> oclgrind_library() {
  std::istringstream path(getenv("PATH") ? getenv("PATH") : "");
  for (std::string bin; std::getline(path, bin, ':');) {
    for (const char* folder : {"lib/oclgrind", "lib"}) {
      fs::path library = fs::path(bin) / ".." / folder / "liboclgrind-rt-icd.so";
      if (std::error_code ignored; fs::exists(library, ignored)) return library;
    }
  }
  return std::nullopt;
}

// The first word of the platform's name; for PoCL, of which several may be installed, its release.
std::string short_name(const Description& description) {
  const std::string& version = description.version;
  if (const size_t pocl = version.find("PoCL "); pocl != std::string::npos) {
    const size_t start = pocl + std::strlen("PoCL ");
    return "pocl-" + version.substr(start, version.find_first_not_of("0123456789.", start) - start);
  }
  return lower_case(description.platform.substr(0, description.platform.find_first_of(" (")));
}

class Search {
 public:
  Search(const std::vector<std::string>& wanted, unsigned threads) : wanted_(wanted) {
    for (const char* name : thread_variables) environment_[name] = std::to_string(threads);
  }

  void add_ours(const std::string& device, Family family) {
    if (!is_wanted(device)) return;
    Platform platform{device, family, {}, environment_};
    platform.environment["OCL_ICD_VENDORS"] = SMYLE_BENCH_OUR_VENDORS "/";
    platform.environment["SMYLE_DEVICE"] = device;
    if (describe(platform, "Smyle's " + device)) found.push_back(platform);
  }

  void add_peer(const std::string& library) {
    Platform platform{.environment = environment_};
    platform.environment["OCL_ICD_VENDORS"] = vendors_folder_for(library);
    if (!describe(platform, library)) return;
    platform.name = short_name(platform.description);
    if (platform.name == "oclgrind") platform.family = Family::oclgrind;
    const bool is_peer = platform.family == Family::oclgrind ||
                         (platform.description.is_cpu && platform.name != "smyle");
    const bool is_new = std::ranges::count(found, platform.name, &Platform::name) == 0;
    if (is_peer && is_new && is_wanted(platform.name)) found.push_back(platform);
  }

  std::vector<Platform> found;

 private:
  bool is_wanted(const std::string& name) const {
    return wanted_.empty() ||
           std::ranges::any_of(wanted_, [&](const auto& start) { return name.starts_with(start); });
  }

  static bool describe(Platform& platform, const std::string& label) try {
    platform.description = platform.run({Action::describe}).description;
    return true;
  } catch (const std::runtime_error& error) {
    fmt::print(stderr, "Leaving out {}: {}\n", label, error.what());
    return false;
  }

  const std::vector<std::string>& wanted_;
  std::map<std::string, std::string> environment_;
};

}  // namespace

Result Platform::run(const Task& task) const {
  const std::string message = scratch_path("message");
  const std::string log = scratch_path("log");
  write_file(message, encode(task));

  const double start = wall_clock();
  const pid_t child = fork();
  if (child == 0) become_worker(*this, message, log);
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot run a worker");
  }

  std::string output(text_of(read_file(log)));
  if (WIFSIGNALED(status)) {
    output += WTERMSIG(status) == SIGALRM ? "Out of time" : strsignal(WTERMSIG(status));
  }
  if (status != 0) throw std::runtime_error(output.substr(0, output.find_last_not_of('\n') + 1));
  if (is_ours() || family == Family::oclgrind) fmt::print(stderr, "{}", output);
  auto result = decode<Result>(read_file(message));
  if (task.action == Action::start) result.times.at(0).wall -= start;
  return result;
}

std::vector<Platform> find_platforms(const std::vector<std::string>& vendors_folders,
                                     const std::vector<std::string>& wanted, unsigned threads) {
  Search search(wanted, threads);
  search.add_ours("chip", Family::our_chip);
  search.add_ours("cpu", Family::our_cpu);
  std::vector<std::string> folders = vendors_folders;
  if (fs::is_directory(system_vendors)) folders.emplace_back(system_vendors);
  for (const std::string& folder : folders) {
    for (const std::string& library : libraries_in(folder)) search.add_peer(library);
  }
  if (const auto library = oclgrind_library()) search.add_peer(*library);

  for (const std::string& start : wanted) {
    const auto matches = [&](const Platform& found) { return found.name.starts_with(start); };
    if (std::ranges::none_of(search.found, matches)) {
      throw std::runtime_error(fmt::format("found no platform named '{}'", start));
    }
  }
  return search.found;
}

}  // namespace smyle::bench
