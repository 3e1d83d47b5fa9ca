// Checks a bare-metal program from its events, which come in the order of simulated time.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "support/bytes.hpp"

namespace smyle::checker {

class CoreChecker {
 public:
  // What a core sees from an address to the end of its region.
  using Reader = std::function<ByteView(uint32_t address)>;

  CoreChecker(std::string program, uint32_t cores, uint32_t heap);
  CoreChecker(const CoreChecker&) = delete;
  ~CoreChecker();

  // Takes the compiler::CoreEvent at an address.
  void serve(uint32_t core, uint32_t address, const Reader& memory);

 private:
  class Run;

  std::string program_;
  uint32_t cores_;
  uint32_t heap_;
  std::unique_ptr<Run> run_;  // From the first event on.
};

}  // namespace smyle::checker
