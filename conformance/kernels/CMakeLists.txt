smyle_test(kernels_test
  SOURCES barrier_test.cpp language_test.cpp random_expressions.cpp random_kernel.cpp
    random_test.cpp range_test.cpp
  LIBRARIES opencl_test support)
