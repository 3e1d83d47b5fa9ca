// Benchmark 1, data parallel: every core runs the twelve functions in the same order.
#include "integer_functions.h"

int main(void) { return run_functions(0); }
