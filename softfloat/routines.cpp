// The routines under the names that compilers call. With soft-float, o32 passes a float as it does
// a 32-bit integer and a double as a 64-bit one.
#include "softfloat/generic.hpp"
#include "softfloat/integer.hpp"

using namespace smyle::softfloat;
using namespace smyle::softfloat::generic;

extern "C" {

uint32_t __addsf3(uint32_t a, uint32_t b) { return add<Binary32>(a, b); }
uint32_t __subsf3(uint32_t a, uint32_t b) { return add<Binary32>(a, b ^ Binary32::sign_bit); }
uint32_t __mulsf3(uint32_t a, uint32_t b) { return multiply<Binary32>(a, b); }
uint32_t __divsf3(uint32_t a, uint32_t b) { return divide<Binary32>(a, b); }
uint32_t sqrtf(uint32_t a) { return generic::sqrt<Binary32>(a); }
uint32_t fmaf(uint32_t a, uint32_t b, uint32_t c) { return generic::fma<Binary32>(a, b, c); }
int __lesf2(uint32_t a, uint32_t b) { return compare<Binary32>(a, b, 1); }
int __gesf2(uint32_t a, uint32_t b) { return compare<Binary32>(a, b, -1); }
[[gnu::alias("__lesf2")]] int __ltsf2(uint32_t, uint32_t);
[[gnu::alias("__lesf2")]] int __eqsf2(uint32_t, uint32_t);
[[gnu::alias("__lesf2")]] int __nesf2(uint32_t, uint32_t);
[[gnu::alias("__gesf2")]] int __gtsf2(uint32_t, uint32_t);
int __unordsf2(uint32_t a, uint32_t b) { return Binary32::is_nan(a) || Binary32::is_nan(b); }
int32_t __fixsfsi(uint32_t a) { return to_integer<int32_t, Binary32>(a); }
int64_t __fixsfdi(uint32_t a) { return to_integer<int64_t, Binary32>(a); }
uint32_t __fixunssfsi(uint32_t a) { return to_integer<uint32_t, Binary32>(a); }
uint64_t __fixunssfdi(uint32_t a) { return to_integer<uint64_t, Binary32>(a); }
uint32_t __floatsisf(int32_t a) { return from_integer<Binary32>(a); }
uint32_t __floatdisf(int64_t a) { return from_integer<Binary32>(a); }
uint32_t __floatunsisf(uint32_t a) { return from_integer<Binary32>(a); }
uint32_t __floatundisf(uint64_t a) { return from_integer<Binary32>(a); }
uint32_t __truncsfhf2(uint32_t a) { return convert<Binary16, Binary32>(a); }
uint32_t __extendhfsf2(uint32_t a) { return convert<Binary32, Binary16>(a); }

uint64_t __adddf3(uint64_t a, uint64_t b) { return add<Binary64>(a, b); }
uint64_t __subdf3(uint64_t a, uint64_t b) { return add<Binary64>(a, b ^ Binary64::sign_bit); }
uint64_t __muldf3(uint64_t a, uint64_t b) { return multiply<Binary64>(a, b); }
uint64_t __divdf3(uint64_t a, uint64_t b) { return divide<Binary64>(a, b); }
uint64_t sqrt(uint64_t a) { return generic::sqrt<Binary64>(a); }
uint64_t fma(uint64_t a, uint64_t b, uint64_t c) { return generic::fma<Binary64>(a, b, c); }
int __ledf2(uint64_t a, uint64_t b) { return compare<Binary64>(a, b, 1); }
int __gedf2(uint64_t a, uint64_t b) { return compare<Binary64>(a, b, -1); }
[[gnu::alias("__ledf2")]] int __ltdf2(uint64_t, uint64_t);
[[gnu::alias("__ledf2")]] int __eqdf2(uint64_t, uint64_t);
[[gnu::alias("__ledf2")]] int __nedf2(uint64_t, uint64_t);
[[gnu::alias("__gedf2")]] int __gtdf2(uint64_t, uint64_t);
int __unorddf2(uint64_t a, uint64_t b) { return Binary64::is_nan(a) || Binary64::is_nan(b); }
int32_t __fixdfsi(uint64_t a) { return to_integer<int32_t, Binary64>(a); }
int64_t __fixdfdi(uint64_t a) { return to_integer<int64_t, Binary64>(a); }
uint32_t __fixunsdfsi(uint64_t a) { return to_integer<uint32_t, Binary64>(a); }
uint64_t __fixunsdfdi(uint64_t a) { return to_integer<uint64_t, Binary64>(a); }
uint64_t __floatsidf(int32_t a) { return from_integer<Binary64>(a); }
uint64_t __floatdidf(int64_t a) { return from_integer<Binary64>(a); }
uint64_t __floatunsidf(uint32_t a) { return from_integer<Binary64>(a); }
uint64_t __floatundidf(uint64_t a) { return from_integer<Binary64>(a); }
uint32_t __truncdfhf2(uint64_t a) { return convert<Binary16, Binary64>(a); }
uint64_t __extendhfdf2(uint32_t a) { return convert<Binary64, Binary16>(a); }

uint64_t __extendsfdf2(uint32_t a) { return convert<Binary64, Binary32>(a); }
uint32_t __truncdfsf2(uint64_t a) { return convert<Binary32, Binary64>(a); }
[[gnu::alias("__extendhfsf2")]] uint32_t __gnu_h2f_ieee(uint32_t);
[[gnu::alias("__truncsfhf2")]] uint32_t __gnu_f2h_ieee(uint32_t);

int64_t __divdi3(int64_t a, int64_t b) { return divide_integers(a, b).quotient; }
int64_t __moddi3(int64_t a, int64_t b) { return divide_integers(a, b).remainder; }
uint64_t __udivdi3(uint64_t a, uint64_t b) { return divide_integers(a, b).quotient; }
uint64_t __umoddi3(uint64_t a, uint64_t b) { return divide_integers(a, b).remainder; }
uint64_t __ashldi3(uint64_t a, unsigned count) { return shift_left(a, count); }
uint64_t __lshrdi3(uint64_t a, unsigned count) { return shift_right<uint32_t>(a, count); }
uint64_t __ashrdi3(uint64_t a, unsigned count) { return shift_right<int32_t>(a, count); }

}  // extern "C"
