# The fixture for tests that go through the ICD loader. They run once `product` is built.
add_library(opencl_test STATIC opencl_test.cpp)
target_link_libraries(opencl_test PUBLIC OpenCL::OpenCL GTest::gmock)
target_compile_options(opencl_test PRIVATE -O0)
