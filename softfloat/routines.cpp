// The routines under the names that compilers call. With soft-float, o32 passes a float as it does
// a 32-bit integer and a double as a 64-bit one.
#include "softfloat/softfloat.hpp"

using namespace smyle::softfloat;

extern "C" {

uint32_t __addsf3(uint32_t a, uint32_t b) { SMYLE_JUMP return add<Binary32>(a, b); }
uint32_t __subsf3(uint32_t a, uint32_t b) { SMYLE_JUMP return subtract<Binary32>(a, b); }
uint32_t __mulsf3(uint32_t a, uint32_t b) { SMYLE_JUMP return multiply<Binary32>(a, b); }
uint32_t __divsf3(uint32_t a, uint32_t b) { SMYLE_JUMP return divide<Binary32>(a, b); }
uint32_t sqrtf(uint32_t a) { SMYLE_JUMP return square_root<Binary32>(a); }
uint32_t fmaf(uint32_t a, uint32_t b, uint32_t c) {
  SMYLE_JUMP return fused_multiply_add<Binary32>(a, b, c);
}
int __eqsf2(uint32_t a, uint32_t b) { return nonzero_unless_equal<Binary32>(a, b); }
[[gnu::alias("__eqsf2")]] int __nesf2(uint32_t, uint32_t);
int __ltsf2(uint32_t a, uint32_t b) { return negative_if_less<Binary32>(a, b); }
int __gtsf2(uint32_t a, uint32_t b) { return positive_if_greater<Binary32>(a, b); }
int __lesf2(uint32_t a, uint32_t b) { return positive_unless_at_most<Binary32>(a, b); }
int __gesf2(uint32_t a, uint32_t b) { return negative_unless_at_least<Binary32>(a, b); }
int __unordsf2(uint32_t a, uint32_t b) { return unordered<Binary32>(a, b); }
int32_t __fixsfsi(uint32_t a) { SMYLE_JUMP return to_integer<int32_t, Binary32>(a); }
int64_t __fixsfdi(uint32_t a) { SMYLE_JUMP return to_integer<int64_t, Binary32>(a); }
uint32_t __fixunssfsi(uint32_t a) { SMYLE_JUMP return to_integer<uint32_t, Binary32>(a); }
uint64_t __fixunssfdi(uint32_t a) { SMYLE_JUMP return to_integer<uint64_t, Binary32>(a); }
uint32_t __floatsisf(int32_t a) { SMYLE_JUMP return from_integer<Binary32>(a); }
uint32_t __floatdisf(int64_t a) { SMYLE_JUMP return from_integer<Binary32>(a); }
uint32_t __floatunsisf(uint32_t a) { SMYLE_JUMP return from_integer<Binary32>(a); }
uint32_t __floatundisf(uint64_t a) { SMYLE_JUMP return from_integer<Binary32>(a); }
uint32_t __truncsfhf2(uint32_t a) { SMYLE_JUMP return convert<Binary16, Binary32>(a); }
uint32_t __extendhfsf2(uint32_t a) { SMYLE_JUMP return convert<Binary32, Binary16>(a); }

uint64_t __adddf3(uint64_t a, uint64_t b) { SMYLE_JUMP return add<Binary64>(a, b); }
uint64_t __subdf3(uint64_t a, uint64_t b) { SMYLE_JUMP return subtract<Binary64>(a, b); }
uint64_t __muldf3(uint64_t a, uint64_t b) { SMYLE_JUMP return multiply<Binary64>(a, b); }
uint64_t __divdf3(uint64_t a, uint64_t b) { SMYLE_JUMP return divide<Binary64>(a, b); }
uint64_t sqrt(uint64_t a) { SMYLE_JUMP return square_root<Binary64>(a); }
uint64_t fma(uint64_t a, uint64_t b, uint64_t c) {
  SMYLE_JUMP return fused_multiply_add<Binary64>(a, b, c);
}
int __eqdf2(uint64_t a, uint64_t b) { return nonzero_unless_equal<Binary64>(a, b); }
[[gnu::alias("__eqdf2")]] int __nedf2(uint64_t, uint64_t);
int __ltdf2(uint64_t a, uint64_t b) { return negative_if_less<Binary64>(a, b); }
int __gtdf2(uint64_t a, uint64_t b) { return positive_if_greater<Binary64>(a, b); }
int __ledf2(uint64_t a, uint64_t b) { return positive_unless_at_most<Binary64>(a, b); }
int __gedf2(uint64_t a, uint64_t b) { return negative_unless_at_least<Binary64>(a, b); }
int __unorddf2(uint64_t a, uint64_t b) { return unordered<Binary64>(a, b); }
int32_t __fixdfsi(uint64_t a) { SMYLE_JUMP return to_integer<int32_t, Binary64>(a); }
int64_t __fixdfdi(uint64_t a) { SMYLE_JUMP return to_integer<int64_t, Binary64>(a); }
uint32_t __fixunsdfsi(uint64_t a) { SMYLE_JUMP return to_integer<uint32_t, Binary64>(a); }
uint64_t __fixunsdfdi(uint64_t a) { SMYLE_JUMP return to_integer<uint64_t, Binary64>(a); }
uint64_t __floatsidf(int32_t a) { SMYLE_JUMP return from_integer<Binary64>(a); }
uint64_t __floatdidf(int64_t a) { SMYLE_JUMP return from_integer<Binary64>(a); }
uint64_t __floatunsidf(uint32_t a) { SMYLE_JUMP return from_integer<Binary64>(a); }
uint64_t __floatundidf(uint64_t a) { SMYLE_JUMP return from_integer<Binary64>(a); }
uint32_t __truncdfhf2(uint64_t a) { SMYLE_JUMP return convert<Binary16, Binary64>(a); }
uint64_t __extendhfdf2(uint32_t a) { SMYLE_JUMP return convert<Binary64, Binary16>(a); }

uint64_t __extendsfdf2(uint32_t a) { SMYLE_JUMP return convert<Binary64, Binary32>(a); }
uint32_t __truncdfsf2(uint64_t a) { SMYLE_JUMP return convert<Binary32, Binary64>(a); }
[[gnu::alias("__extendhfsf2")]] uint32_t __gnu_h2f_ieee(uint32_t);
[[gnu::alias("__truncsfhf2")]] uint32_t __gnu_f2h_ieee(uint32_t);

int64_t __divdi3(int64_t a, int64_t b) { return divide_integers(a, b).quotient; }
int64_t __moddi3(int64_t a, int64_t b) { return divide_integers(a, b).remainder; }
uint64_t __udivdi3(uint64_t a, uint64_t b) { return divide_integers(a, b).quotient; }
uint64_t __umoddi3(uint64_t a, uint64_t b) { return divide_integers(a, b).remainder; }
uint64_t __ashldi3(uint64_t a, unsigned count) { return shift_left(a, count); }
uint64_t __lshrdi3(uint64_t a, unsigned count) { return shift_right(a, count); }
int64_t __ashrdi3(int64_t a, unsigned count) { return shift_right(a, count); }

}  // extern "C"
