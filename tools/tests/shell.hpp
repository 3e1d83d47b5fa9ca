// Runs the smyle command as a user does: from a shell, in a folder of its own.
#pragma once

#include <gmock/gmock.h>
#include <sys/wait.h>

#include "support/tests/scratch.hpp"

namespace smyle::tools {

using testing::HasSubstr;
using testing::Not;

struct Result {
  int status = 0;  // Less than zero for a signal.
  std::string out;
  std::string err;
};

class Shell : public testing::Test {
 protected:
  Result sh(const std::string& script) const {
    folder.write(".script", script);
    const std::string line = "cd " + folder.path() + " && PATH=\"" SMYLE_TEST_PATH ":$PATH\" " +
                             "exec sh .script </dev/null >.out 2>.err";
    const int status = std::system(line.c_str());  // NOLINT(bugprone-command-processor)
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), file(".out"),
            file(".err")};
  }

  void expect_failure(const std::string& script, int status, const std::string& message) const {
    const Result result = sh(script);
    EXPECT_EQ(result.status, status) << script;
    EXPECT_THAT(result.err, HasSubstr(message)) << script;
  }

  std::string file(const std::string& name) const { return contents_of(folder.path(name)); }

  Scratch folder;
};

}  // namespace smyle::tools
