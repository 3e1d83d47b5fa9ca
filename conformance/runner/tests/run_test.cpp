// The runner against shell scripts that answer as the CTS and piglit do.
#include "conformance/runner/run.hpp"

#include <gmock/gmock.h>

#include "support/tests/scratch.hpp"

namespace smyle::conformance {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class Runner : public testing::Test {
 protected:
  Runner() {
    options.results = scratch.path("results");
    options.timeout_seconds = 2;
    script("cts/demo/test_demo", R"(
      report() { echo "\"$1\": \"$2\"" > "$CL_CONFORMANCE_RESULTS_FILENAME"; }
      [ $1 = --list ] || echo "$@" >> ../../calls
      case $1 in
        --list) printf 'A banner\n\tgood\n\tskips\n\tbad\n\tsilent\n\tcrashes\n\thangs\n' ;;
        good) report $1 pass ;;
        skips) report $1 skip ;;
        bad) report $1 fail; echo wrong answer; exit 1 ;;
        crashes) report $1 pass; kill -KILL $$ ;;
        hangs) exec sleep 100 ;;
      esac)");
  }

  void script(const std::string& name, const std::string& text) {
    std::filesystem::permissions(scratch.write(name, "#!/bin/sh\n" + text),
                                 std::filesystem::perms::owner_all);
  }

  bool run(Family family, const std::string& root, const std::string& suite) {
    testing::internal::CaptureStdout();
    const auto restore = [&](void*) { output = testing::internal::GetCapturedStdout(); };
    const std::unique_ptr<void, decltype(restore)> captured(this, restore);
    return run_suites(family, scratch.path(root), {suite}, options);
  }

  bool run_demo(std::vector<std::string> only) {
    options.only = std::move(only);
    return run(Family::cts, "cts", "demo");
  }

  std::string calls() const { return contents_of(scratch.path("calls")); }

  Scratch scratch;
  Options options;
  std::string output;
};

TEST_F(Runner, TellsEachWayOfEndingApart) {
  options.jobs = 3;
  EXPECT_FALSE(run_demo({}));
  EXPECT_THAT(output, HasSubstr(" | 1 | 1 | 2 | 1 | 1 | "));
  EXPECT_THAT(output, HasSubstr("- fail: demo silent"));
  EXPECT_THAT(output, HasSubstr("- crash: demo crashes"));
  EXPECT_THAT(output, HasSubstr("- timeout: demo hangs"));
  EXPECT_EQ(contents_of(scratch.path("results/demo/bad.log")), "wrong answer\n");
}

TEST_F(Runner, ResumesAndRemembersAFailure) {
  EXPECT_FALSE(run_demo({"bad"}));
  EXPECT_FALSE(run_demo({"bad", "g*"}));
  EXPECT_TRUE(run_demo({"good", "skips"}));
  EXPECT_EQ(calls(), "bad\ngood\nskips\n");
}

TEST_F(Runner, RetriesOnlyWhatWentWrongUnlessToldToStartAfresh) {
  run_demo({"good", "bad"});
  options.retry = true;
  run_demo({"good", "bad"});
  options.fresh = true;
  run_demo({"good"});
  EXPECT_EQ(calls(), "good\nbad\nbad\ngood\n");
}

TEST_F(Runner, DoesNotTakeAReducedModeForTheFullOne) {
  options.arguments = {"-w", "two words"};
  run_demo({"good"});
  run_demo({"good"});
  options.arguments = {};
  run_demo({"good"});
  EXPECT_EQ(calls(), "good -w two words\ngood\n");
}

TEST_F(Runner, RunsATestAgainIfItsResultWasCutShort) {
  run_demo({"good", "skips"});
  const auto journal = scratch.path("results/results.txt");
  std::filesystem::resize_file(journal, std::filesystem::file_size(journal) - 2);
  run_demo({"good", "skips"});
  run_demo({"good", "skips"});
  EXPECT_EQ(calls(), "good\nskips\nskips\n");
}

TEST_F(Runner, NamesEachTestToTheSuiteThatLosesAnArgument) {
  script("cts/non_uniform_work_group/test_it", R"(
    [ $1 = --list ] && exec printf '\tone\n\ttwo\n'
    shift; echo "$@" >> ../../calls)");
  run(Family::cts, "cts", "non_uniform_work_group");
  EXPECT_EQ(calls(), "one\ntwo\n");
}

TEST_F(Runner, ReadsPiglitsResultAndNotThatOfASubtest) {
  script("piglit/bin/cl-program-tester", "cat $1");
  const std::string subtest = "PIGLIT: {\"subtest\": {\"a\" : \"pass\"}}\n";
  scratch.write("piglit/generated_tests/cl/a/good.cl", subtest + R"(PIGLIT: {"result": "pass" })");
  scratch.write("piglit/generated_tests/cl/b.program_test", subtest);
  scratch.write("piglit/generated_tests/cl/shared.inc", "");
  EXPECT_FALSE(run(Family::piglit, "piglit", "generated"));
  EXPECT_THAT(output, HasSubstr(" | 1 | 0 | 1 | 0 | 0 | "));
  EXPECT_THAT(output, HasSubstr("- fail: piglit-generated b.program_test"));
}

TEST_F(Runner, NamesWhatItCannotUse) {
  const auto says = [](const char* text) {
    return ThrowsMessage<std::runtime_error>(HasSubstr(text));
  };
  EXPECT_THAT([&] { run(Family::cts, "cts", "absent"); }, says("absent is not a folder"));
  EXPECT_THAT([&] { run_demo({"absent"}); }, says("leave no test"));
  const auto journal = scratch.write("results/results.txt", "someone's notes");
  EXPECT_THAT([&] { run_demo({"good"}); }, says("does not begin with"));
  EXPECT_EQ(contents_of(journal), "someone's notes");
}

}  // namespace
}  // namespace smyle::conformance
