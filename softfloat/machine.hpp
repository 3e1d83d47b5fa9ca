// Words, and the little control over code generation that an in-order MIPS II core rewards.
#pragma once

#include <stdint.h>

#define SMYLE_INLINE [[gnu::always_inline]] inline
// Hidden, since LLVM jumps only to functions that it knows to be near.
#define SMYLE_OUTLINE [[gnu::noinline, gnu::visibility("hidden")]]
// Leaves by a jump, so that a fast path needs no stack frame for the sake of its rare cases.
#define SMYLE_JUMP [[clang::musttail]]

namespace smyle::softfloat {

template <typename Integer>
constexpr int width = sizeof(Integer) * 8;

template <typename Integer>
constexpr bool is_signed = Integer(-1) < 0;

constexpr uint32_t high(uint64_t x) { return x >> 32; }
constexpr uint32_t low(uint64_t x) { return x; }
constexpr uint64_t join(uint32_t high, uint32_t low) { return uint64_t{high} << 32 | low; }

template <typename Unsigned>
constexpr uint32_t top_word(Unsigned x) {
  return x >> (width<Unsigned> - 32);
}

// 1 if any bit below the top word is set, or else 0.
template <typename Unsigned>
constexpr uint32_t any_below_top_word(Unsigned x) {
  return width<Unsigned> > 32 && low(x) != 0;
}

// Hides a value from the optimiser, whose preferred forms need conditional moves or long
// constants. MIPS II has to build those from branches and pairs of instructions.
SMYLE_INLINE uint32_t opaque(uint32_t x) {
  asm("" : "+r"(x));
  return x;
}

template <typename Unsigned>
  requires(width<Unsigned> == 64)
SMYLE_INLINE Unsigned opaque(Unsigned x) {
  return join(opaque(high(x)), opaque(low(x)));
}

// Keeps the optimiser from putting off work that costs no time while the multiplier is busy.
SMYLE_INLINE void compute_now(uint32_t x) { asm volatile("" : : "r"(x)); }
SMYLE_INLINE void compute_now(uint64_t x) { asm volatile("" : : "r"(high(x)), "r"(low(x))); }

// A multiplication that runs beside the code that follows, until its result is read. The compiler
// reads the result of `*` at once, and waits 12 cycles. There is one multiplier, so nothing else
// may multiply or divide before the last read.
class Multiplication {
 public:
#ifdef __mips__
  Multiplication(uint32_t a, uint32_t b) {
    asm volatile("multu %0, %1" : : "r"(a), "r"(b) : "hi", "lo");
  }
  uint32_t upper() const {
    uint32_t word = 0;
    asm volatile("mfhi %0" : "=r"(word));
    return word;
  }
  uint32_t lower() const {
    uint32_t word = 0;
    asm volatile("mflo %0" : "=r"(word));
    return word;
  }
#else
  Multiplication(uint32_t a, uint32_t b) : product_(uint64_t{a} * b) {}
  uint32_t upper() const { return high(product_); }
  uint32_t lower() const { return low(product_); }

 private:
  uint64_t product_;
#endif
};

SMYLE_INLINE uint32_t multiply_high(uint32_t a, uint32_t b) { return Multiplication(a, b).upper(); }

}  // namespace smyle::softfloat
