#include "conformance/parallelizer/random_nests.hpp"

#include <fmt/core.h>

#include <random>
#include <vector>

namespace smyle::conformance {
namespace {

// Counters stay from 0 to 14, and so subscripts from 0 to 31.
constexpr const char* preamble = R"(#include <stdio.h>
#include <string.h>
unsigned grids[2][32][32], third[32][32], row[32], pool[2 * 1024 + 64];
volatile int opaque;
static unsigned mix(unsigned x) { return x * 2654435761u + x / (x % 13 + 3); }
__attribute__((noinline)) static unsigned hash(const void* words, int count) {
  unsigned sum = 0;
  for (int i = 0; i < count; ++i) sum = (sum << 5 | sum >> 27) + ((const unsigned*)words)[i];
  return sum;
}
__attribute__((noinline)) static void show(int number, unsigned result) {
  printf("%d: %x %x %x %x %x\n", number, result, hash(grids, 2048), hash(third, 1024),
         hash(row, 32), hash(pool, 2112));
}
)";

class Generator {
 public:
  explicit Generator(uint32_t seed) : random_(seed) {}

  std::string function(int number) {
    uses_pointers_ = chance(50);
    std::string text = fmt::format(
        "__attribute__((noinline)) unsigned f{}(int n, int m, int w, unsigned* p, unsigned* q) {{\n"
        "unsigned sum = 1, most = 0, last = 2, t = 3, own[32] = {{0}};\n",
        number);
    if (chance(50)) text += "n = 14; m = 9;\n";
    for (int nests = 1 + below(3) * chance(50); nests > 0; --nests) {
      if (chance(20)) {
        text += fmt::format("if ({}) {{\n", pick({"row[3] & 4", "sum & 2", "n > m"}));
        text += nest();
        text += chance(50) ? "} else {\n" + nest() + "}\n" : "}\n";
      } else {
        text += nest();
      }
    }
    return text + "return sum + 3 * most + 5 * last + 7 * t + 11 * own[1] + 13 * own[9];\n}\n";
  }

  std::string call(int number) {
    const int n = chance(85) ? 10 + below(5) : below(3);
    const int m = chance(85) ? 5 + below(10) : below(2);
    const std::string width = pick({"32", "32", "32", "16", "9", "1", "0"});
    const std::string second = pick({"1024", "1024", "1024", "0", "1", "32", "200"});
    return fmt::format(
        "show({0}, f{0}({1} + opaque, {2} + opaque, {3} + opaque, pool + opaque, pool + {4} + "
        "opaque));\n",
        number, n, m, width, second);
  }

 private:
  int below(int bound) { return int(random_() % bound); }
  bool chance(int percent) { return below(100) < percent; }
  std::string pick(const std::vector<std::string>& choices) {
    return choices[below(choices.size())];
  }
  std::string any_counter() { return pick(counters_); }

  std::string nest() {
    written_ = below(3);
    is_transposed_ = chance(25);
    oddness_ = below(4) * 8;
    return loop(2 + chance(25));
  }

  std::string loop(int depth) {
    const std::string name(1, char('i' + counters_.size()));
    const bool is_triangular = !counters_.empty() && chance(35);
    const std::string outer = is_triangular ? any_counter() : "";
    const bool starts_late = is_triangular && chance(50);
    const std::string low = starts_late ? outer + pick({"", " + 1"}) : pick({"0", "0", "1"});
    const std::string high = is_triangular && !starts_late ? outer : pick({"n", "n", "m", "13"});
    std::string text;
    if (chance(20)) {
      text = fmt::format("for (int {0} = {2} - 1; {0} >= (int)({1}); --{0}) {{\n", name, low, high);
    } else {
      const std::string type = pick({"int", "int", "int", "unsigned", "long long", "short"});
      text = fmt::format("for ({3} {0} = {1}; {0} < {2}; {0} += {4}) {{\n", name, low, high, type,
                         1 + chance(15));
    }
    counters_.push_back(name);
    if (depth > 1 && chance(25)) text += scratch();
    if (chance(depth == 1 ? 100 : 25)) text += statement();
    if (depth > 1) text += loop(depth - 1);
    if (chance(25)) text += statement();
    if (chance(oddness_ / 4)) text += fmt::format("if ({}) break;\n", condition());
    counters_.pop_back();
    return text + "}\n";
  }

  std::string scratch() {
    const std::string name = pick({"own", "row"});
    const std::string written = pick({"n", "n", "n", "14", "m", any_counter()});
    const std::string guard = chance(oddness_) ? "if (" + condition() + ") " : "";
    const std::string value = expression();
    const std::string read = chance(oddness_) ? pick({"n", "m", "14"}) : written;
    return fmt::format(
        "for (int s = 0; s < {1}; ++s) {2}{0}[s] = {3} + s;\n"
        "for (int s = 0; s < {4}; ++s) sum += mix({0}[s] ^ s);\n",
        name, written, guard, value, read);
  }

  std::string subscript(size_t usual) {
    const std::string counter = counters_[std::min(usual, counters_.size() - 1)];
    if (!chance(oddness_)) return counter + " + 2";
    const std::string other = any_counter();
    return pick({counter, counter + " + 1", counter + " + 3", counter + " + 4", "2 * " + counter,
                 "2 * " + counter + " + 1", "16 - " + counter, counter + " + m", counter + " + n",
                 counter + " + " + other, other, "n", "5", counter + " / 2",
                 counter + " * " + other + " % 7"});
  }

  std::string element(int array) {
    std::string first = subscript(0);
    std::string second = subscript(1 + chance(20));
    if (is_transposed_ != chance(oddness_ / 3)) std::swap(first, second);
    if (array == 2) return fmt::format("third[{}][{}]", first, second);
    if (!uses_pointers_) return fmt::format("grids[{}][{}][{}]", array, first, second);
    return fmt::format("{}[({}) * w + {}]", array == 0 ? "p" : "q", first, second);
  }

  std::string expression() {
    const std::string first = element(chance(50) ? written_ : below(3));
    const std::string second = element(below(3));
    return fmt::format("mix({} + mix({} + (unsigned){}))", first, second, any_counter());
  }

  std::string condition() {
    const std::string first = any_counter();
    const std::string second = any_counter();
    return pick({first + " > 3", first + " != " + second + " + 1", first + " + " + second + " < n",
                 first + " % 3 == 0", first + " > 1 && " + second + " < m",
                 first + " < 2 || " + second + " > 7", "(unsigned)(" + first + " - 2) < 9",
                 element(below(3)) + " & 16"});
  }

  std::string statement() {
    const std::string guard = chance(25) ? "if (" + condition() + ") " : "";
    const std::string value = expression();
    const std::string target = element(written_);
    const std::string cell = subscript(1);
    if (chance(60))
      return fmt::format("{}{} {} {};\n", guard, target, pick({"=", "=", "+="}), value);
    return guard +
           fmt::format(
               fmt::runtime(pick(
                   {"sum += {0};\n", "sum -= {0};\n", "sum ^= {0};\n", "last = {0};\n",
                    "t = t * 3 + {0};\n", "{{ unsigned v = {0}; if (v > most) most = v; }}\n",
                    "{{ t = {0}; {1} = t ^ t >> 3; }}\n", "{{ {1} = last; last = {0}; }}\n",
                    "row[{2}] += {0};\n", "++row[{0} % 32];\n", "if ({0} % 64 == 0) last = 1;\n",
                    "{{ sum += {0}; {1} = sum; }}\n",
                    "{{ unsigned v[3] = {{{0}, 1, 2}}; memmove(&{1}, v + v[0] % 2, 4); }}\n"})),
               value, target, cell);
  }

  std::mt19937 random_;
  std::vector<std::string> counters_;
  bool uses_pointers_ = false;
  int written_ = 0;
  bool is_transposed_ = false;
  int oddness_ = 0;  // How often, in percent, a choice is one that may carry a dependence.
};

}  // namespace

std::string random_nests(uint32_t seed, int functions) {
  Generator generator(seed);
  std::string text = preamble;
  std::string calls;
  for (int number = 0; number < functions; ++number) {
    text += generator.function(number);
    calls += generator.call(number);
    calls += generator.call(number);
  }
  return text + "int main(void) {\n" + calls + "}\n";
}

}  // namespace smyle::conformance
