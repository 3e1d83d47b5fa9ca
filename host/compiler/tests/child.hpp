#pragma once

#include <sys/wait.h>
#include <unistd.h>

#include <functional>

namespace smyle::host {

// A forked copy of the test, for checks that change the process or need several.
class Child {
 public:
  explicit Child(const std::function<bool()>& check) : id_(fork()) {
    if (id_ != 0) return;
    alarm(120);  // A hang fails the check.
    _exit(check() ? 0 : 1);
  }

  bool passed() const {
    int status = -1;
    return waitpid(id_, &status, 0) == id_ && status == 0;
  }

 private:
  pid_t id_;
};

}  // namespace smyle::host
