// The paper's benchmark of twelve integer built-ins, with a barrier after each.
#pragma once

#include <limits.h>
#include <smyle/integer.h>
#include <smyle/sr.h>
#include <stdio.h>

enum { function_count = 12 };

// Applies one function to the core's id, and gives whether the answer is right.
static int check_function(int function, int id) {
  switch (function) {
    case 0:
      return abs_diff(id, -5) == (unsigned)id + 5;
    case 1:
      return add_sat(INT_MAX, id) == INT_MAX;
    case 2:
      return sub_sat(INT_MIN, id) == INT_MIN;
    case 3:
      return hadd(2 * id, 3) == id + 1;
    case 4:
      return rhadd(2 * id, 3) == id + 2;
    case 5:
      return clamp(-id, 1, 9) == 1;
    case 6:
      return clz(1 << id % 31) == 31 - id % 31;
    case 7:
      return mad24(id, 3, 4) == 3 * id + 4;
    case 8:
      return mad_sat(id + 2, INT_MAX, 0) == INT_MAX;
    case 9:
      return mul24(id, -7) == -7 * id;
    case 10:
      return rotate(1U, (unsigned)id) == 1U << id % 32;
    default:
      return popcount((1 << id % 31) - 1) == id % 31;
  }
}

// Runs all of them in turn, starting from `first`. Gives the exit status.
static int run_functions(int first) {
  int right = 0;
  for (int step = 0; step < function_count; step++) {
    right += check_function((first + step) % function_count, sr_get_core_id());
    barrier();
  }
  if (sr_get_core_id() == 0) printf("%d of %d results are right\n", right, function_count);
  return right != function_count;
}
