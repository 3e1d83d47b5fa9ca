// The SMYLEref layer on four POSIX threads, to run the paper's programs on a PC as the paper does.
// Build a sample with -Dmain=core_main beside this file. It prints the best time of many runs.
#include <pthread.h>
#include <smyle/sr.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#undef main

enum { cores = 4, runs = 200 };

int core_main(void);

static _Thread_local int core_id;
static pthread_barrier_t all_cores;
static pthread_mutex_t the_mutex = PTHREAD_MUTEX_INITIALIZER;  // No sample has a second.

sr_core_id_t sr_get_core_id(void) { return core_id; }
int sr_get_core_count(void) { return cores; }
int barrier(void) { return pthread_barrier_wait(&all_cores); }
void sr_mutex_init(sr_mutex_t* mutex) { (void)mutex; }
void sr_mutex_lock(sr_mutex_t* mutex) { (void)mutex, pthread_mutex_lock(&the_mutex); }
void sr_mutex_unlock(sr_mutex_t* mutex) { (void)mutex, pthread_mutex_unlock(&the_mutex); }

static void* run_core(void* id) {
  core_id = (int)(intptr_t)id;
  if (core_main() != 0) _exit(1);
  return NULL;
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static double time_one_run(void) {
  pthread_t threads[cores];
  const double start = now();
  pthread_barrier_init(&all_cores, NULL, cores);
  for (intptr_t id = 1; id < cores; id++) pthread_create(&threads[id], NULL, run_core, (void*)id);
  run_core(0);
  for (int id = 1; id < cores; id++) pthread_join(threads[id], NULL);
  return now() - start;
}

// Each run is a new process, so that the sample's variables start at zero.
int main(void) {
  double* seconds =
      mmap(NULL, sizeof *seconds, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  double best = 1e9;
  for (int run = 0; run < runs; run++) {
    if (fork() == 0) {
      *seconds = time_one_run();
      _exit(0);
    }
    int status = 0;
    if (wait(&status) < 0 || status != 0) return 1;
    if (*seconds < best) best = *seconds;
  }
  printf("%.1f microseconds\n", best * 1e6);
  return 0;
}
