// The optional units of a core, for bare-metal C. The compiler defines the names that begin with
// two underscores from the chip that it builds for.
#pragma once

// Memory on the chip that all cores share: the chip's csm.bytes, less the firmware's 1 MiB.
#define SR_CSM ((void*)__SMYLE_CSM)

#ifdef __SMYLE_LDM

// This core's local data memory, but for the compiler's share. It is never cached.
#define SR_LDM ((void*)__SMYLE_LDM)
#define SR_LDM_BYTES __SMYLE_LDM_BYTES

// The 1,024 flags of any core, which start as zeros and are never cached.
static inline volatile unsigned* sr_flags(int core) {
  return (volatile unsigned*)(__SMYLE_FLAGS + core * __SMYLE_FLAG_BYTES);
}

// A macro, since the word must be a constant at every level of optimisation.
#define SR_DIRECT(word, first, second)                                                             \
  do {                                                                                             \
    register unsigned rs __asm__("$4") = (unsigned)(first);                                        \
    register unsigned rt __asm__("$5") = (unsigned)(second);                                       \
    __asm__ volatile(".word %2" : : "r"(rs), "r"(rt), "i"((word) | 4 << 21 | 5 << 16) : "memory"); \
  } while (0)

// For `core`, where the far end is not another core's LDM.
#define SR_MEMORY (-1)

// Each starts the DTU on a copy, and returns at once. `near` lies in this core's LDM. `far` is any
// address that this core could use, or else an address in the LDM of `core`.
static inline void sr_get(void* near, int core, const void* far, unsigned bytes) {
  SR_DIRECT(__SMYLE_SET_ELEMENTS, bytes, 1);
  SR_DIRECT(__SMYLE_SET_FAR, 0, core + 1);
  SR_DIRECT(__SMYLE_GET, near, far);
}

static inline void sr_put(const void* near, int core, void* far, unsigned bytes) {
  SR_DIRECT(__SMYLE_SET_ELEMENTS, bytes, 1);
  SR_DIRECT(__SMYLE_SET_FAR, 0, core + 1);
  SR_DIRECT(__SMYLE_PUT, near, far);
}

// Waits until the DTU has done with this core's LDM. What it put has surely arrived only after a
// release, as at barrier().
static inline void sr_await_transfers(void) { SR_DIRECT(__SMYLE_AWAIT, 0, 0); }

#else

#ifdef __SMYLE_LONE_MAIN
extern void* sr_no_ldm
    __attribute__((unavailable("--parallelize moves loops to other cores, whose LDMs differ")));
#else
extern void* sr_no_ldm __attribute__((unavailable("the chip has no LDM; try --chip oscar-vector")));
#endif
#define SR_LDM sr_no_ldm

#endif
