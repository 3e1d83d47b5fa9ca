// Sixteen processes build and run kernels from one cache, while their parent damages its entries
// and kills their compilers. A build may fail, with a log that says why. No result may be wrong.
#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>
#include <iostream>
#include <random>
#include <thread>

#include "conformance/api/api_test.hpp"
#include "conformance/api/stress.hpp"
#include "support/tests/scratch.hpp"

namespace smyle::conformance {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

class Victim : public OpenCLTest {
 public:
  // Goes on past the end until it has had a result, so that a slow machine checks something too.
  void work(std::mt19937 random, Clock::time_point end) noexcept {
    size_t results = 0;
    size_t stopped = 0;
    while ((Clock::now() < end || results == 0) && !HasFailure()) {
      ++(try_kernel(int(random() % 40)) ? results : stopped);
    }
    std::cout << results << " results, " << stopped << " builds stopped\n" << std::flush;
  }

 private:
  bool try_kernel(int factor) {
    const Program program = program_from(
        "kernel void f(global int* p) { p[get_global_id(0)] *= " + std::to_string(factor) + "; }");
    if (clBuildProgram(program, 0, nullptr, "", nullptr, nullptr) != CL_SUCCESS) {
      EXPECT_THAT(build_log(program),
                  testing::ContainsRegex("compiler was (stopped|killed)|cannot run the compiler"));
      return false;
    }
    const auto data = buffer<int>({1, 2});
    run(kernel(program, "f"), {2}, data);
    EXPECT_THAT(read(data), ElementsAre(factor, 2 * factor));
    return true;
  }

  void TestBody() override {}
};

// Changes a byte, cuts a file short, or puts another entry in its place.
void damage(const std::string& cache, std::mt19937& random) {
  std::vector<fs::path> files;
  std::error_code gone;
  for (const auto& entry : fs::recursive_directory_iterator(cache)) {
    if (entry.is_regular_file(gone)) files.push_back(entry.path());
  }
  if (files.empty()) return;
  const fs::path& file = files[random() % files.size()];
  std::string bytes = contents_of(file);
  if (bytes.empty()) return;
  switch (random() % 3) {
    case 0:
      bytes[random() % bytes.size()] ^= char(1 << random() % 8);
      break;
    case 1:
      bytes.resize(random() % bytes.size());
      break;
    default:
      bytes = contents_of(files[random() % files.size()]);
  }
  std::ofstream(file, std::ios::binary) << bytes;
}

// A helper leaves its host, and so becomes the child of this process, the nearest reaper.
void kill_a_helper(const std::vector<pid_t>& victims, std::mt19937& random) {
  std::ifstream children("/proc/thread-self/children");
  std::vector<pid_t> helpers;
  for (pid_t child = 0; children >> child;) {
    const bool is_victim = std::ranges::count(victims, child) != 0;
    if (!is_victim && waitpid(child, nullptr, WNOHANG) == 0) helpers.push_back(child);
  }
  if (!helpers.empty()) kill(helpers[random() % helpers.size()], SIGKILL);
}

// GoogleTest runs a suite of this name first. Children could not use a device after their parent.
TEST(CacheDeathTest, sabotage) {
  const Scratch cache;
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const auto end = Clock::now() + std::chrono::seconds(argument(0, 1));
  std::mt19937 random(argument(1, 1));
  std::vector<pid_t> victims(16);
  for (pid_t& victim : victims) {
    const std::mt19937 own_random(random());
    victim = fork();
    if (victim != 0) continue;
    setenv("SMYLE_CACHE_DIR", cache.path().c_str(), 1);
    Victim().work(own_random, end);
    _exit(HasFailure());
  }
  for (; Clock::now() < end; std::this_thread::sleep_for(std::chrono::milliseconds(100))) {
    damage(cache.path(), random);
    kill_a_helper(victims, random);
  }
  for (const pid_t victim : victims) {
    int status = -1;
    waitpid(victim, &status, 0);
    EXPECT_EQ(status, 0);
  }
}

}  // namespace
}  // namespace smyle::conformance
