smyle_test(kernels_test
  SOURCES barrier_test.cpp language_test.cpp random_expressions.cpp random_kernel.cpp
    random_test.cpp range_test.cpp
  LIBRARIES opencl_test support)
set_property(TEST kernels_test APPEND PROPERTY ENVIRONMENT SMYLE_CHIP=smyleref-4-fpga)

add_test(NAME kernels_test_specialised COMMAND kernels_test --gtest_brief=1 --gtest_filter=Seeded*)
smyle_test(remarks_test SOURCES remarks_test.cpp LIBRARIES opencl_test)
set_tests_properties(kernels_test_specialised remarks_test PROPERTIES
  ENVIRONMENT "${SMYLE_TEST_ENVIRONMENT};SMYLE_DEVICE=cpu;SMYLE_SPECIALISE=always;RANDOM_KERNELS=20-32")
