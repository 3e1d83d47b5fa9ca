#include "bench/platform.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <sstream>
#include <stdexcept>

#include "bench/scratch.hpp"
#include "support/files.hpp"
#include "support/names.hpp"
#include "support/vendors.hpp"

namespace smyle::bench {
namespace {

namespace fs = std::filesystem;

// Each platform has its own name for the number of host threads.
constexpr std::array thread_variables = {
    "SMYLE_THREADS",          "OCLGRIND_NUM_THREADS", "POCL_CPU_MAX_CU_COUNT",
    "POCL_MAX_PTHREAD_COUNT", "DPCPP_CPU_NUM_CUS",
};

// A vendors folder that names this library alone: not every loader takes a single file.
std::string vendors_folder_for(const std::string& library) {
  static int count = 0;
  std::string folder = scratch_path(fmt::format("vendors-{}/", count++));
  fs::create_directory(folder);
  replace_file(folder + "peer.icd", library + "\n");
  return folder;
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

std::vector<Platform> find_platforms(const std::vector<std::string>& vendors_folders,
                                     const std::vector<std::string>& wanted, unsigned threads) {
  Search search(wanted, threads);
  search.add_ours("chip", Family::our_chip);
  search.add_ours("cpu", Family::our_cpu);
  std::vector<std::string> folders = vendors_folders;
  if (fs::is_directory(system_vendors)) folders.emplace_back(system_vendors);
  for (const std::string& folder : folders) {
    if (!fs::is_directory(folder)) throw std::runtime_error(folder + " is not a folder");
    for (const fs::path& file : icd_files_in(folder)) search.add_peer(library_named_by(file));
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
