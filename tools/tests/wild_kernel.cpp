// Runs a kernel that stores through a null pointer.
#include "conformance/support/opencl_test.hpp"

namespace smyle::conformance {

TEST_F(OpenCLTest, StoresThroughNull) {
  run(kernel("kernel void wild(global int* p) { p[get_global_id(0)] = 1; }"), {1}, Memory());
}

}  // namespace smyle::conformance
