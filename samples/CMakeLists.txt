# clCreateCommandQueue is deprecated, but OpenCL 1.2 platforms have nothing else.
add_compile_definitions(CL_USE_DEPRECATED_OPENCL_1_2_APIS)

add_library(sample_session STATIC session.cpp)
target_link_libraries(sample_session PUBLIC OpenCL::OpenCL)
# A platform may bring a newer C++ library than the system's, and cannot load if ours is there first.
target_link_options(sample_session INTERFACE -static-libstdc++ -static-libgcc)

add_executable(vector_add vector_add.c)
target_link_libraries(vector_add PRIVATE OpenCL::OpenCL)

set(session_samples matrix_multiply reduction histogram image_filter nbody)
foreach(sample ${session_samples})
  add_executable(${sample} ${sample}.cpp)
  target_link_libraries(${sample} PRIVATE sample_session)
endforeach()

add_dependencies(product vector_add ${session_samples})
install(TARGETS vector_add ${session_samples} RUNTIME DESTINATION libexec/smyle-samples)

foreach(sample vector_add ${session_samples})
  add_test(NAME sample_${sample} COMMAND ${sample})
  set_tests_properties(sample_${sample} PROPERTIES
    ENVIRONMENT "${SMYLE_TEST_ENVIRONMENT}" TIMEOUT 300)
endforeach()

add_subdirectory(bare_metal)
add_subdirectory(sequential)
