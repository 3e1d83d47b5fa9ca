// Random OpenCL C expressions whose values are the same on both devices, but for a NaN's bits.
#pragma once

#include <random>
#include <span>
#include <string>
#include <vector>

namespace smyle::conformance {

// Uses the engine's own numbers, which the standard fixes, so that a seed means the same anywhere.
// Draw in separate statements or in a braced list: the order of a call's arguments is not fixed.
class Dice {
 public:
  explicit Dice(uint32_t seed) : engine_(seed) {}

  uint32_t bits() { return engine_(); }
  uint32_t below(size_t limit) { return bits() % limit; }
  bool percent(uint32_t chance) { return below(100) < chance; }

  template <typename T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }
  std::string word(std::initializer_list<const char*> choices) { return pick(choices); }

 private:
  std::mt19937 engine_;
};

// Puts parts[N] in place of each $N.
std::string fill(std::string_view pattern, std::initializer_list<std::string> parts);

struct ValueType {
  std::string element;
  int lanes = 1;

  std::string name() const { return lanes == 1 ? element : element + std::to_string(lanes); }
  ValueType of(const std::string& other) const { return {other, lanes}; }
  bool is_real() const { return element == "float" || element == "double"; }
  bool operator==(const ValueType&) const = default;
};

inline const ValueType uint_type{"uint"};

struct Variable {
  std::string name;
  ValueType type;
  bool is_uniform = false;  // The same throughout a group.
};

// The kernel must declare `table`, of table_words, and the private array `own`, of own_words.
inline constexpr uint32_t table_words = 4096;
inline constexpr uint32_t own_words = 6;

class Expressions {
 public:
  explicit Expressions(Dice& dice) : dice_(dice) {}

  ValueType any_type();
  std::string value(const ValueType& type, int depth = 2);
  std::string condition(int depth = 1);
  std::string below(const std::string& limit);  // An index.
  std::string own_index();

  std::vector<Variable> variables;
  // Ints from 0 to 511, such as ids and loop counters, for index arithmetic that cannot overflow.
  std::vector<Variable> counters;
  int usual_lanes = 1;  // Of any_type().
  bool uniform_only = false;
  bool has_array = true;  // Otherwise `own` has constant indices, and can live in registers.

 private:
  const Variable& any_of(std::span<const Variable> candidates);
  std::string leaf(const ValueType& type);
  std::string constant(const ValueType& type);
  std::string load(const ValueType& type);
  std::string table_index();
  std::string integer(const ValueType& type, int depth);
  std::string real(const ValueType& type, int depth);

  Dice& dice_;
};

std::string convert(const std::string& value, const ValueType& from, const ValueType& to);

}  // namespace smyle::conformance
