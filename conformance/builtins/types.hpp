// OpenCL C's scalar types as data, so that one test can go through all of them.
#pragma once

#include <string>
#include <vector>

namespace smyle::conformance {

using Value = long double;  // Holds every value of every type exactly.
using Wide = _BitInt(160);  // Holds every product of two integers.

inline Wide wide(Value integer) { return static_cast<__int128>(integer); }

struct Type {
  std::string name;
  int bits = 0;
  bool is_signed = true;
  int digits = 0;  // Of a floating-point type's significand.

  bool is_float() const { return digits != 0; }
  Value lowest() const;
  Value highest() const;  // The highest finite value.
  Value spacing_at(Value value) const;

  Value wrap(Wide integer) const;
  Value saturate(Wide integer) const;
  // To a floating-point type. `mode` is a built-in's suffix, such as "_rtz".
  Value round(Value value, const std::string& mode = "") const;

  void encode(Value value, void* bytes) const;
  Value decode(const void* bytes) const;

  // The type's own limits, and the values on each side of the limits and ties of narrower types.
  std::vector<Value> edges() const;
};

Value round_to_integer(Value value, const std::string& mode);

Type integer_type(int bits, bool is_signed);
std::vector<Type> integer_types();
std::vector<Type> float_types();
std::vector<Type> all_types();

inline const Type half_type{"half", 16, true, 11};
inline const Type float_type{"float", 32, true, 24};
inline const Type double_type{"double", 64, true, 53};

inline const std::vector<std::string> rounding_modes = {"", "_rte", "_rtz", "_rtp", "_rtn"};

}  // namespace smyle::conformance
