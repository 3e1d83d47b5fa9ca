// Gives each run of these tests an empty cache, so that the helper really does every job.
#include "support/tests/scratch.hpp"

namespace smyle::compiler {
namespace {

class EmptyCache : public testing::Environment {
  void SetUp() override { setenv("SMYLE_CACHE_DIR", folder_.emplace().path().c_str(), 1); }
  void TearDown() override { folder_.reset(); }

  std::optional<Scratch> folder_;
};

const testing::Environment* const empty_cache = testing::AddGlobalTestEnvironment(new EmptyCache);

}  // namespace
}  // namespace smyle::compiler
