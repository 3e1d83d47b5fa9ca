// The SMYLEref layer: cores, mutexes, condition variables and the barrier. Bare-metal C has all of
// it. OpenCL C has it on a device with the extension cl_smyle_sync, but keeps its own barrier().
#pragma once

#ifdef __OPENCL_C_VERSION__
#define SR_SHARED __global
#else
#define SR_SHARED
#endif

// The firmware's names.
#define SR_SERVICE(name) __asm__("__smyle_" #name)

// Zeroed memory holds an unlocked mutex, or a condition variable that no core awaits.
typedef struct {
  unsigned state[3];
} sr_mutex_t;
typedef struct {
  unsigned state[2];
} sr_cond_t;

typedef int sr_core_id_t;

// Core 0 is the master.
sr_core_id_t sr_get_core_id(void) SR_SERVICE(core_id);

// Cores get a mutex in the order in which they ask, and sleep until then. Its next holder sees all
// that the last one wrote.
void sr_mutex_init(SR_SHARED sr_mutex_t* mutex) SR_SERVICE(mutex_init);
void sr_mutex_lock(SR_SHARED sr_mutex_t* mutex) SR_SERVICE(mutex_lock);
int sr_mutex_trylock(SR_SHARED sr_mutex_t* mutex) SR_SERVICE(mutex_trylock);  // 0 if it locked.
void sr_mutex_unlock(SR_SHARED sr_mutex_t* mutex) SR_SERVICE(mutex_unlock);

void sr_cond_init(SR_SHARED sr_cond_t* condition) SR_SERVICE(cond_init);
void sr_cond_wait(SR_SHARED sr_cond_t* condition, SR_SHARED sr_mutex_t* mutex)
    SR_SERVICE(cond_wait);
void sr_cond_signal(SR_SHARED sr_cond_t* condition) SR_SERVICE(cond_signal);
void sr_cond_broadcast(SR_SHARED sr_cond_t* condition) SR_SERVICE(cond_broadcast);

#ifndef __OPENCL_C_VERSION__

// How many cores run main(). It is a constant if the compiler was told, as `smyle run` tells it.
int sr_get_core_count(void) SR_SERVICE(core_count);
#ifndef SR_NUM_OF_CORES
#define SR_NUM_OF_CORES sr_get_core_count()
#endif

// Waits for all of them. Each then sees what the others wrote before.
int barrier(void);

// The chip's cycles since the program began.
unsigned long long sr_get_cycles(void) SR_SERVICE(cycles);

#endif
