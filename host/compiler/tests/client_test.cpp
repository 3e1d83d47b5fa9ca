#include <csignal>
#include <future>
#include <thread>

#include "compiler/tests/jobs.hpp"
#include "host/compiler/tests/child.hpp"
#include "support/tests/scratch.hpp"

namespace smyle::host {
namespace {

using namespace compiler;

BuildRequest kernel_named(const std::string& name) {
  return {Target::chip, "kernel void " + name + "() {}"};
}

std::string kernel_in(const Reply<Module>& reply) {
  return reply.result ? reply.result->executable->kernels.at(0).name : reply.log;
}

TEST(Client, CachesAResultWithItsWarnings) {
  const BuildRequest request{Target::chip, "#warning remember me"};
  EXPECT_FALSE(cached_job(request));
  const auto reply = run_job(request);
  EXPECT_THAT(reply, WarnsOf("remember me"));
  EXPECT_TRUE(encode(cached_job(request).value()) == encode(reply));
  EXPECT_FALSE(cached_job(BuildRequest{Target::cpu, request.source}));
  EXPECT_FALSE(cached_job(BuildRequest{Target::chip, request.source, "-w"}));
}

TEST(Client, DoesNotCacheAFailure) {
  const BuildRequest request{Target::chip, "#error no"};
  EXPECT_THAT(run_job(request), FailsWith("no"));
  EXPECT_FALSE(cached_job(request));
}

TEST(Client, AWarmStartMakesNoProcess) {
  run_job(kernel_named("warm"));
  EXPECT_TRUE(Child([] {
                static volatile sig_atomic_t children_ended = 0;
                std::signal(SIGCHLD, [](int) { children_ended = 1; });
                const bool warm = kernel_in(run_job(kernel_named("warm"))) == "warm";
                if (!warm || children_ended != 0) return false;
                run_job(kernel_named("cold"));
                return children_ended != 0;
              }).passed());
}

TEST(Client, NoticesAChangedHiddenOrRemovedHeader) {
  const Scratch folder;
  const BuildRequest request{Target::chip, "#include \"outer.h\"\nkernel void NAME() {}",
                             "-I" + folder.path("early") + " -I" + folder.path("late")};
  folder.write("late/outer.h", "#include <name.h>");
  const std::string name = folder.write("late/name.h", "#define NAME one");
  EXPECT_EQ(kernel_in(run_job(request)), "one");
  EXPECT_TRUE(cached_job(request));

  const auto written = std::filesystem::last_write_time(name);
  folder.write("late/name.h", "#define NAME two");
  std::filesystem::last_write_time(name, written);
  EXPECT_EQ(kernel_in(run_job(request)), "two");

  folder.write("early/name.h", "#define NAME three");
  EXPECT_EQ(kernel_in(run_job(request)), "three");
  folder.write("early/outer.h", "#define NAME four");
  EXPECT_EQ(kernel_in(run_job(request)), "four");
  std::filesystem::remove_all(folder.path("early"));
  std::filesystem::remove(name);
  EXPECT_THAT(run_job(request), FailsWith("'name.h' file not found"));
}

TEST(Client, FollowsTheWorkingDirectory) {
  const Scratch folder;
  folder.write("a/name.h", "#define NAME a");
  folder.write("b/name.h", "#define NAME b");
  EXPECT_TRUE(Child([&] {
                const BuildRequest request{Target::chip,
                                           "#include \"name.h\"\nkernel void NAME() {}"};
                for (const char* name : {"a", "b", "a"}) {
                  std::filesystem::current_path(folder.path(name));
                  if (kernel_in(run_job(request)) != name) return false;
                }
                std::filesystem::remove_all(folder.path("a"));
                return !run_job(request).result &&
                       kernel_in(run_job(kernel_named("homeless"))) == "homeless";
              }).passed());
}

TEST(Client, ServesSixteenForkedProcessesFromOneCache) {
  run_job(kernel_named("before_the_fork"));
  std::vector<Child> children;
  children.reserve(16);
  for (int process = 0; process < 16; ++process) {
    children.emplace_back([process] {
      for (int round = 0; round < 3; ++round) {
        const std::string name = "shared" + std::to_string((process + round) % 4);
        if (kernel_in(run_job(kernel_named(name))) != name) return false;
      }
      return true;
    });
  }
  for (const Child& child : children) EXPECT_TRUE(child.passed());
  EXPECT_EQ(kernel_in(run_job(kernel_named("after_the_fork"))), "after_the_fork");
}

TEST(Client, GivesEachThreadItsOwnAnswer) {
  std::vector<std::future<std::string>> answers;
  answers.reserve(8);
  for (int thread = 0; thread < 8; ++thread) {
    answers.push_back(std::async(std::launch::async, [thread] {
      return kernel_in(run_job(kernel_named("thread" + std::to_string(thread))));
    }));
  }
  for (int thread = 0; thread < 8; ++thread) {
    EXPECT_EQ(answers[thread].get(), "thread" + std::to_string(thread));
  }
}

TEST(Client, RunsBackgroundJobsOnAnotherThreadAndCachesThem) {
  auto answer = std::make_shared<std::promise<std::pair<std::string, std::thread::id>>>();
  start_job(kernel_named("behind"), [answer](const Reply<Module>& reply) {
    answer->set_value({kernel_in(reply), std::this_thread::get_id()});
  });
  EXPECT_THAT(answer->get_future().get(),
              testing::Pair("behind", testing::Ne(std::this_thread::get_id())));
  EXPECT_TRUE(cached_job(kernel_named("behind")));
}

TEST(Client, StartsNoBackgroundJobWhileSomeoneWaitsForAnother) {
  EXPECT_TRUE(
      Child([] {
        // The helper's start, which SIGCHLD shows, means that the slow job is under way.
        sigset_t started;
        sigemptyset(&started);
        sigaddset(&started, SIGCHLD);
        pthread_sigmask(SIG_BLOCK, &started, nullptr);
        const CompileRequest slow{Target::chip, "#include \"fan.h\"", "-DDEPTH=15", {fan_out}};
        const std::jthread waiter([&] { run_job(slow); });
        sigwaitinfo(&started, nullptr);

        std::promise<bool> slow_came_first;
        start_job(CompileRequest{Target::chip, "// quick"},
                  [&](const auto&) { slow_came_first.set_value(cached_job(slow).has_value()); });
        return slow_came_first.get_future().get();
      }).passed());
}

}  // namespace
}  // namespace smyle::host
