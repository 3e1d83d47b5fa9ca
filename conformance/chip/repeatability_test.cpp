#include <nlohmann/json.hpp>

#include "tools/tests/shell.hpp"

namespace smyle::conformance {
namespace {

class Repeatability : public tools::Shell {
 protected:
  // Every simulated figure of every launch and core, and the program's own result.
  std::string figures_of(const std::string& variables, int threads) {
    const tools::Result result = sh(
        "SMYLE_CACHE_DIR=$PWD/cache " + variables + " smyle run -q --stats stats.json --threads " +
        std::to_string(threads) + " workloads --gtest_filter=*.Mixed | grep '^total'");
    EXPECT_EQ(result.status, 0) << result.err;
    const auto stats = nlohmann::json::parse(file("stats.json"));
    EXPECT_EQ(stats["launches"].size(), 12);
    std::string figures = result.out;
    for (const char* part : {"launches", "total"}) {
      const nlohmann::json leaves = stats[part].flatten();
      for (const auto& [path, value] : leaves.items()) {
        if (!path.ends_with("/host_seconds") && !path.ends_with("/process")) {
          figures += path + "=" + value.dump() + "\n";
        }
      }
    }
    return figures;
  }
};

TEST_F(Repeatability, NoFigureDependsOnThreadsCachesOrTheHostsPace) {
  const std::string cold = figures_of("", 1);
  for (const int threads : {1, 2, 8}) {
    EXPECT_TRUE(figures_of("", threads) == cold) << threads << " threads";
    EXPECT_TRUE(figures_of("PAUSE_SEED=" + std::to_string(threads), threads) == cold) << threads;
  }
}

}  // namespace
}  // namespace smyle::conformance
