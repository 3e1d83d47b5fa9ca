smyle_device_compile(objects SUFFIX .o SOURCES routines.cpp 
  FLAGS ${SMYLE_MIPS_FLAGS} -mllvm -mips-tail-calls)
add_custom_command(OUTPUT ${SMYLE_SOFTFLOAT_MIPS}
  COMMAND ${CMAKE_COMMAND} -E rm -f ${SMYLE_SOFTFLOAT_MIPS}
  COMMAND ${SMYLE_LLVM_BIN}/llvm-ar rcsD ${SMYLE_SOFTFLOAT_MIPS} ${objects}
  DEPENDS ${objects} VERBATIM)
add_custom_target(softfloat_mips ALL DEPENDS ${SMYLE_SOFTFLOAT_MIPS})

# Never built: it tells clang-tidy how the file is compiled.
add_library(softfloat_for_lint OBJECT EXCLUDE_FROM_ALL routines.cpp)
target_compile_options(softfloat_for_lint PRIVATE --target=mipsel-unknown-elf -ffreestanding)

# The oracle is the host's own instructions, fma and binary16 conversions among them.
add_library(softfloat_operations STATIC tests/operands.cpp tests/operations.cpp)
target_compile_options(softfloat_operations PRIVATE -march=native -ffp-contract=off -fno-math-errno)

smyle_test(softfloat_tests SOURCES tests/host_test.cpp LIBRARIES softfloat_operations)
add_executable(softfloat-sweep tests/sweep.cpp)
target_link_libraries(softfloat-sweep PRIVATE softfloat_operations)
set_target_properties(softfloat-sweep PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

smyle_test(softfloat_chip_tests SOURCES tests/chip_test.cpp
  LIBRARIES softfloat_operations opencl_test)

find_package(nlohmann_json REQUIRED)
add_executable(softfloat-costs tests/costs.cpp)
target_link_libraries(softfloat-costs PRIVATE sample_session nlohmann_json::nlohmann_json)
target_compile_options(softfloat-costs PRIVATE -O0)
target_compile_definitions(softfloat-costs PRIVATE SMYLE_VENDORS="${PROJECT_BINARY_DIR}/icd"
  SMYLE_COSTS_STATS="${CMAKE_CURRENT_BINARY_DIR}/costs.json")
set_target_properties(softfloat-costs PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
