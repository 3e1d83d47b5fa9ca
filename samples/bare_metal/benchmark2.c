// Benchmark 2, task parallel: neighbouring cores run the twelve functions in different orders.
#include "integer_functions.h"

int main(void) { return run_functions(3 * sr_get_core_id()); }
