// The long check: every input of a routine with one 32-bit operand, and 10^9 of each other.
// usage: softfloat-sweep [PART OF A NAME]
#include <iostream>

#include "softfloat/tests/operations.hpp"

int main(int argc, char** argv) {
  using namespace smyle::softfloat;
  const std::string wanted = argc > 1 ? argv[1] : "";
  int checked = 0;
  int failed = 0;
  for (const Operation& operation : operations()) {
    if (operation.name.find(wanted) == std::string::npos) continue;
    const bool every = operation.has_one_word_operand;
    const auto mismatch =
        every ? check_every_input(operation) : check_sample(operation, 1'000'000'000);
    std::cout << operation.name << (every ? ", every input: " : ", 10^9 inputs: ")
              << (mismatch.empty() ? "ok" : mismatch) << '\n'
              << std::flush;
    ++checked;
    failed += !mismatch.empty();
  }
  if (checked == 0) std::cerr << "No routine's name contains \"" << wanted << "\".\n";
  return checked == 0 || failed > 0;
}
