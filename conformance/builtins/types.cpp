#include "conformance/builtins/types.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>

namespace smyle::conformance {
namespace {

Value power(int exponent) { return std::ldexp(Value{1}, exponent); }

int highest_exponent(const Type& type) { return (1 << (type.bits - type.digits - 1)) - 1; }

template <typename T>
Value load(const void* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

template <typename T>
void store(T value, void* bytes) {
  std::memcpy(bytes, &value, sizeof value);
}

}  // namespace

Value Type::highest() const {
  return is_float() ? (2 - power(1 - digits)) * power(highest_exponent(*this))
                    : power(bits - is_signed) - 1;
}

Value Type::lowest() const { return is_float() ? -highest() : is_signed ? -highest() - 1 : 0; }

Value Type::spacing_at(Value value) const {
  return power(std::max(std::ilogb(value), 1 - highest_exponent(*this)) + 1 - digits);
}

Value Type::wrap(Wide integer) const {
  const auto low = static_cast<uint64_t>(integer);
  return decode(&low);
}

Value Type::saturate(Wide integer) const {
  return wrap(std::clamp(integer, wide(lowest()), wide(highest())));
}

Value Type::round(Value value, const std::string& mode) const {
  if (!std::isfinite(value)) return value;
  const Value rounded = round_to_integer(value / spacing_at(value), mode) * spacing_at(value);
  if (std::fabs(rounded) <= highest()) return rounded;
  const bool towards_zero = mode == "_rtz" || mode == (value < 0 ? "_rtp" : "_rtn");
  return std::copysign(towards_zero ? highest() : Value{INFINITY}, value);
}

void Type::encode(Value value, void* bytes) const {
  if (!is_float()) {
    const auto integer = static_cast<uint64_t>(wide(value));
    std::memcpy(bytes, &integer, bits / 8);
  } else if (bits == 16) {
    store(static_cast<_Float16>(value), bytes);
  } else if (bits == 32) {
    store(static_cast<float>(value), bytes);
  } else {
    store(static_cast<double>(value), bytes);
  }
}

Value Type::decode(const void* bytes) const {
  if (is_float())
    return bits == 16   ? load<_Float16>(bytes)
           : bits == 32 ? load<float>(bytes)
                        : load<double>(bytes);
  uint64_t integer = 0;
  std::memcpy(&integer, bytes, bits / 8);
  return integer > highest() ? integer - power(bits) : integer;
}

std::vector<Value> Type::edges() const {
  std::vector<Value> magnitudes = {0, 3, highest()};
  for (const int exponent : {0, 7, 8, 15, 16, 24, 31, 32, 53, 63, 64})
    for (const Value offset : {-1.0, -0.5, 0.0, 0.5, 1.0, 3.0})
      magnitudes.push_back(power(exponent) + offset);
  if (is_float()) {
    // Ties of half and float: among normal numbers, at the overflow, and at the underflow.
    for (const Value tie : {1 + power(-11), 1 + 3 * power(-11), Value{65520}, power(-25),
                            1 + power(-24), power(128) - power(103), power(-150)})
      for (const int side : {-1, 0, 1}) magnitudes.push_back(tie + side * spacing_at(tie));
    const Value smallest_normal = power(1 - highest_exponent(*this));
    magnitudes.insert(magnitudes.end(), {spacing_at(0), smallest_normal - spacing_at(0),
                                         smallest_normal, INFINITY, NAN});
  }
  std::vector<Value> values;
  for (const Value magnitude : magnitudes) {
    for (const Value value : {magnitude, -magnitude}) {
      if (is_float())
        values.push_back(round(value));
      else if (value == std::trunc(value) && value >= lowest() && value <= highest())
        values.push_back(wrap(wide(value)));
    }
  }
  return values;
}

Value round_to_integer(Value value, const std::string& mode) {
  if (mode == "_rtz") return std::trunc(value);
  if (mode == "_rtp") return std::ceil(value);
  if (mode == "_rtn") return std::floor(value);
  return std::nearbyint(value);
}

Type integer_type(int bits, bool is_signed) {
  const std::string name = bits == 8 ? "char" : bits == 16 ? "short" : bits == 32 ? "int" : "long";
  return {is_signed ? name : "u" + name, bits, is_signed};
}

std::vector<Type> integer_types() {
  std::vector<Type> types;
  for (const int bits : {8, 16, 32, 64})
    for (const bool is_signed : {true, false}) types.push_back(integer_type(bits, is_signed));
  return types;
}

std::vector<Type> float_types() { return {float_type, double_type}; }

std::vector<Type> all_types() {
  auto types = integer_types();
  types.insert(types.end(), {float_type, double_type});
  return types;
}

}  // namespace smyle::conformance
